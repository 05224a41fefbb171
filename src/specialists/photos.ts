import { z } from "zod";

import { contract } from "./contract.ts";
import { Answered, GuideQuestion, orNoData, WebAddress } from "./guide.ts";

export const Photo = z.object({
  placeId: z.string(),
  name: z.string(),
  /** 960 pixels wide. */
  url: WebAddress,
  /** The author and the licence, which must be shown with it, linked to `page`. */
  credit: z.string(),
  page: WebAddress,
});
export type Photo = z.infer<typeof Photo>;

export const Photos = Answered.extend({
  photos: z.array(Photo),
  /** Where to look for the sights that have none. */
  searches: z.array(z.object({ name: z.string(), url: WebAddress })),
  /** Good places to take one's own. */
  viewpoints: z.array(z.string()),
});
export type Photos = z.infer<typeof Photos>;

export const findPhotos = contract({
  name: "find_photos",
  description:
    "Finds freely licensed photos of a city's or a plan's main sights on Wikimedia Commons, each with its credit.",
  input: GuideQuestion,
  output: orNoData(Photos),
});
