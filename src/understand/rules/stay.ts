import type { Request } from "../../trip/request.ts";
import { COUNT, numberOf } from "./numbers.ts";
import { isRefused } from "./polarity.ts";
import { firstKey, re, type Scan } from "./scan.ts";

const ROOMS = re`(?<count>${COUNT}|\ban?) (?:(?:separate|connecting|adjoining|family|hotel|private|double|twin|single|king|queen) ){0,2}(?:bed)?rooms?\b(?! service)|(?<zh>${COUNT})(?:间|个(?=房间|标间|[大双单][床间]|[单双]人[房间]))`;
/** "One room for us and one for the kids". */
const AND_ANOTHER = re`^ for \w+(?: \w+)?,? (?:and )?(?:one|another)(?: room)? for\b(?!.*\b(?:one|another)(?: room)? for)`;
const BEDS = {
  2: re`\btwin (?:rooms?|beds)\b|\b(?:two|2|separate) beds\b|双床房?|标准?间|两张床`,
  1: re`\b(?:double|single|king|queen)(?:[ -]size)? (?:rooms?|bed)\b|大床房?|单床房?|单人[房间]`,
};
const STYLES = {
  hostel: re`\b(?:hostels?|dorms?)\b|青旅|青年旅[舍社]`,
  luxury: re`\b(?:(?:5|five)[ -]?stars?|(?:luxury|fancy|posh) (?:hotel|resort)s?)\b|[五5]星级?|豪华酒店|高档酒店`,
  mid: re`\b(?:[34]|three|four)[ -]?stars?\b|\bmid[ -]?range hotels?|(?<!米其林)[三四34]星(?!堆)级?`,
  budget: re`\b(?:[12]|one|two)[ -]?stars?\b|\b(?:cheap|budget) hotels?\b|[二两2]星级?|经济型酒店|快捷酒店|住[得的]?便宜一?[点些]?|(?:住宿|酒店)(?:尽量|要|就)?(?:便宜|省)`,
};

const BETTER = re`\b(?:nicer?|better|lovely|upscale|upmarket|boutique|special) (?:hotels?|resorts?|places? to stay|accommodation)\b|\bstay(?:ing)? somewhere (?:nice|special)\b|
  (?:住[得的]?|住宿|酒店)(?:[要想]|稍微|尽量|[订选住])*(?:好|舒服|高档)一?[点些](?:的(?:酒店|民宿))?|好一?[点些]的(?:酒店|住宿)|精品酒店`;

/** A step up from what the trip would have had. */
export function takeBetterStay(scan: Scan, isMoneyLimited: boolean): "mid" | "luxury" | undefined {
  if (scan.take(BETTER, (hit) => (isRefused(scan, hit) ? undefined : {})).length === 0) return undefined;
  return isMoneyLimited ? "mid" : "luxury";
}

/** What someone can put up with is not what they ask for. */
const TOLERATED = re`\b(?:don'?t mind|(?:ok|okay|fine) with|open to)\b|可以接受|能接受|也[行可]`;

const A_ROOM_EACH = re`\b(?:(?:their|our) own rooms?|a room each)\b|[一每]人一间|各住一间`;

export const wantsRoomEach = (scan: Scan): boolean =>
  scan.take(A_ROOM_EACH, (hit) =>
    isRefused(scan, hit) || (hit.text.includes("own") && !/\b(?:each|all|everyone|both)\b/.test(scan.around(hit)))
      ? undefined
      : {},
  ).length > 0;

export function takeStay(scan: Scan): NonNullable<Request["stay"]> {
  const beds = Number(firstKey(BEDS, scan.rest)) || undefined;
  const [rooms] = scan.take(ROOMS, (hit) => {
    const { groups } = hit;
    const count = numberOf((groups.count ?? groups.zh)?.replace(/^an$/, "a"));
    // "A room with a view" says nothing of how many.
    const isOneOfSeveral = count === 1 && AND_ANOTHER.test(scan.after(hit));
    if (isOneOfSeveral) return { count: 2 };
    return count >= 1 && !/^an?$/.test(groups.count ?? "") ? { count } : undefined;
  });
  for (const pattern of Object.values(BEDS)) {
    for (const hit of scan.find(pattern)) if (!/家庭$/.test(scan.lead(hit))) scan.mask(hit);
  }
  const styles = Object.entries(STYLES).flatMap(([style, pattern]) =>
    scan.take(pattern, (hit) =>
      isRefused(scan, hit) ? undefined : { style: TOLERATED.test(scan.around(hit)) ? undefined : style },
    ),
  );
  return { rooms: rooms?.count, beds, style: styles[0]?.style };
}
