import { textCard } from "../chat/card.ts";
import { conversationWords } from "../language/wording/conversation.ts";
import type { Trip } from "../trip/trip.ts";
import { continued } from "./continue-reading.ts";
import { type Desk, handlerOf } from "./desk.ts";
import { dispatch, errandsIn } from "./dispatch.ts";
import type { Message } from "./feature.ts";
import { namesAPlace, statesWishes } from "./fragments.ts";
import { ownWordsOf } from "./personal/facts.ts";
import { changeByReading } from "./planning/change.ts";
import { isAcknowledgement } from "./spoken-commands.ts";
import { currentTrip } from "./trips/store.ts";
import type { Turn } from "./turn.ts";

const ASKS_FOR_A_NEW_TRIP =
  /\b(?:plan (?:me |us )?an?|(?:another|new) (?:trip|plan|holiday))\b|新的?行程|再规划|另一[趟个]/i;

async function chat(desk: Desk, turn: Turn, message: Message, trip: Trip | undefined): Promise<void> {
  const { text, reading } = message;
  const words = conversationWords[turn.language];
  const pleasantry = reading.intents.find((intent) => ["greeting", "thanks", "help"].includes(intent));
  if (pleasantry) return handlerOf(desk, "intents", pleasantry)?.(turn, reading);
  if (isAcknowledgement(text)) return turn.reply(textCard(trip ? words.anythingElse : words.tryThis));
  for (const feature of desk.features) if (await feature.companion?.(turn, message, trip)) return;
  const offTopic = reading.intents.includes("out_of_scope");
  turn.reply(textCard(offTopic ? words.offTopic : words.notUnderstood, trip ? words.tryWithTrip : words.tryThis));
}

/** Acts on a message that is no answer, continues no topic, and that no feature claimed. */
export async function act(desk: Desk, turn: Turn, message: Message): Promise<void> {
  const { text, reading } = message;
  const errands = errandsIn(reading);
  const trip = await currentTrip(turn);
  const mayPlan = reading.intents.every((intent) => intent === "plan" || intent === "greeting" || intent === "thanks");
  if (trip && mayPlan && !namesAPlace(reading) && !ASKS_FOR_A_NEW_TRIP.test(text)) {
    if (statesWishes(message)) return changeByReading(desk, turn, trip, reading);
    if (reading.implied) return chat(desk, turn, message, trip);
  }
  if (errands.length > 0) return dispatch(desk, turn, reading);
  if (!mayPlan || !(namesAPlace(reading) || statesWishes(message))) return chat(desk, turn, message, trip);
  // "What about Lyon?" is the same trip somewhere else.
  await dispatch(desk, turn, continued({ ...(trip && ownWordsOf(desk, trip)), intents: ["plan"] }, reading));
}
