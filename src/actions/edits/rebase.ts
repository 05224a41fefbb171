import { isDeepStrictEqual } from "node:util";
import { has, merge, without } from "../../fields.ts";
import type { Request } from "../../trip/request.ts";
import { outdatedBy } from "../details.ts";

/** Makes the change from `base` to `changed` on `latest`, which others may have changed meanwhile. It wins a tie. */
export function rebase(base: Request, changed: Request, latest: Request): Request {
  const [was, now, other] = [without(base), without(changed), without(latest)];
  if (isDeepStrictEqual(was, other)) return now;
  const merged = merge(was, now, other) as Request;
  const differs = (key: keyof Request) => !isDeepStrictEqual(was[key], now[key]);
  const isNew = <Key extends keyof Request>(key: Key) => (differs(key) ? now[key] : undefined);
  // An amount means nothing apart from its currency.
  if (differs("budget")) merged.budget = now.budget;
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
