import type { ItemOf } from "../../trip/plan.ts";

export const MODE_ICONS = {
  walk: "🚶",
  transit: "🚇",
  taxi: "🚕",
  car: "🚗",
  train: "🚄",
  flight: "✈️",
  bus: "🚌",
  ferry: "⛴️",
};

const LINE_ICONS = { metro: MODE_ICONS.transit, tram: "🚊", rail: "🚆", ferry: MODE_ICONS.ferry };

/** An atlas names a ride in its own words. Of two vehicles in one name, the earlier here is the chief one. */
const NAMED_RIDES: [said: RegExp, icon: string][] = [
  [/ferr(?:y|ies)|boat|hydrofoil|catamaran|vaporetto|船|轮渡/i, MODE_ICONS.ferry],
  [/\b(?:metro|subway|MTR)\b|地铁/i, MODE_ICONS.transit],
  [/train|rail|[火列动]车|高铁/i, LINE_ICONS.rail],
  [/cable car|gondola|funicular|缆车|索道/i, "🚡"],
  [/bus|coach|shuttle|tour\b|4x4|songthaew|巴士?|公交/i, MODE_ICONS.bus],
  [/\b(?:line|express|rapid|RER|S-Bahn|Amtrak)\b/i, LINE_ICONS.rail],
];

/** What is ridden, where the plan knows more than "public transport". */
export function transferIcon({ mode, bus, rides = [], stages = [] }: ItemOf<"transfer">): string {
  const named = stages.flatMap((stage) => (typeof stage === "string" ? [] : (stage.en ?? stage.zh ?? []))).join(" ");
  const [line, other] = new Set(rides.map((ride) => ride.mode));
  if (bus) return MODE_ICONS.bus;
  if (line && !other) return LINE_ICONS[line];
  return NAMED_RIDES.find(([said]) => said.test(named))?.[1] ?? MODE_ICONS[mode];
}

export const SKY_ICONS = { clear: "☀️", cloudy: "⛅", fog: "🌫️", rain: "🌧️", snow: "🌨️", storm: "⛈️" };

export const NOTE_ICONS = { tip: "💡", warning: "⚠️" };

/** Chat apps drop ordinary spaces at the start of a line. */
export const INDENT = "\u2003";
