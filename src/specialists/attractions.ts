import { z } from "zod";
import { Place } from "../trip/place.ts";
import { contract } from "./contract.ts";
import { Answered, GuideQuestion, orNoData } from "./guide.ts";

export const Attractions = Answered.extend({
  /** With a plan, only what it does not yet have. */
  best: z.array(z.object({ place: Place, suits: z.array(z.string()) })),
  /** Open on that day of the plan, which counts from 1, and `km` from its stop `near`. */
  nearRoute: z.array(z.object({ place: Place, day: z.int(), near: z.string(), km: z.number() })),
});
export type Attractions = z.infer<typeof Attractions>;

export const findAttractions = contract({
  name: "find_attractions",
  description:
    "Finds the sights and activities of a city that suit the traveller, and lesser-known ones near each day of a plan.",
  input: GuideQuestion,
  output: orNoData(Attractions),
});
