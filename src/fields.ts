import { isDeepStrictEqual } from "node:util";
/** Without these keys, and without any that is undefined. */
export const without = <Value extends object>(value: Value, ...keys: (keyof Value)[]): Value =>
  Object.fromEntries(
    Object.entries(value).filter(([key, held]) => held !== undefined && !keys.includes(key as keyof Value)),
  ) as Value;

const isEmpty = (value: unknown) =>
  value === undefined || (typeof value === "object" && value !== null && Object.keys(value).length === 0);

/** Without the keys that hold nothing. */
export const stated = <Fields extends object>(fields: Fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => !isEmpty(value))) as Partial<Fields>;

export const distinct = <Item>(items: readonly Item[]): Item[] => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];

export const has = (items: readonly unknown[] | undefined, item: unknown): boolean =>
  items?.some((other) => isDeepStrictEqual(other, item)) ?? false;

type Fields = Record<string, unknown>;
const isFields = (value: unknown): value is Fields => typeof value === "object" && value !== null;

/** Makes the change from `base` to `mine` on `theirs`. Lists merge as sets, and `mine` wins a tie. */
export function merge(base: unknown, mine: unknown, theirs: unknown): unknown {
  if (isDeepStrictEqual(base, mine)) return theirs;
  if (isDeepStrictEqual(base, theirs)) return mine;
  if ([mine, theirs].some(Array.isArray)) {
    const [was = [], now = [], other = []] = [base, mine, theirs] as (unknown[] | undefined)[];
    const kept = other.filter((item) => has(now, item) || !has(was, item));
    return [...kept, ...now.filter((item) => !has(was, item) && !has(kept, item))];
  }
  if (!isFields(mine) || !isFields(theirs)) return mine;
  const was = isFields(base) ? base : {};
  const keys = Object.keys({ ...theirs, ...mine });
  return without(Object.fromEntries(keys.map((key) => [key, merge(was[key], mine[key], theirs[key])])));
}

/** Each run of equal neighbours as its first. */
export const withoutRuns = <Item>(items: Item[], keyOf: (item: Item) => unknown = (item) => item): Item[] =>
  items.filter((item, at) => at === 0 || keyOf(item) !== keyOf(items[at - 1] as Item));
