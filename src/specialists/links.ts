import { z } from "zod";

import { contract } from "./contract.ts";
import { Answered, GuideQuestion, orNoData, WebAddress } from "./guide.ts";

export const Links = Answered.extend({
  links: z.array(z.object({ title: z.string(), url: WebAddress, about: z.string().optional() })),
});
export type Links = z.infer<typeof Links>;

export const findLinks = contract({
  name: "find_links",
  description: "Finds the five most useful web pages for a visit to a city.",
  input: GuideQuestion,
  output: orNoData(Links),
});
