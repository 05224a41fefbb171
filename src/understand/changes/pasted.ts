import type { Reading } from "../reading.ts";
import { takeDates } from "../rules/dates.ts";
import { stated } from "../rules/facts.ts";
import { re, Scan } from "../rules/scan.ts";
import type { Edit, EditOf } from "./edit.ts";
import { match, type Phrase, phraseOf, type Setting } from "./phrase.ts";
import { readRest } from "./wishes.ts";

const CONFIRMATION = re`\b(?:confirmation|booking|reservation|order) (?:number|no\b|code|ref|id\b|(?:is |has been )?confirmed)|\be-?ticket\b|\bpnr\b|\byour (?:flight|train) [a-z]{0,3} ?\d|
  订单号|确认号|取票号|预[订定]成功|成功预[订定]|出票成功|已出票`;
/** A traveller who says "our booking is confirmed" may go on to ask for changes. */
const FROM_A_SELLER = re`\byour\b|[您【\n]`;
const OF_A_STAY = re`\bcheck[ -]?out\b|\bnights?\b|入住`;
const HOTEL_NAMES = [
  re`\b(?:hotel|property|accommodation)(?: name)?: ?(?<name>[^\n,;]{3,80})|(?:酒店|酒店名称): ?(?<zh>[^\n,;。]{2,40})`,
  re`\b(?:stay|booking|reservation) at (?:the )?(?<name>[^\n,;.!]{3,80}?)(?= is | has | from | for |[\n,;.!]|$)`,
  re`(?:预[订定]的?了?|^|[\n,】])(?<zh>(?:(?!预[订定])[^\n,;。:】]){2,30}(?:酒店|宾馆|民宿|客栈|饭店|旅馆))`,
  re`(?:^|\n)(?<name>(?![^\n]*\b(?:your|confirm\w*)\b)[^\n,:;.!]{0,40}\b(?:hotel|hostel|inn|resort|ryokan|apartments?|suites|guesthouse)\b[^\n,:;.!]{0,40})(?=[\n,]|$)`,
];
const CHECK_IN = [
  re`\bcheck[ -]?in\b(?<date>[^\n]{3,40})`,
  re`入住(?:日期|时间)?:(?<date>[^\n,]{3,20})`,
  re`(?<date>[^\n,]{3,20})入住`,
];

function hotelIn(text: Phrase, today: string): EditOf<"hotel">[] {
  const { name, zh } = (OF_A_STAY.test(text.text) && match(text, ...HOTEL_NAMES)) || {};
  const [checkIn] = takeDates(new Scan(match(text, ...CHECK_IN)?.date?.text ?? ""), today);
  const hotel = name ?? zh;
  return hotel ? [{ type: "hotel", name: hotel.shown, booked: true, ...stated({ from: checkIn?.date }) }] : [];
}

const isConfirmation = ({ text }: Phrase) => CONFIRMATION.test(text) && FROM_A_SELLER.test(text);

/** A confirmation as the start of a trip: its hotel is pinned, and its price is no budget. */
export function withPasted(reading: Reading, message: string, today: string): Reading {
  const text = phraseOf(message, []);
  if (!isConfirmation(text)) return reading;
  const { budget: _, unread: __, pins = [], ...rest } = reading;
  const hotel = hotelIn(text, today).flatMap(({ name }) =>
    name ? { type: "hotel" as const, name, booked: true } : [],
  );
  const others = pins.filter(({ type }) => type !== "hotel" || hotel.length === 0);
  return { ...rest, ...stated({ pins: [...others, ...hotel] }) };
}

/** What a confirmation that was pasted in has booked. Its prices, dates and head counts are no wishes for the trip. */
export function readPasted(message: string, setting: Setting): Edit[] | undefined {
  const text = phraseOf(message, []);
  if (!isConfirmation(text)) return undefined;
  const hotel = hotelIn(text, setting.today);
  const others = readRest(text.shown, setting, text.text).edits.flatMap((edit): Edit[] => {
    if (edit.type === "wishes") return edit.wishes.pins ? [{ type: "wishes", wishes: { pins: edit.wishes.pins } }] : [];
    return "booked" in edit && edit.booked && hotel.length === 0 ? [edit] : [];
  });
  return [...hotel, ...others];
}
