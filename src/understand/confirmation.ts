import type { Details } from "../actions/details.ts";
import { stated, without } from "../fields.ts";
import { type Money, money } from "../trip/money.ts";
import type { Pin } from "../trip/request.ts";
import { fold } from "../world/fold.ts";
import { takeDates } from "./rules/dates.ts";
import { normalise } from "./rules/normalise.ts";
import { re, Scan } from "./rules/scan.ts";
import { takeSignedSums } from "./rules/sums.ts";

const CONFIRMATION = re`\b(?:confirmation|booking|reservation|order) (?:number|no\b|code|ref|id\b|(?:is |has been )?confirmed)|\be-?ticket\b|\bpnr\b|\byour (?:flight|train) [a-z]{0,3} ?\d|
  订单号|确认号|取票号|预[订定]成功|成功预[订定]|出票成功|已出票`;
/** A traveller who says "our booking is confirmed" may go on to ask for changes. */
const FROM_A_SELLER = re`\byour\b|[您【\n|]`;
const HOTEL_NAMES = [
  re`\b(?:hotel|property|accommodation)(?: name)?: ?(?<name>[^\n,;|]{3,80})|(?:酒店|酒店名称): ?(?<zh>[^\n,;。]{2,40})`,
  re`\b(?:stay|booking|reservation|booked(?: in)?) at (?:the )?(?<name>[^\n,;.!|]{3,80}?)(?= is | has | from | for |[\n,;.!|]|$)`,
  re`(?:预[订定]的?了?|[订定]了|住在?|^|[\n,】])(?<zh>(?:(?!预[订定]|[我订住])[^\n,;。:】]){2,30}(?:酒店|宾馆|民宿|客栈|饭店|旅馆))`,
  re`(?:^|[\n|:] ?)(?<name>(?![^\n,|]*\b(?:your|confirm\w*|we|us|our|i|me|my|a|no|need)\b)[^\n,:;.!|]{0,40}\b(?:hotel|hostel|inn|resort|ryokan|apartments?|suites|guesthouse)\b[^\n,:;.!|]{0,40})(?=[\n,|]|$)`,
];
const TOTAL = re`(?:\btotal(?: (?:cost|price|amount|sum|paid))?|总[价额计]|合计|实付) ?:[^\n]{1,30}`;
const CHECK_IN = re`\bcheck[ -]?in\b[^\n]{3,40}|入住(?:日期|时间)?:[^\n,]{3,20}|[^\n,]{3,20}入住`;

/** Whether a message was written by a seller. Its prices, dates and head counts are then no wishes. */
export function isConfirmation(message: string): boolean {
  const text = fold(normalise(message));
  return CONFIRMATION.test(text) && FROM_A_SELLER.test(text);
}

/** Only one sum on a line that calls it the total, in a currency that the line names. */
function totalIn(text: string): Money | undefined {
  const [sum, another] = takeSignedSums(new Scan(TOTAL.exec(text)?.[0] ?? ""));
  const [currency, rival] = sum?.currencies ?? [];
  return sum && currency && !rival && !another ? money(sum.amount, currency) : undefined;
}

/** The hotel that a text names as a confirmation would, and the date of checking in. */
export function hotelConfirmed(
  message: string,
  today: string,
): { name: string; date?: string; cost?: Money } | undefined {
  const shown = normalise(message);
  const text = fold(shown);
  const { name, zh = name } = HOTEL_NAMES.map((pattern) => pattern.exec(text)?.groups).find(Boolean) ?? {};
  if (!zh) return undefined;
  const [checkIn] = takeDates(new Scan(CHECK_IN.exec(text)?.[0] ?? ""), today);
  return { name: shown.substr(text.indexOf(zh), zh.length).trim(), date: checkIn?.date, cost: totalIn(text) };
}

/** A confirmation as the start of a trip: its hotel is pinned, and its price is no budget. */
export function withConfirmation(details: Details, message: string, today: string): Details {
  if (!isConfirmation(message)) return details;
  const hotel = /\bcheck[ -]?out\b|\bnights?\b|入住/i.test(message) ? hotelConfirmed(message, today) : undefined;
  const others = (details.pins ?? []).filter(({ type }) => type !== "hotel" || !hotel);
  const pins: Pin[] = hotel
    ? [...others, without({ type: "hotel", name: hotel.name, booked: true, cost: hotel.cost })]
    : others;
  return { ...without(details, "budget", "unread", "pins"), ...stated({ pins }) };
}
