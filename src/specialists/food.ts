import { z } from "zod";
import { Place } from "../trip/place.ts";
import { contract } from "./contract.ts";
import { Answered, GuideQuestion, orNoData } from "./guide.ts";

/** `day` is set where the plan already eats there. */
const Eatery = z.object({ place: Place, day: z.int().optional() });

export const FoodGuide = Answered.extend({
  dishes: z.array(z.object({ name: z.string(), about: z.string().optional(), at: Eatery.optional() })),
  eateries: z.array(Eatery),
  customs: z.array(z.object({ topic: z.string(), text: z.string() })),
});
export type FoodGuide = z.infer<typeof FoodGuide>;

export const findFood = contract({
  name: "food_and_customs",
  description:
    "Gives a city's dishes and where to try them at a budget and diet, with etiquette, tipping, plugs and emergency numbers.",
  input: GuideQuestion,
  output: orNoData(FoodGuide),
});
