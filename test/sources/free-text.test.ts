import fc from "fast-check";
import { expect, test } from "vitest";
import { readDecimal } from "../../src/sources/decimal.ts";
import { bookingFromText } from "../../src/sources/free-text/booking.ts";
import { hoursFromText } from "../../src/sources/free-text/hours.ts";
import { priceFromText } from "../../src/sources/free-text/price.ts";
import { listingsFromWikitext } from "../../src/sources/wikivoyage/listings.ts";
import { plainText, templatesIn } from "../../src/sources/wikivoyage/wikitext.ts";
import { isReadableHours, openWindows } from "../../src/trip/hours.ts";
import { amountOf } from "../../src/trip/money.ts";
import { Place } from "../../src/trip/place.ts";
import { addDays } from "../../src/trip/time.ts";

const seeded = { seed: 4, numRuns: 300 };
const jumble = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 9 }).map((parts) => parts.join(""));

test.each([
  ["M-Sa 8:30AM-5PM, Su 9AM-noon", "Mo-Sa 08:30-17:00; Su 09:00-12:00"],
  ["W–M 10:00–18:00 (last entry 17:30)", "Mo,We-Su 10:00-18:00"],
  ["11:30–14:00, 18:00–23:00 daily", "Mo-Su 11:30-14:00,18:00-23:00"],
  ["10:00-18:00 Tu-F, 11:00-17:00 Sa Su", "Tu-Fr 10:00-18:00; Sa-Su 11:00-17:00"],
  ["10:00-18:00 daily, F 10:00-21:00", "Mo-Th,Sa-Su 10:00-18:00; Fr 10:00-21:00"],
  ["10:00-18:00 May-Sep, 10:00-16:00 Oct-Apr", "Jan-Apr,Oct-Dec Mo-Su 10:00-16:00; May-Sep Mo-Su 10:00-18:00"],
  ["Tu-Su: Apr-Oct 9-18, Nov-Mar 9-16", "Jan-Mar,Nov-Dec Tu-Su 09:00-16:00; Apr-Oct Tu-Su 09:00-18:00"],
  ["Daily except M 1-5PM", "Tu-Su 13:00-17:00"],
  ["M closed, Tu-Su 9AM-5PM", "Tu-Su 09:00-17:00"],
  ["9AM-5PM, closed Tu, Dec 25 and public holidays", "Mo,We-Su 09:00-17:00; Dec 25 off; PH off"],
  ["6PM-2AM", "Mo-Su 18:00-02:00"],
  ["24 hours daily", "24/7"],
  ["周二至周日 9:00-17:00（16:00停止入馆），周一闭馆（法定节假日除外）", "Tu-Su 09:00-17:00"],
  ["4月1日-10月31日 08:30～17:00", "Apr-Oct Mo-Su 08:30-17:00"],
])("reads the hours %s", (text, hours) => expect(hoursFromText(text)).toBe(hours));

test.each([
  "",
  "9:00-5:00",
  "Open in season till 20:00",
  "Not open on Sundays",
  "Shrine: 05:00-18:00; Treasure house 09:00-16:00",
  "First Sunday of the month 10:00-14:00",
  "10:00-18:00 M-F, Sa 10:00-14:00",
  "15 Apr-15 Oct 09:00-19:00",
])("leaves the hours %j unknown", (text) => expect(hoursFromText(text)).toBeUndefined());

test("any run of days and times opens on exactly those days, at those times", () => {
  const days = ["M", "Tu", "W", "Th", "F", "Sa", "Su"];
  const twelve = (hour) => `${hour % 12 || 12}${hour < 12 ? "AM" : "PM"}`;
  const hour = (min, max) => fc.integer({ min, max });
  fc.assert(
    fc.property(
      hour(0, 6),
      hour(1, 6),
      hour(5, 13),
      hour(14, 23),
      fc.boolean(),
      fc.boolean(),
      (first, more, opens, closes, isTwelve, daysFirst) => {
        const parts = [
          `${days[first]}-${days[(first + more) % 7]}`,
          isTwelve ? `${twelve(opens)}-${twelve(closes)}` : `${opens}:00–${closes}:00`,
        ];
        const hours = hoursFromText((daysFirst ? parts : parts.reverse()).join(" "));
        for (let day = 0; day < 7; day++) {
          expect(openWindows(hours, addDays("2027-03-01", day))).toEqual(
            (day - first + 7) % 7 <= more ? [[opens * 60, closes * 60]] : [],
          );
        }
      },
    ),
    { ...seeded, numRuns: 100 },
  );
});

