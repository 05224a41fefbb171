import { z } from "zod";
import { documentKind } from "../store/document.ts";
import { Reading } from "../understand/reading.ts";
import type { Turn } from "./turn.ts";

const MOST_MESSAGES = 8;
const KEPT_CHARACTERS = 500;

const Dialogue = z
  .object({
    messages: z.array(z.string()),
    /** What a fragment continues: the last look-up, or a request that has yet to become a trip. */
    topic: Reading,
    /** The city last talked about, unless a trip has been shown since. */
    city: z.string(),
    awaiting: z.object({ name: z.string(), context: z.string(), turn: z.string() }),
    /** The offer whose choices can be typed, as in "the second one". */
    offer: z.string(),
  })
  .partial();
type Dialogue = z.infer<typeof Dialogue>;

/** One for each person in a conversation, so that members of a group do not answer each other's questions. */
const dialogues = documentKind({
  name: "dialogue",
  scope: "conversation",
  version: 1,
  schema: Dialogue,
  keepSeconds: 24 * 3600,
});

export const dialogueOf = async (turn: Turn): Promise<Dialogue> => (await turn.load(dialogues, turn.user.id)) ?? {};

export async function noteDialogue(turn: Turn, change: Dialogue): Promise<void> {
  turn.save(dialogues, { ...(await dialogueOf(turn)), ...change }, turn.user.id);
}

export const forgetDialogue = (turn: Turn): void => turn.remove(dialogues, turn.user.id);

/** Sends the user's next message to the feature's `answers[name]`, unless a command comes first. */
export const awaitAnswer = (turn: Turn, name: string, context = ""): Promise<void> =>
  noteDialogue(turn, { awaiting: { name, context, turn: turn.id }, offer: undefined });

/** The user's last few messages here, oldest first, the present one included. */
export const recentMessages = async (turn: Turn): Promise<string[]> => (await dialogueOf(turn)).messages ?? [];

export async function noteMessage(turn: Turn, text: string): Promise<void> {
  const kept = [...text].slice(0, KEPT_CHARACTERS).join("");
  await noteDialogue(turn, { messages: [...(await recentMessages(turn)), kept].slice(-MOST_MESSAGES) });
}

/** From here on, questions and fragments are about the current trip. */
export const closeTopic = (turn: Turn): Promise<void> => noteDialogue(turn, { topic: undefined, city: undefined });
