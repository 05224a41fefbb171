import { z } from "zod";
import { Place } from "../trip/place.ts";
import { contract } from "./contract.ts";
import { Answered, GuideQuestion, orNoData } from "./guide.ts";

export const Stays = Answered.extend({
  /** Present with a plan. */
  nights: z.int().optional(),
  rooms: z.int().optional(),
  /** The price of a place is for a room a night. */
  choices: z.array(
    z.object({
      place: Place,
      /** Estimated, to the first sight of a day and back from the last. */
      minutesADay: z.int().optional(),
      /** The plan stays here. */
      current: z.boolean().optional(),
    }),
  ),
});
export type Stays = z.infer<typeof Stays>;

export const findStays = contract({
  name: "find_stays",
  description:
    "Gives three places or areas to stay in a city, each with its price and the daily travel time that it means.",
  input: GuideQuestion,
  output: orNoData(Stays),
});
