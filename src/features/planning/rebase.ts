import { isDeepStrictEqual } from "node:util";
import { outdatedBy, without } from "../../conversation/continue-reading.ts";
import { Request } from "../../trip/request.ts";

type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields => typeof value === "object" && value !== null;
const has = (items: unknown[], item: unknown) => items.some((other) => isDeepStrictEqual(other, item));

function merge(base: unknown, mine: unknown, theirs: unknown, key?: string): unknown {
  if (isDeepStrictEqual(base, mine)) return theirs;
  if (isDeepStrictEqual(base, theirs)) return mine;
  if ([mine, theirs].some(Array.isArray)) {
    const [was = [], now = [], other = []] = [base, mine, theirs] as (unknown[] | undefined)[];
    const kept = other.filter((item) => has(now, item) || !has(was, item));
    return [...kept, ...now.filter((item) => !has(was, item) && !has(kept, item))];
  }
  // An amount means nothing apart from its currency.
  if (!isFields(mine) || !isFields(theirs) || key === "budget") return mine;
  const was = isFields(base) ? base : {};
  const keys = Object.keys({ ...theirs, ...mine });
  return without(
    Object.fromEntries(keys.map((inner) => [inner, merge(was[inner], mine[inner], theirs[inner], inner)])),
  );
}

/** Makes the change from `base` to `changed` on `latest`, which others may have changed meanwhile. It wins a tie. */
export function rebase(base: Request, changed: Request, latest: Request): Request {
  const [was, now, other] = [without(base), without(changed), without(latest)];
  if (isDeepStrictEqual(was, other)) return now;
  const merged = merge(was, now, other) as Request;
  const differs = (key: keyof Request) => !isDeepStrictEqual(was[key], now[key]);
  const isNew = <Key extends keyof Request>(key: Key) => (differs(key) ? now[key] : undefined);
  const dates = {
    startDate: isNew("startDate"),
    endDate: differs("startDate") ? undefined : isNew("endDate"),
    days: isNew("days"),
    month: isNew("month"),
  };
  const outdated = outdatedBy(dates, other).filter((key) => !differs(key));
  // One change set the length and the other the start, so an end from either is wrong.
  if (merged.days && merged.startDate && (merged.days !== now.days || merged.startDate !== now.startDate)) {
    outdated.push("endDate");
  }
  const newly = (key: "include" | "exclude") => (now[key] ?? []).filter((wish) => !has(was[key] ?? [], wish));
  merged.include &&= merged.include.filter((wish) => !has(newly("exclude"), wish));
  merged.exclude &&= merged.exclude.filter((wish) => !has(newly("include"), wish));
  return without(merged, ...outdated);
}

/** The request, unless it has outgrown what a request may hold. */
export const checked = (request: Request): Request | undefined => Request.safeParse(request).data;
