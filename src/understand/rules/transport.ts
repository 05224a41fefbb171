import type { IntercityMode, LocalMode } from "../../trip/journey.ts";
import type { Request } from "../../trip/request.ts";
import { isRefused } from "./polarity.ts";
import { re, type Scan } from "./scan.ts";

export const TRAIN = re`\b(?:trains?|rail|railway|eurostar|shinkansen|amtrak|tgv|sleeper|renfe|sncf|trenitalia|italo|frecciarossa|thalys|deutsche bahn|ktx|acela|hsr|lner)\b(?! (?:station|driver|set|wreck|my|a|your|for (?:a|the))\b)|(?:火车|高铁|动车|列车|台铁|城际|新干线|绿皮车?)(?!站)|车次|[几哪][趟班]车|班次|[一二]等座|商务座|[硬软]卧|卧铺|硬座|🚄|🚆`;
export const FLIGHT = re`\b(?:flights?|fly|flying|planes?|airfares?|airlines?|by air|non[ -]?stop(?= to| from)|red[ -]?eye)\b(?! (?:attendant|mode|simulator|fishing))|飞机|航班|机票|直飞|班机|廉航|飞(?=[到往去▪])|[经头商公][济等务]舱|✈`;

const INTERCITY: Record<IntercityMode, RegExp> = {
  train: TRAIN,
  flight: FLIGHT,
  bus: re`\b(?:by (?:bus|coach)|coach|flixbus)\b|大巴|长途汽?车`,
  car: re`\b(?:by car|driv(?:e|ing)|road ?trip)\b|自驾|开车`,
  ferry: re`\bferr(?:y|ies)\b|轮渡|坐船去`,
};
const LOCAL: Record<LocalMode, RegExp> = {
  transit: re`\b(?:public trans\w+|metro|subway|the tube|transit|trams?)\b(?! station)|地铁(?!站|口)|公交车?|公共交通`,
  taxi: re`\b(?:taxis?|cabs?|ubers?)\b|打车|出租车|打的|网约车|滴滴`,
  car: re`\b(?:rent(?:al|ing)?|hir(?:e|ing)) (?:a )?car\b|(?<!出)租车`,
  walk: re`\b(?:on foot|walk everywhere|walking only|only walk\w*)\b|(?:全程|只)(?:走路|步行)|(?:走路|步行)(?=为主|[和加+、])`,
};

/** "£500 not including flights" does not refuse to fly. */
const ABOUT_THE_BUDGET = re`\b(?:(?:in|ex)cl(?:uding|udes?)?\.?|plus|counting)(?: the)?$|(?:含|包括|不算|除了?)(?:往返|来回)?的?$`;

/** The modes asked for, or else all but those refused. */
function takeModes<Mode extends string>(
  scan: Scan,
  patterns: Record<Mode, RegExp>,
): { wanted: Mode[]; allowed?: Mode[] } {
  const modes = Object.keys(patterns) as Mode[];
  const said = modes.flatMap((mode) =>
    scan
      .find(patterns[mode])
      .filter((hit) => !ABOUT_THE_BUDGET.test(scan.lead(hit)))
      .map((hit) => ({ ...hit, mode, refused: isRefused(scan, hit) })),
  );
  for (const hit of said) scan.mask(hit);
  const refused = new Set(said.filter((hit) => hit.refused).map((hit) => hit.mode));
  const wanted = modes.filter((mode) => !refused.has(mode) && said.some((hit) => hit.mode === mode));
  if (wanted.length > 0) return { wanted, allowed: wanted };
  return { wanted, allowed: refused.size > 0 ? modes.filter((mode) => !refused.has(mode)) : undefined };
}

/** A mode named for one leg only must not bind the other. */
const ONE_LEG = re`\b(?:outbound|return (?:journey|trip|flight)|(?:flight|fly|train) back)\b|去程|回程|返程`;
const BOTH_LEGS = re`\b(?:both|round[ -]?trip)\b|往返|来回|全程`;

export function takeTransport(scan: Scan): Request {
  const intercity = takeModes(scan, INTERCITY);
  const local = takeModes(scan, LOCAL);
  const oneLeg = intercity.wanted.length === 1 && ONE_LEG.test(scan.text) && !BOTH_LEGS.test(scan.text);
  const driving = local.wanted.includes("car");
  const around = local.allowed?.filter((mode) => mode !== "car" || driving);
  const tooFarToWalk = local.wanted.length === 0 && around && !around.includes("walk");
  if (tooFarToWalk)
    scan.doubts.push(...scan.clauses.filter((clause) => LOCAL.walk.test(scan.text.slice(clause.start, clause.end))));
  return {
    intercity: oneLeg ? undefined : intercity.allowed,
    local: around && !tooFarToWalk ? [...new Set([...around, "walk" as const])] : undefined,
  };
}
