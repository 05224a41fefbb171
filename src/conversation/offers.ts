import { z } from "zod";
import { Card, inRows, textCard } from "../chat/card.ts";
import { documentKind } from "../store/document.ts";
import { conversationWords } from "../wording/conversation.ts";
import { type Desk, handlerOf } from "./desk.ts";
import { dialogueOf, noteDialogue } from "./dialogue.ts";
import type { Feature } from "./feature.ts";
import { shortId } from "./short-id.ts";
import type { Turn } from "./turn.ts";

const MOST_OFFERS = 20;
const DOUBLE_CLICK_MS = 10_000;

const Choice = z.object({ label: z.string(), value: z.string() });
export type Choice = z.infer<typeof Choice>;

const Offer = z.object({
  id: z.string(),
  owner: z.string(),
  name: z.string(),
  card: Card,
  choices: z.array(Choice),
  standing: z.boolean().optional(),
  taken: z.object({ choice: z.int(), atMs: z.number() }).optional(),
});
type Offer = z.infer<typeof Offer>;

const offers = documentKind({
  name: "offers",
  scope: "conversation",
  version: 1,
  schema: z.array(Offer),
  keepSeconds: 14 * 24 * 3600,
});

const offersIn = async (turn: Turn) => (await turn.load(offers)) ?? [];

/**
 * Replies with a card and a button for each choice, whose value goes to the feature's `choices[name]`. Only the user
 * may choose, and once, unless the offer is `standing`: then anyone may, again and again.
 */
export async function offer(turn: Turn, terms: Pick<Offer, "name" | "card" | "choices" | "standing">): Promise<void> {
  const { card, choices } = terms;
  if (choices.length === 0) return turn.reply(card);
  const earlier = await offersIn(turn);
  const id = shortId(turn.id, earlier.at(-1)?.id ?? "");
  turn.save(offers, [...earlier, { ...terms, id, owner: turn.user.id }].slice(-MOST_OFFERS));
  await noteDialogue(turn, { offer: id });
  const buttons = choices.map(({ label }, at) => ({ label, action: "pick", args: [id, String(at)] }));
  const perRow = choices.some(({ label }) => label.length > 12) ? 2 : 3;
  turn.reply({ ...card, buttons: [...inRows(buttons, perRow), ...(card.buttons ?? [])] });
}

async function saveOffer(turn: Turn, changed: Offer): Promise<void> {
  const all = await offersIn(turn);
  turn.save(
    offers,
    all.map((other) => (other.id === changed.id ? changed : other)),
  );
}

/** Changes the values behind the user's latest offer. */
export async function reviseOffer(turn: Turn, revise: (value: string) => string): Promise<void> {
  const { offer: id } = await dialogueOf(turn);
  const found = (await offersIn(turn)).find((other) => other.id === id);
  if (!found) return;
  const choices = found.choices.map(({ label, value }) => ({ label, value: revise(value) }));
  await saveOffer(turn, { ...found, choices });
}

/** A question that was answered by typing can no longer be answered by button. */
export async function withdrawOffer(turn: Turn, id: string | undefined): Promise<void> {
  const all = await offersIn(turn);
  const left = all.filter((other) => other.id !== id || other.standing || other.taken);
  if (left.length < all.length) turn.save(offers, left);
}

async function take(desk: Desk, turn: Turn, taken: Offer, at: number, { value }: Choice): Promise<void> {
  await saveOffer(turn, { ...taken, taken: { choice: at, atMs: turn.now.getTime() } });
  await noteDialogue(turn, { awaiting: undefined, offer: taken.standing ? taken.id : undefined });
  await handlerOf(desk, "choices", taken.name)?.(turn, value);
}

/** Takes a choice that was typed: by its label, or by its place in the list. */
export async function takeTyped(desk: Desk, turn: Turn, id: string, text: string, ordinal?: number): Promise<boolean> {
  const found = (await offersIn(turn)).find((other) => other.id === id);
  if (!found || (found.taken && !found.standing)) return false;
  const typed = text.trim().toLowerCase();
  const labelled = found.choices.find(({ label }) => label.toLowerCase() === typed);
  const choice = labelled ?? (ordinal ? found.choices.at(ordinal > 0 ? ordinal - 1 : ordinal) : undefined);
  if (choice) await take(desk, turn, found, found.choices.indexOf(choice), choice);
  return choice !== undefined;
}

const answered = ({ title, sections }: Card, label: string): Card => ({
  title,
  sections: [...sections, { lines: [`✓ ${label}`] }],
});

export const createOffers = (desk: Desk): Feature => ({
  actions: [
    {
      name: "pick",
      response: "update",
      async handle(turn, { args: [id, place] }) {
        const words = conversationWords[turn.language];
        const found = (await offersIn(turn)).find((other) => other.id === id);
        const at = Number(place);
        const choice = found?.choices[at];
        if (!found || !choice) return turn.whisper(textCard(words.staleButton));
        if (found.taken?.choice === at && turn.now.getTime() - found.taken.atMs < DOUBLE_CLICK_MS) return;
        if (!found.standing) {
          if (found.owner !== turn.user.id) return turn.whisper(textCard(words.notYourQuestion));
          if (found.taken) return turn.whisper(textCard(words.alreadyAnswered));
          turn.replace(answered(found.card, choice.label));
        }
        await take(desk, turn, found, at, choice);
      },
    },
  ],
  async forget(turn) {
    const others = (await offersIn(turn)).filter(({ owner }) => owner !== turn.user.id);
    turn.save(offers, others);
    return [];
  },
});