test("whatever is read from a jumble is valid OpenStreetMap syntax", () => {
  const text = jumble(
    "M",
    "Su",
    "-",
    " ",
    ", ",
    "; ",
    "09:00-17:00 ",
    "5PM-1AM ",
    " closed ",
    " daily ",
    " Apr",
    " Dec 25 ",
    " holidays ",
    "周一",
  );
  fc.assert(
    fc.property(text, (text) => isReadableHours(hoursFromText(text) ?? "24/7")),
    seeded,
  );
});

test.each([
  ["Adults €12.50, children €6", "sight", "EUR", 12.5, 6],
  ["students €4, adults 18,50 €", "sight", "EUR", 18.5],
  ["¥3,900 for adults, ¥ 2,500 for children", "sight", "JPY", 3900, 2500],
  ["Rp 50.000", "sight", "IDR", 50_000],
  ["成人60元，儿童30元", "sight", "CNY", 60, 30],
  ["Entrance is free", "sight", "EUR", 0],
  ["Grounds are free, but the hall costs ¥500", "sight", "JPY", 500],
  ["Free for under 18s", "sight", "EUR", undefined],
  ["US$20", "sight", "MXN", undefined],
  ["US$20", "sight", "EUR", undefined],
  ["A meal for two is about €30", "food", "EUR", 15],
  ["Beer €4", "food", "EUR", undefined],
  ["Dorm £20", "stay", "GBP", 40],
  ["Singles £70, doubles £95", "stay", "GBP", 95],
])("reads the price %s", (text, kind, currency, adult, child = undefined) => {
  const { price, childPrice } = priceFromText(text, kind, currency);
  expect([price && amountOf(price), childPrice && amountOf(childPrice)]).toEqual([adult, child]);
});

test("reads an amount as any country writes it", () => {
  const locale = fc.constantFrom("en", "de", "fr", "de-CH", "en-IN");
  fc.assert(
    fc.property(
      fc.nat(1e9),
      locale,
      (cents, locale) =>
        readDecimal((cents / 100).toLocaleString(locale, { minimumFractionDigits: 2 })) === cents / 100,
    ),
    seeded,
  );
});

test.each([
  ["Reservations required.", 0],
  ["Tickets sell out; book two weeks in advance.", 14],
  ["需提前7天预约。", 7],
  ["No reservation required.", undefined],
  ["无需预约", undefined],
  ["A quiet nature reserve.", undefined],
])("reads the booking hint %s", (text, days) => expect(bookingFromText(text)).toBe(days));

test("wikitext keeps the amounts and links inside a field, and survives a template left open", () => {
  const [see] = templatesIn(
    "==Do==\n{{do|name=Broken\n==See==\n{{see|name=[[A|The A]]|price={{EUR|3}} &ndash; ''cheap''}}",
  );
  expect([see.headings, ...["name", "price"].map((key) => plainText(see.fields.get(key)))]).toEqual([
    ["see"],
    "The A",
    "EUR 3 – cheap",
  ]);
});

test("any wikitext gives valid places or none", () => {
  const field = jumble(
    "|name=A",
    "|lat=1|long=2",
    "|lat=99",
    "|price=€",
    "9",
    "|hours=",
    "9AM-5PM",
    "{{",
    "}}",
    "[[",
    "]]",
    "<!--",
    "\n==Eat==\n",
  );
  fc.assert(
    fc.property(field, (text) =>
      listingsFromWikitext(`{{see${text}}}`, "en", "EUR").every(
        ({ place, at }) => Place.safeParse({ lat: 0, lon: 0, ...place, ...at }).success,
      ),
    ),
    seeded,
  );
});
