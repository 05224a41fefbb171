import { z } from "zod";
import { Note } from "../trip/place.ts";
import { contract } from "./contract.ts";
import { Answered, GuideQuestion, orNoData } from "./guide.ts";

export const Notes = Answered.extend({
  /** `day` is set where the plan visits the note's `place`. */
  notes: z.array(Note.extend({ place: z.string().optional(), day: z.int().optional() })),
});
export type Notes = z.infer<typeof Notes>;

export const readNotes = contract({
  name: "travellers_notes",
  description:
    "Gives travellers' tips and things to avoid in a city, with links to their sources. The texts are quoted from the web.",
  input: GuideQuestion,
  output: orNoData(Notes),
});
