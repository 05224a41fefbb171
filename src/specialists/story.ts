import { z } from "zod";
import { Itinerary } from "../trip/trip.ts";
import { contract } from "./contract.ts";

export const tellStory = contract({
  name: "tell_story",
  description: "Tells a planned trip in a few sentences, with no figures and none but the plan's own places.",
  input: Itinerary,
  output: z.string().optional(),
});
