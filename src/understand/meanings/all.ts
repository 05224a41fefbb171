import { DAY_MEANINGS } from "./days.ts";
import { FOLLOW_UP_MEANINGS } from "./follow-ups.ts";
import { QUESTION_MEANINGS } from "./questions.ts";
import { REQUEST_MEANINGS } from "./requests.ts";
import { STOP_MEANINGS } from "./stops.ts";
import { TRIP_EDITS } from "./trip.ts";
import type { Builder } from "./utterance.ts";
import { ofTrip } from "./utterance.ts";
/** How each meaning of data/language is made into Actions. */
export const MEANINGS: Record<string, Builder> = {
  ...STOP_MEANINGS,
  ...DAY_MEANINGS,
  ...Object.fromEntries(Object.entries(TRIP_EDITS).map(([meaning, build]) => [meaning, ofTrip(build)])),
  ...FOLLOW_UP_MEANINGS,
  ...QUESTION_MEANINGS,
  ...REQUEST_MEANINGS,
};
