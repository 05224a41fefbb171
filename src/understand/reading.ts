import { z } from "zod";
import { Details } from "../actions/details.ts";
import { without } from "../fields.ts";

export const Intent = z.enum([
  "plan",
  "weather",
  "train",
  "flight",
  "concert",
  "order",
  "attraction",
  "packing",
  "food",
  "event",
  "stays",
  "links",
  "notes",
  "photos",
  "book_ahead",
  "greeting",
  "thanks",
  "help",
  "out_of_scope",
]);
export type Intent = z.infer<typeof Intent>;

/** Only what the message said. A fragment such as "and tomorrow?" has no intent. */
export const Reading = Details.extend({
  intents: z.array(Intent),
  /** The intent `plan` rests on no word of planning, as in "Lyon" or "kyoto 3 days": it may answer an earlier question. */
  implied: z.boolean().optional(),
  /** The first day of a holiday that was named with no length ("over Easter", 国庆). Only `month` is certain. */
  holiday: z.iso.date().optional(),
});
export type Reading = z.infer<typeof Reading>;

/** A holiday named with no date starts on its first day. */
export function detailsOf({ intents: _, implied: __, holiday, ...details }: Reading): Details {
  return holiday && !details.startDate ? { ...without(details, "month"), startDate: holiday } : details;
}

const SMALL_TALK: Intent[] = ["greeting", "thanks", "help", "out_of_scope"];

/** The intents that ask for work to be done. */
export const requestsIn = ({ intents }: Reading): Intent[] =>
  [...new Set(intents)].filter((intent) => !SMALL_TALK.includes(intent));
