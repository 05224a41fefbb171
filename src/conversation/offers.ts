import { z } from "zod";
import { Edit } from "../actions/edit.ts";
import { Choice } from "../actions/question.ts";
import { Card, inRows, textCard } from "../chat/card.ts";
import { cardText } from "../chat/lines.ts";
import { mentions } from "../chat/redact.ts";
import { documentKind } from "../store/document.ts";
import { conversationWords } from "../wording/conversation.ts";
import { dialogueOf, noteDialogue, noteSaid } from "./dialogue.ts";
import type { ButtonHandler } from "./feature.ts";
import { shortId } from "./short-id.ts";
import type { Turn } from "./turn.ts";

const MOST_OFFERS = 20;
const DOUBLE_CLICK_MS = 10_000;

const Offer = z.object({
  id: z.string(),
  owner: z.string(),
  card: Card,
  choices: z.array(Choice),
  standing: z.boolean().optional(),
  /** What was asked for, and is not done until this is answered. */
  undecided: z.array(Edit).optional(),
  taken: z.object({ choice: z.int(), atMs: z.number() }).optional(),
});
type Offer = z.infer<typeof Offer>;

const offers = documentKind({
  name: "offers",
  scope: "conversation",
  version: 2,
  schema: z.array(Offer),
  keepSeconds: 14 * 24 * 3600,
});

const offersIn = async (turn: Turn) => (await turn.load(offers)) ?? [];

/**
 * Replies with a card and a button for each choice. Only the user may choose, and once, unless the offer is
 * `standing`: then anyone may, again and again.
 */
export async function offer(
  turn: Turn,
  terms: Pick<Offer, "card" | "choices" | "standing" | "undecided">,
): Promise<void> {
  const { card, choices } = terms;
  await noteSaid(turn, "assistant", cardText(card));
  if (choices.length === 0) return turn.reply(card);
  const earlier = await offersIn(turn);
  const id = shortId(turn.id, earlier.at(-1)?.id ?? "");
  // A standing card is never drawn again.
  const kept = { ...terms, id, owner: turn.user.id, card: terms.standing ? { sections: [] } : card };
  turn.save(offers, [...earlier, kept].slice(-MOST_OFFERS));
  await noteDialogue(turn, { offer: id });
  const buttons = choices.map(({ label }, at) => ({ label, action: "pick", args: [id, String(at)] }));
  const longest = Math.max(...choices.map(({ label }) => label.length));
  const perRow = longest > 24 && choices.length <= 3 ? 1 : longest > 12 ? 2 : 3;
  turn.reply({ ...card, buttons: [...inRows(buttons, perRow), ...(card.buttons ?? [])] });
}

/** The user's latest offer, while it can be taken. */
export async function openOffer(turn: Turn): Promise<Offer | undefined> {
  const { offer: id } = await dialogueOf(turn);
  return id ? (await offersIn(turn)).find((other) => other.id === id && (other.standing || !other.taken)) : undefined;
}

/** The edits that the user's last unanswered question holds up. They are given once, to be reminded of. */
export async function takeUndecided(turn: Turn): Promise<Edit[]> {
  const all = await offersIn(turn);
  const own = all.filter(({ owner, undecided }) => undecided && owner === turn.user.id);
  const last = own.at(-1);
  if (last)
    turn.save(
      offers,
      all.map((one) => (own.includes(one) ? { ...one, undecided: undefined } : one)),
    );
  return last?.undecided && !last.taken ? last.undecided : [];
}

export async function saveOffer(turn: Turn, changed: Offer): Promise<void> {
  turn.save(
    offers,
    (await offersIn(turn)).map((other) => (other.id === changed.id ? changed : other)),
  );
}

/** A question that was answered by typing can no longer be answered by button. */
export async function withdrawOffer(turn: Turn, id: string | undefined): Promise<void> {
  const all = id ? await offersIn(turn) : [];
  const left = all.filter((other) => other.id !== id || other.standing || other.taken);
  if (left.length < all.length) turn.save(offers, left);
}

export async function takeChoice(turn: Turn, taken: Offer, at: number): Promise<void> {
  await saveOffer(turn, { ...taken, taken: { choice: at, atMs: turn.now.getTime() } });
  await noteDialogue(turn, { question: undefined, offer: taken.standing ? taken.id : undefined });
  await noteSaid(turn, "user", `(pressed) ${taken.choices[at]?.label}`);
  turn.submit(...(taken.choices[at]?.actions ?? []));
}

/** Those put to the user go, and those put to others that name them. */
export async function forgetOffers(turn: Turn): Promise<void> {
  const { id, name } = turn.user;
  turn.save(
    offers,
    (await offersIn(turn)).filter((one) => !mentions(JSON.stringify(one), [id, name])),
  );
}

export const choiceButton: ButtonHandler = {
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
      const { title, sections } = found.card;
      turn.replace({ title, sections: [...sections, { lines: [`✓ ${choice.label}`] }] });
    }
    await takeChoice(turn, found, at);
  },
};
