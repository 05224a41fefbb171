import { z } from "zod";

import { contract } from "./contract.ts";
import { Answered, GuideQuestion, orNoData } from "./guide.ts";

export const PackingGroup = z.enum(["papers", "clothes", "gear", "care", "children"]);
export type PackingGroup = z.infer<typeof PackingGroup>;

export const PackingList = Answered.extend({
  days: z.int(),
  degrees: z.object({ lowC: z.number(), highC: z.number() }).optional(),
  /** An `id` is the same in every language. Clothes are counted for one person. */
  items: z.array(
    z.object({
      id: z.string(),
      group: PackingGroup,
      name: z.string(),
      quantity: z.int().optional(),
      reason: z.string().optional(),
    }),
  ),
});
export type PackingList = z.infer<typeof PackingList>;

export const listPacking = contract({
  name: "list_packing",
  description:
    "Lists what to pack, with quantities, from the weather, the length of stay, activities, children, plugs and dress codes.",
  input: GuideQuestion,
  output: orNoData(PackingList),
});
