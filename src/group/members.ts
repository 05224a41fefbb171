import { z } from "zod";
import { PersonName } from "../chat/event.ts";
import { ClockTime, IsoDate } from "../trip/time.ts";
import { Span } from "./dates.ts";
import { Wishes } from "./wishes.ts";

const NAME_LENGTH = 32;

/** When one member comes or goes apart from the others, as they told it. */
export const OwnTime = z.object({ date: IsoDate, time: ClockTime.optional() });
export type OwnTime = z.infer<typeof OwnTime>;

export const Member = z.object({
  /** A user's id, or one made up for a guest. */
  id: z.string(),
  /** No two members share one, so that it can be typed in a payment. */
  name: PersonName,
  /** A friend outside the chat, who is counted and pays a share but answers nothing. */
  guest: z.boolean().optional(),
  /** The English name of the city they leave from. */
  from: z.string().optional(),
  free: z.array(Span).optional(),
  wishes: Wishes.optional(),
  arrival: OwnTime.optional(),
  departure: OwnTime.optional(),
});
export type Member = z.infer<typeof Member>;

export type Person = Pick<Member, "id" | "name">;

export const tidyName = (name: string): string =>
  [...PersonName.parse(name.replace(/\s+/g, " ")).trim()].slice(0, NAME_LENGTH).join("").trim();

export const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** A second Bo becomes "Bo (2)". */
export function distinctName(wanted: string, others: readonly Person[]): string {
  const base = tidyName(wanted) || "?";
  let name = base;
  for (let count = 2; others.some((other) => sameName(other.name, name)); count++) name = `${base} (${count})`;
  return name;
}

/** The cities that members leave from, each with its members, the most common first. */
export function byOrigin(members: readonly Member[]): { from: string; members: Member[] }[] {
  return [...new Set(members.flatMap(({ from }) => from ?? []))]
    .map((from) => ({ from, members: members.filter((member) => member.from === from) }))
    .sort((a, b) => b.members.length - a.members.length);
}

/** The one city that everybody leaves from, if there is one. */
export const commonOrigin = (members: readonly Member[]): string | undefined =>
  members.every(({ from }) => from === members[0]?.from) ? members[0]?.from : undefined;
