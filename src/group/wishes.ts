import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import { MemberWishes } from "../trip/member.ts";

export const Wishes = MemberWishes.omit({ owner: true });
export type Wishes = z.infer<typeof Wishes>;

export const NO_WISHES: Wishes = { mustSee: [], likes: [], dislikes: [], vetoes: [], interests: [], avoid: [] };

/** For each member. Vetoes bind everybody, so they are few. */
export const MOST_WISHES = { mustSee: 5, vetoes: 3, likes: 40, dislikes: 40 } as const;

const including = (items: readonly unknown[]) => (item: unknown) => items.some((one) => isDeepStrictEqual(one, item));

function revised<Item>(held: Item[], added: Item[], contradicted: Item[]): Item[] {
  const kept = held.filter((item) => !including(contradicted)(item));
  for (const item of added) if (!including(kept)(item)) kept.push(item);
  return kept;
}

/** A later word on a place or an interest overrules an earlier one. */
export function withWishes(held: Wishes, added: Wishes): Wishes {
  const wanted = [...added.mustSee, ...added.likes];
  const unwanted = [...added.vetoes, ...added.dislikes];
  const mustSee = revised(held.mustSee, added.mustSee, unwanted);
  return {
    mustSee,
    likes: revised(held.likes, added.likes, unwanted),
    dislikes: revised(held.dislikes, added.dislikes, wanted),
    vetoes: revised(held.vetoes, added.vetoes, wanted),
    interests: revised(held.interests, added.interests, added.avoid),
    avoid: revised(held.avoid, added.avoid, added.interests),
  };
}

export const hasWishes = (wishes: Wishes | undefined): wishes is Wishes =>
  Object.values(wishes ?? {}).some((list) => list.length > 0);

/** The kind of wish of which there are too many, if any. */
export const excessIn = (wishes: Wishes) =>
  (["mustSee", "vetoes", "likes", "dislikes"] as const).find((kind) => wishes[kind].length > MOST_WISHES[kind]);

export const wishesOf = (members: readonly { id: string; wishes?: Wishes }[]): MemberWishes[] =>
  members.flatMap(({ id, wishes }) => (hasWishes(wishes) ? [{ owner: id, ...wishes }] : []));
