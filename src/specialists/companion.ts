import { z } from "zod";
import { IsoDate } from "../trip/time.ts";
import { Trip } from "../trip/trip.ts";
import { contract } from "./contract.ts";

export const EarlierQuestion = z.object({ question: z.string(), answer: z.string() });

export const OpenAnswer = z.object({
  text: z.string(),
  /** Those of the tools' own addresses that the answer cites. The text holds none. */
  links: z.array(z.string()),
  /** The message is a wish for the trip, which a button can add in the traveller's own words. */
  isWish: z.boolean().optional(),
});
export type OpenAnswer = z.infer<typeof OpenAnswer>;

export const askCompanion = contract({
  name: "ask_companion",
  description: "Answers an open question about travel from the plan and the other specialists. It changes nothing.",
  input: z.object({ question: z.string(), today: IsoDate, trip: Trip.optional(), earlier: z.array(EarlierQuestion) }),
  output: OpenAnswer.optional(),
});
