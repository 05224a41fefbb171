import { inRows, textCard } from "../chat/card.ts";
import { ownWordsOf } from "../features/personal/facts.ts";
import { changeByReading } from "../features/planning/change.ts";
import { buttonsFor } from "../features/trips/card.ts";
import { currentTrip } from "../features/trips/store.ts";
import type { Trip } from "../trip/trip.ts";
import { cuesIn } from "../understand/rules/cues.ts";
import { Scan } from "../understand/rules/scan.ts";
import { shortened, substance } from "../understand/rules/unread.ts";
import { conversationWords } from "../wording/conversation.ts";
import { firstSteps } from "./basics.ts";
import { continued } from "./continue-reading.ts";
import { type Desk, handlerOf, someFeature } from "./desk.ts";
import { dispatch, errandsIn } from "./dispatch.ts";
import type { Message } from "./feature.ts";
import { isAQuestion, namesAPlace, statesWishes } from "./fragments.ts";
import { isAcknowledgement } from "./spoken-commands.ts";
import type { Turn } from "./turn.ts";

const ASKS_FOR_A_NEW_TRIP =
  /\b(?:plan (?:me |us )?an?|(?:another|new) (?:trip|plan|holiday))\b|新的?行程|再规划|另一[趟个]|^(?:帮我)?规划/i;
const AVOIDS_A_FOOD =
  /\b(?:spicy|allerg\w+|intoleran\w+|(?:don'?t|doesn'?t|can'?t|do not) eat|no (?:pork|beef|nuts|dairy))\b|辣|过敏|忌口|不能?吃/i;

/** With a trip open, what is not plainly about something else is about the trip, and must not seem to have been done. */
function declined({ text, reading }: Message, hasTrip: boolean, { language }: Turn): string[] {
  const words = conversationWords[language];
  if (!hasTrip) return [reading.intents.includes("out_of_scope") ? words.offTopic : words.notUnderstood, words.tryThis];
  const scan = new Scan(text);
  if (cuesIn(scan).offTopic) return [words.offTopic, words.tryWithTrip];
  if (isAQuestion(text)) return [substance(scan.text) > 0 ? words.noAnswer : words.notUnderstood, words.tryWithTrip];
  const said = shortened(text.trim());
  return AVOIDS_A_FOOD.test(text) ? [words.noDishes(said)] : [words.notFollowed(said), words.tryWithTrip];
}

async function chat(desk: Desk, turn: Turn, message: Message, trip: Trip | undefined): Promise<void> {
  const { text, reading } = message;
  const words = conversationWords[turn.language];
  const pleasantry = reading.intents.find((intent) => ["greeting", "thanks", "help"].includes(intent));
  if (pleasantry) return handlerOf(desk, "intents", pleasantry)?.(turn, reading);
  if (isAcknowledgement(text)) return turn.reply(textCard(trip ? words.anythingElse : words.tryThis));
  if (await someFeature(desk, (feature) => feature.companion?.(turn, message, trip))) return;
  const buttons = trip ? buttonsFor(desk, turn, trip).shown : firstSteps(turn);
  turn.reply({ ...textCard(...declined(message, trip !== undefined, turn)), buttons: inRows(buttons, 3) });
}

/** Acts on a message that is no answer, continues no topic, and that no feature claimed. */
export async function act(desk: Desk, turn: Turn, message: Message): Promise<void> {
  const { text, reading } = message;
  const errands = errandsIn(reading);
  const trip = await currentTrip(turn);
  const mayPlan = reading.intents.every((intent) => intent === "plan" || intent === "greeting" || intent === "thanks");
  if (trip && mayPlan && !namesAPlace(reading) && !ASKS_FOR_A_NEW_TRIP.test(text)) {
    if (statesWishes(message)) return changeByReading(desk, turn, trip, reading);
    if (reading.intents.includes("plan")) return chat(desk, turn, message, trip);
  }
  if (errands.length > 0) return dispatch(desk, turn, reading);
  if (!mayPlan || !(namesAPlace(reading) || statesWishes(message))) return chat(desk, turn, message, trip);
  // "What about Lyon?" is the same trip somewhere else.
  await dispatch(desk, turn, continued({ ...(trip && ownWordsOf(desk, trip)), intents: ["plan"] }, reading));
}
