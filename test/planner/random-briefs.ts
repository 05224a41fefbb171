import fc from "fast-check";
import { money } from "../../src/trip/money.ts";
import { Diet, Interest } from "../../src/trip/request.ts";
import { addDays } from "../../src/trip/time.ts";
import { briefOf, CITY_NAMES, madeUpCity, member, withGuidance } from "./made-up.ts";

const one = fc.constantFrom;
const between = (min: number, max: number) => fc.integer({ min, max });
const sometimes = <Value>(value: fc.Arbitrary<Value>, inEvery = 4) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: inEvery - 1 }, { arbitrary: value, weight: 1 });
const few = <Value>(value: fc.Arbitrary<Value>, maxLength = 2) => fc.array(value, { minLength: 1, maxLength });
const clockTime = (from: number, to: number) =>
  fc
    .tuple(between(from, to), one("00", "17", "30"))
    .map(([hour, minute]) => `${String(hour).padStart(2, "0")}:${minute}`);

const cityOf = (name) =>
  fc
    .record({
      seed: fc.nat(9999),
      sights: one(30, 30, 40, 4, 0),
      foods: one(16, 16, 90, 0),
      stays: one(5, 5, 0),
      isSparse: one(false, false, true),
      isGuided: fc.boolean(),
    })
    .map((options) => (options.isGuided ? withGuidance(madeUpCity(name, options)) : madeUpCity(name, options)));

function requestFor(cities, days: number, startDate: string) {
  const names = (kind: string) => [
    ...cities.flatMap(({ places }) => places.filter((place) => place.kind === kind).map(({ name }) => name)),
    "Nowhere",
  ];
  const named = (kind: string) => fc.record({ kind: one(kind), name: one(...names(kind)) });
  const wish = fc.oneof(
    named("sight"),
    named("sight"),
    named("food"),
    named("stay"),
    fc.record({ kind: one("sight"), tag: one(...Interest.options) }),
  );
  const { lat, lon } = cities[0].city;
  const at = one({ lat: lat + 0.01, lon });
  const fixed = { booked: sometimes(one(true), 2), cost: sometimes(one(money(80, "EUR"), money(9000, "JPY"))) };
  const stop = { type: one("stop"), ...fixed, day: sometimes(between(1, days), 2), minutes: sometimes(one(40, 200)) };
  const pin = fc.oneof(
    fc.record({
      type: one("arrival"),
      time: clockTime(0, 23),
      date: sometimes(one(addDays(startDate, 1))),
      mode: sometimes(one("flight", "train"), 2),
      ...fixed,
    }),
    fc.record({ type: one("departure"), time: clockTime(0, 23), mode: sometimes(one("flight", "train"), 2), ...fixed }),
    fc.record({ type: one("hotel"), name: one("Our flat"), at, ...fixed }),
    fc.record({ ...stop, name: one("The show"), at, time: sometimes(clockTime(6, 22), 2) }),
    fc.record({
      ...stop,
      name: one(...names("sight"), ...names("food")),
      time: sometimes(clockTime(9, 20)),
      part: sometimes(one("morning", "evening", "lunch")),
    }),
  );
  const request = fc.record({
    origin: sometimes(one(...CITY_NAMES.filter((name) => cities.every(({ city }) => city.name !== name))), 2),
    adults: one(1, 2, 2, 5, 40),
    children: sometimes(between(1, 3)),
    childAges: sometimes(one([2], [9, 15]), 8),
    elderly: sometimes(one(true), 8),
    wheelchair: sometimes(one(true), 8),
    fixedOrder: sometimes(one(true)),
    budget: sometimes(fc.record({ amount: between(30, 400), currency: one("EUR"), per: one("person-day") }), 3),
    pace: sometimes(one("relaxed", "packed")),
    budgetLevel: sometimes(one("budget", "luxury")),
    interests: sometimes(few(one(...Interest.options))),
    avoid: sometimes(few(one(...Interest.options))),
    diet: sometimes(few(one(...Diet.options), 1)),
    include: sometimes(few(wish, 3), 3),
    exclude: sometimes(few(wish)),
    stay: sometimes(
      fc.record({ rooms: between(1, 3), beds: one(1, 2), maxPerPersonNight: between(30, 200) }, { requiredKeys: [] }),
      6,
    ),
    maxMealPerPerson: sometimes(between(10, 40), 6),
    intercity: sometimes(few(one("train", "flight", "car", "ferry", "bus"), 3), 8),
    local: sometimes(few(one("walk", "transit", "taxi", "car")), 6),
    arriveBy: sometimes(clockTime(9, 20), 10),
    pins: sometimes(fc.uniqueArray(pin, { minLength: 1, maxLength: 3, selector: ({ type }) => type }), 2),
    dayRules: sometimes(
      few(
        fc.record(
          {
            day: between(1, days),
            startAt: clockTime(6, 13),
            endBy: clockTime(14, 22),
            pace: one("relaxed"),
            mostSights: between(0, 3),
            indoors: one({ from: "12:00", to: "18:00" }),
          },
          { requiredKeys: [] },
        ),
      ),
    ),
  });
  const wishes = fc.record({
    mustSee: few(wish),
    vetoes: fc.array(named("sight"), { maxLength: 1 }),
    interests: few(one(...Interest.options)),
  });
  const more = fc.record({
    members: sometimes(few(wishes, 4).map((all) => all.map((each, index) => member(`member ${index}`, each)))),
    limits: sometimes(
      few(
        fc.record(
          {
            owner: one("member 0"),
            ceiling: between(100, 2000).map((amount) => money(amount, "USD")),
            diet: one(["halal"]),
            wheelchair: one(true),
          },
          { requiredKeys: ["owner"] },
        ),
        1,
      ),
      6,
    ),
  });
  return fc.tuple(request, more).map(([asked, rest]) => briefOf(cities, { ...asked, days, startDate }, rest));
}

/** Any request over any made-up cities. Two of the start dates lead into a change of the clocks. */
export const randomBriefs = fc
  .tuple(
    fc
      .oneof(
        fc.shuffledSubarray(CITY_NAMES, { minLength: 1, maxLength: 1 }),
        fc.shuffledSubarray(CITY_NAMES, { minLength: 1, maxLength: 3 }),
      )
      .chain((names) => fc.tuple(...names.map(cityOf))),
    between(0, 4),
    one("2027-03-26", "2027-10-29", "2027-07-05", "2027-12-30"),
  )
  .chain(([cities, extraDays, startDate]) => requestFor(cities, 2 * cities.length - 1 + extraDays, startDate));
