import { z } from "zod";
import { Request } from "../trip/request.ts";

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
export const Reading = Request.extend({
  intents: z.array(Intent),
  /** The intent `plan` rests on no word of planning, as in "Lyon" or "kyoto 3 days": it may answer an earlier question. */
  implied: z.boolean().optional(),
  asks: z.enum(["destination", "origin", "startDate"]).optional(),
  /** The possible answers to `asks`: ISO dates, or names that each read as one city. */
  choices: z.array(z.string()).optional(),
  /** A country, region or island named in place of a city. */
  region: z.string().optional(),
  /** "Somewhere warm": the traveller wants suggestions. */
  seeking: z
    .object({
      climate: z.enum(["warm", "mild", "cold"]).optional(),
      near: z.boolean().optional(),
      /** Cities ruled out. */ not: z.array(z.string()).optional(),
    })
    .optional(),
  /** "The second one" is 2, and "the last one" -1. */
  ordinal: z.int().optional(),
  /** "Day 3" of the present trip, or -1 for its last. */
  day: z.int().optional(),
  /** The first day of a holiday that was named with no length ("over Easter", 国庆). Only `month` is certain. */
  holiday: z.iso.date().optional(),
  returnDate: z.iso.date().optional(),
  seatClass: z.enum(["second", "first", "business", "economy", "sleeper", "standing"]).optional(),
  /** 高铁, "bullet train": slow trains are not wanted. */
  highSpeed: z.boolean().optional(),
  timeOfDay: z.enum(["morning", "afternoon", "evening", "night"]).optional(),
  /** For `order`: what is to be booked. */
  ticket: z.enum(["train", "flight", "concert"]).optional(),
  artist: z.string().optional(),
  occasion: z.enum(["wedding", "birthday", "offsite", "party"]).optional(),
  music: z.string().optional(),
  /** Clauses that seem to hold a wish which no rule could read. */
  unread: z.array(z.string()).optional(),
});
export type Reading = z.infer<typeof Reading>;
