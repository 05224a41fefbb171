const NEEDED = new RegExp(
  [
    "(?:reservations?|bookings?|appointments?) (?:is |are )?(?:required|essential|compulsory|mandatory|necessary|a must|only)",
    "requires? (?:an? )?(?:advance |prior )?(?:reservation|booking)",
    "(?:must|need to|have to|be sure to) (?:be )?(?:book|reserve|pre-?book)",
    "\\b(?:book|reserve|apply)(?: \\w+){0,5} (?:in advance|ahead)",
    "by (?:appointment|reservation) only|sells? out",
    "(?:需要?|须|必须|务必)(?:提前.{0,6})?(?:预约|预订)|预约制",
  ].join("|"),
);
const DENIED = /\b(?:no|not|never|rarely|without)\b|n't|无需|无须|不需|不用|免预约/;
const NOTICE =
  /(\d+|an?|one|two|three|four|six) (day|week|month)s? (?:in advance|ahead|before)|提前(\d+|[一两三七])个?(天|日|周|月)/;
const COUNTS: Record<string, number> = {
  a: 1,
  an: 1,
  one: 1,
  two: 2,
  three: 3,
  four: 4,
  six: 6,
  一: 1,
  两: 2,
  三: 3,
  七: 7,
};
const DAYS_IN: Record<string, number> = { week: 7, month: 30, 周: 7, 月: 30 };
const MOST_DAYS = 365;

/** How many days ahead a guide says to book: 0 if it does not say how early, undefined if there is no need. */
export function bookingFromText(text: string): number | undefined {
  const plain = text.toLowerCase();
  if (!plain.split(/[.;!。；]/).some((sentence) => NEEDED.test(sentence) && !DENIED.test(sentence))) return undefined;
  const notice = NOTICE.exec(plain);
  const count = notice?.[1] ?? notice?.[3] ?? "0";
  return Math.min(MOST_DAYS, (COUNTS[count] ?? Number(count)) * (DAYS_IN[notice?.[2] ?? notice?.[4] ?? ""] ?? 1));
}
