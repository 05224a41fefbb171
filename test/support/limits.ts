import assert from "node:assert/strict";
import { daysBetween } from "../../src/trip/time.ts";
import type { Handler, Seen } from "./stand-in.ts";

/** Fails once more than `most` points have been spent within any span of that length. */
function allowance(what: string, most: number, seconds: number) {
  const spent: { atMs: number; points: number }[] = [];
  return (points = 1) => {
    const nowMs = performance.now();
    spent.push({ atMs: nowMs, points });
    const total = spent.reduce((sum, each) => sum + (nowMs - each.atMs < 1000 * seconds ? each.points : 0), 0);
    assert(total <= most, `${what}: ${Math.ceil(total)} in ${seconds} s, where ${most} are allowed`);
  };
}

function atOnce(what: string, most: number) {
  let underWay = 0;
  return async (work: () => unknown) => {
    try {
      assert(++underWay <= most, `${what}: ${underWay} requests at once, where ${most} are allowed`);
      return await work();
    } finally {
      underWay--;
    }
  };
}

/** A long request counts as many calls. */
function openMeteoCalls({ query }: Seen): number {
  const days = query.start_date ? daysBetween(query.start_date, query.end_date) + 1 : Number(query.forecast_days ?? 1);
  return Math.max(1, (days / 14) * ((query.daily?.split(",").length ?? 1) / 10));
}

/** The same handlers under the limits that the free hosts publish for one address. Breaking one is a violation. */
export function withLimits(handlers: Record<string, Handler>): Record<string, Handler> {
  const wikimedia = {
    anonymous: allowance("Wikimedia with no contact", 10, 60),
    named: allowance("Wikimedia", 200, 60),
    slots: atOnce("Wikimedia", 3),
  };
  const overpassSlot = atOnce("Overpass", 1);
  const osrm = { route: allowance("OSRM routes", 1, 1), table: allowance("OSRM table entries", 6, 60) };
  const openMeteo = [allowance("Open-Meteo", 600, 60), allowance("Open-Meteo", 5000, 3600)];
  const transitous = allowance("Transitous", 20, 60);

  function guard(seen: Seen, answer: () => unknown) {
    const { service, path, headers } = seen;
    if (service.startsWith("OVERPASS")) return overpassSlot(answer);
    if (/^(WIKI|COMMONS)/.test(service)) {
      wikimedia[/\(.*(@|https?:).*\)/.test(headers["user-agent"]) ? "named" : "anonymous"]();
      return wikimedia.slots(answer);
    }
    if (service.startsWith("OSRM")) {
      if (path.startsWith("/table")) osrm.table(path.split(";").length ** 2);
      else osrm.route();
    }
    if (service.startsWith("OPEN_METEO")) for (const spend of openMeteo) spend(openMeteoCalls(seen));
    if (service === "TRANSITOUS_URL") transitous();
    return answer();
  }
  return Object.fromEntries(
    Object.entries(handlers).map(([name, handler]) => [name, (seen: Seen) => guard(seen, () => handler(seen))]),
  );
}
