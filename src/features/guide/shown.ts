import type { Card } from "../../chat/card.ts";
import type { Trip } from "../../trip/trip.ts";

/** A specialist's answer on its way to the chat. */
export interface Shown<Answer> {
  card: Card;
  answer: Answer;
  /** The trip that the question was about, if it is still there. */
  trip?: Trip;
  city: string;
}
