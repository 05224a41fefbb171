import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { chineseDates, chineseLengths, englishDates, englishLengths } from "./grammar/dates.ts";
import { type Draw, type Form, oneOf, spell } from "./grammar/forms.ts";
import { chineseMoney, englishMoney } from "./grammar/money.ts";
import { chineseParty, englishParty } from "./grammar/party.ts";
import { chinesePlaces, englishPlaces } from "./grammar/places.ts";
import { fieldsOf } from "./support.ts";

const NOTHING = Object.fromEntries(
  "origin destinations startDate endDate days month adults children budget asks"
    .split(" ")
    .map((key) => [key, undefined]),
);

function seeded(): Draw {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed: 1, numRuns: 9973 });
  let at = 0;
  return (low, high) => low + (numbers[at++ % numbers.length] % (high - low + 1));
}

/** Empty where the forms, said one after another, are read as they are meant and as nothing more. */
function misreadings(forms: Form[], separator: string, draw: Draw) {
  const text = forms.map(([template]) => spell(template, draw)).join(separator);
  const meant = Object.assign({ ...NOTHING }, ...forms.map(([, meaning]) => meaning));
  const read = fieldsOf(text, meant);
  return isDeepStrictEqual(read, meant) ? [] : [{ text, meant, read }];
}

describe.each([
  {
    language: "English",
    grammars: {
      places: englishPlaces,
      dates: englishDates,
      lengths: englishLengths,
      party: englishParty,
      money: englishMoney,
    },
    city: ["{lisbon|Lisbon}", { destinations: ["Lisbon"] }] as Form,
    length: ["4 days", { days: 4 }] as Form,
    separators: [", ", ". ", "\n"],
  },
  {
    language: "Chinese",
    grammars: {
      places: chinesePlaces,
      dates: chineseDates,
      lengths: chineseLengths,
      party: chineseParty,
      money: chineseMoney,
    },
    city: ["去成都", { destinations: ["Chengdu"] }] as Form,
    length: ["玩4天", { days: 4 }] as Form,
    separators: ["，", " ", "。"],
  },
])("the grammar of $language", ({ grammars, city, length, separators }) => {
  it.each(Object.keys(grammars))("reads every form of %s", (subject) => {
    const draw = seeded();
    const forms: Form[] = Array.from({ length: 10 }, () => grammars[subject](draw)).flat();
    const said = (form: Form) => (subject === "places" ? [form, length] : [city, form]);
    expect(forms.flatMap((form) => misreadings(said(form), separators[0], draw))).toEqual([]);
  });

  // Forms joined at random now and then make a sentence that reads two ways.
  it("reads 99% of their mixtures, in any order", () => {
    const draw = seeded();
    const { places, dates, lengths, party, money } = grammars;
    const pools = [places, dates, lengths, party, money].map((grammar) => [0, 1, 2].flatMap(() => grammar(draw)));
    const [where, when, howLong, who, howMuch] = pools;
    const settled = where.filter(([, meaning]) => !meaning.asks);
    const misread = Array.from({ length: 400 }).flatMap(() => {
      const forms = [settled, oneOf(draw, [when, when, howLong]), who, howMuch].map((pool) => oneOf(draw, pool));
      const shuffled = [3, 2, 1, 0].flatMap((last) => forms.splice(draw(0, last), 1));
      return misreadings(shuffled, oneOf(draw, separators), draw);
    });
    expect(misread.slice(4)).toEqual([]);
  });
});
