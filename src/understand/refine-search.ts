import type { Details } from "../actions/details.ts";
import type { Gazetteer } from "../world/gazetteer/gazetteer.ts";

const CHEAPER = /\bcheap|less expensive|too expensive|便宜|太贵|省钱/i;
const NEARER = /\b(?:closer|nearer|too far)\b|近一?[点些]|太远/i;
const WARMER = /\b(?:warmer|hotter)\b|[暖热]和?一?[点些]/i;
const COOLER = /\b(?:cooler|too hot)\b|凉快|太热/i;
const OTHERS =
  /\b(?:(?:more|other) (?:ideas|options|suggestions|places)|(?:any|some)(?:where|thing) else|none of)\b|换一[批组]|别的|其他/i;
const SAYS_WHERE = /(?:\b(?:i'?m|i am|we'?re|we are) in |我们?人?在)([^,，。.!！]{2,30})/i;
const RULES_OUT = /^(?:not|no|except|been to|不要|不想?去|除了|去过)\s*(.{2,40}?)[了。.!！]?$/i;

/** What a remark on some suggestions asks of the next ones. */
export function refineSearch(
  gazetteer: Gazetteer,
  text: string,
  shown: string[],
  before: Details,
): Details | undefined {
  const refused = gazetteer.find(RULES_OUT.exec(text.trim())?.[1] ?? "")?.name;
  const not = refused ? [refused] : OTHERS.test(text) ? shown : [];
  const seeking = {
    ...(not.length > 0 && { not: [...(before.seeking?.not ?? []), ...not] }),
    ...(NEARER.test(text) && { near: true }),
    ...(WARMER.test(text) && { climate: "warm" as const }),
    ...(COOLER.test(text) && { climate: "mild" as const }),
  };
  const origin = gazetteer.find(SAYS_WHERE.exec(text)?.[1] ?? "")?.name;
  const terms = { ...(origin && { origin }), ...(CHEAPER.test(text) && { budgetLevel: "budget" as const }) };
  return Object.keys({ ...seeking, ...terms }).length > 0 ? { seeking, ...terms } : undefined;
}
