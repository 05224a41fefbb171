import { DateTime } from "luxon";
import { z } from "zod";
import type { City } from "./city.ts";
import { Point } from "./geo.ts";
import type { Day, Item, ItemOf, Plan } from "./plan.ts";

export const News = z.enum(["late", "skip", "done", "tired", "rain", "hungry"]);
export type News = z.infer<typeof News>;

export const MOST_MINUTES_LATE = 12 * 60;

/** What travellers tell of their day, from which the rest of it is planned. */
export const Report = z.object({
  news: z.array(News).max(News.options.length),
  /** How late they are. */
  minutes: z.int().min(1).max(MOST_MINUTES_LATE).optional(),
  /** The id of the stop that is skipped or done. */
  stop: z.string().max(200).optional(),
  /** Where they are. */
  at: Point.optional(),
});
export type Report = z.infer<typeof Report>;

/** A trip that is being changed while it is travelled. `day` counts from 0. */
export interface Underway {
  nowMs: number;
  day: number;
  /** With it, only the rest of the day is planned. */
  report?: Report;
}

export type Outing = ItemOf<"visit" | "meal">;

export const hasBegun = ({ start }: Item, nowMs: number): boolean => Date.parse(start) < nowMs;
export const isOver = ({ end }: Item, nowMs: number): boolean => Date.parse(end) <= nowMs;

/** A sight, or a meal that the party sits down to on its way round. */
export const isOuting = (item: Item): item is Outing =>
  item.type === "visit" || (item.type === "meal" && !item.onTheWay && (item.meal !== "breakfast" || !!item.snack));

/** The date and the time of day on a city's clock. */
export function clockIn({ timezone }: Pick<City, "timezone">, nowMs: number): { date: string; time: string } {
  const local = DateTime.fromMillis(nowMs, { zone: timezone });
  return { date: local.toFormat("yyyy-MM-dd"), time: local.toFormat("HH:mm") };
}

/** The day that it is where the party is, from 0, if the trip is on. An evening out may run past midnight. */
export function dayAt({ plan: { days }, cities }: { plan: Plan; cities: City[] }, nowMs: number): number | undefined {
  const dateIn = (day: Day) => clockIn(cities.find(({ name }) => name === day.city) ?? { timezone: "utc" }, nowMs).date;
  const at = days.findLastIndex((day) => day.date <= dateIn(day));
  const [eve, day] = [days[at - 1], days[at]];
  const isOut = ({ items }: Day) => items.some((item) => isOuting(item) && !isOver(item, nowMs));
  if (eve && isOut(eve)) return at - 1;
  if (!day) return undefined;
  const isEnded = at === days.length - 1 && day.date < dateIn(day) && day.items.every((item) => isOver(item, nowMs));
  return isEnded ? undefined : at;
}

/** A day's items, with a visit that is broken for lunch as one. */
export function blocksOf(items: Item[]): [Item, ...Item[]][] {
  const resumes = (item?: Item) => item?.type === "free" && item.purpose === "resume";
  const blocks: [Item, ...Item[]][] = [];
  for (const [at, item] of items.entries()) {
    if (resumes(item) || resumes(items[at + 1])) blocks.at(-1)?.push(item);
    else blocks.push([item]);
  }
  return blocks;
}

/** The day's sights and meals that are not over, each until the party leaves it. */
export const outingsLeft = ({ items }: Day, nowMs: number): Outing[] =>
  blocksOf(items)
    .map(([first, ...rest]) => ({ ...first, end: (rest.at(-1) ?? first).end }))
    .filter(isOuting)
    .filter((item) => !isOver(item, nowMs));

/** Whether it has a ticket or a set time, so that nothing on the road may move it. */
export const isHeld = (item: Outing, { request }: Plan): boolean =>
  Boolean(item.paid) ||
  (request.pins ?? []).some((pin) => pin.type === "stop" && pin.name === item.place?.name && (pin.booked || pin.time));

/** Whether one plan may take another's place and leave what has happened as it was. */
export function sharesPast(a: Plan, b: Plan, nowMs: number): boolean {
  const outings = ({ days }: Plan) => days.flatMap(({ items }) => items).filter(isOuting);
  const isIn = (one: Plan, other: Plan) =>
    outings(one)
      .filter((item) => isOver(item, nowMs))
      .every((item) => outings(other).some(({ start, place }) => start === item.start && place?.id === item.place?.id));
  return isIn(a, b) && isIn(b, a);
}
