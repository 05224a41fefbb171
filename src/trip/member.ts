import { z } from "zod";
import { Money } from "./money.ts";
import { Diet, Interest, Wish } from "./request.ts";

/** One member's public wishes. The planner weighs them against the others'; only vetoes are hard. */
export const MemberWishes = z.object({
  owner: z.string(),
  mustSee: z.array(Wish),
  /** Stops voted up and down. */
  likes: z.array(Wish),
  dislikes: z.array(Wish),
  vetoes: z.array(Wish),
  interests: z.array(Interest),
  avoid: z.array(Interest),
});
export type MemberWishes = z.infer<typeof MemberWishes>;

/** Binds a plan but is never part of one: no `Plan` or `Trip` has room for it. */
export const PrivateLimit = z.object({
  owner: z.string(),
  /** For this member's share of the whole trip. */
  ceiling: Money.optional(),
  diet: z.array(Diet).optional(),
  wheelchair: z.boolean().optional(),
});
export type PrivateLimit = z.infer<typeof PrivateLimit>;
