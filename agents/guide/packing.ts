import { sightsOf } from "../../src/render/describe.ts";
import { PackingGroup, type PackingList } from "../../src/specialists/packing.ts";
import type { City } from "../../src/trip/city.ts";
import { nameIn } from "../../src/trip/language.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { partySize } from "../../src/trip/request.ts";
import { type DayWeather, isWet } from "../../src/trip/weather.ts";
import { formatList } from "../../src/wording/format.ts";
import { packingWords } from "../../src/wording/packing.ts";
import { wishWords } from "../../src/wording/wishes.ts";
import { countriesCredit, countryFacts } from "../../src/world/countries.ts";
import type { Findings } from "./specialist.ts";
import { routeOf, type Visit } from "./visit.ts";
import { HOT_C, weatherOf } from "./weather.ts";

type Thing = keyof (typeof packingWords)["en"]["things"];
/** A thing, whether it is needed, and its quantity or the reason for it. A reason also says that it is needed. */
type Rule = [thing: Thing, needed: boolean | string | undefined, quantity?: number];

/** For a longer trip, clothes are washed. */
const DAYS_OF_CLOTHES = 7;
const OFTEN_WET = 0.25;
const NAPPIES_A_DAY = 6;
/** Nearly all appliances with either of these plugs fit both sockets. */
const plugKind = (plug: string) => (plug === "E" ? "F" : plug);

/** Only for choosing clothes where no source knows the weather. It is never shown as a temperature. */
function seasonAt({ lat }: City, date: string): Pick<DayWeather, "highC" | "lowC"> {
  const summer = Math.sign(lat) * -Math.cos(((Number(date.slice(5, 7)) - 1) * Math.PI) / 6);
  const highC = 31 - 0.48 * Math.max(0, Math.abs(lat) - 15) + 0.22 * Math.min(50, Math.abs(lat)) * summer;
  return { highC, lowC: highC - 9 };
}

function adapterReason(visit: Visit, cities: City[], home: City | undefined): string | undefined {
  const { language } = visit.call;
  const own = home && countryFacts(home.country)?.plugs?.map(plugKind);
  const sockets = cities.flatMap((city) => {
    const { plugs, volts } = countryFacts(city.country) ?? {};
    const fits = city.country === home?.country || own?.every((plug) => plugs?.map(plugKind).includes(plug));
    if (plugs && !fits) visit.credits.push(countriesCredit());
    const words = packingWords[language];
    return fits ? [] : [plugs ? words.sockets(plugs.join("/"), volts) : words.checkSockets(nameIn(city, language))];
  });
  return sockets.length > 0 ? formatList([...new Set(sockets)], language) : undefined;
}

export async function packing(visit: Visit): Promise<Findings<PackingList>> {
  const { request, team, call, days } = visit;
  const { language } = call;
  const words = packingWords[language];
  const stints = await weatherOf(visit);
  const cities = stints.map(({ city }) => city);
  const home = request.origin ? await team.sources.city(request.origin, call.signal) : undefined;

  const known = stints.flatMap(({ weather }) => weather);
  const guessed = stints.flatMap(({ city, dates, weather }) =>
    weather.length > 0 ? [] : dates.map((date) => seasonAt(city, date)),
  );
  if (guessed.length > 0) visit.caveats.add(words.bySeason);
  const lowC = Math.min(...[...known, ...guessed].map((day) => day.lowC));
  const highC = Math.max(...[...known, ...guessed].map((day) => day.highC));
  const wetDays = known.filter(isWet).length;
  const oftenWet = known.some(({ basis, rainChance = 0 }) => basis === "climate" && rainChance >= OFTEN_WET);
  const isSunny = highC >= 24 || known.some(({ uvIndex = 0 }) => uvIndex >= 6);

  const stops = itemsOf(days, "visit", "meal").flatMap((stop) => (stop.place ? [stop.place] : []));
  const named = (places: typeof stops) =>
    formatList(
      places.slice(0, 2).map((place) => nameIn(place, language)),
      language,
    ) + (places.length > 2 ? "…" : "");
  const forTag = (...tags: string[]) =>
    named(sightsOf(days).filter((sight) => tags.some((tag) => sight.tags.includes(tag))));
  const likes = (interest: string) => !visit.plan && request.interests?.some((liked) => liked === interest);
  const ages = request.childAges ?? [];
  const under = (age: number) => ages.filter((other) => other < age).length;
  const children = ages.length > 0 ? under(13) : (request.children ?? 0);
  const abroad = cities.filter(({ country }) => country !== home?.country);
  const length = visit.dates.length;
  const worn = Math.min(length, DAYS_OF_CLOTHES);
  const people = partySize(request);

  const rules: Record<PackingGroup, Rule[]> = {
    papers: [
      [!home ? "identity" : abroad.length > 0 ? "passport" : "idCard", true, people],
      ["entry", home !== undefined && abroad.length > 0],
      ["money", formatList([...new Set(cities.map(({ currency }) => currency))], language)],
      ["chinaPay", abroad.some(({ country }) => country === "CN") && (home !== undefined || language === "en")],
      ["tickets", named(stops.filter((place) => place.bookDaysAhead !== undefined))],
      ["licence", request.local?.includes("car") || request.intercity?.includes("car")],
    ],
    clothes: [
      [highC >= 22 ? "shirts" : "longSleeves", true, worn],
      ["underwear", true, worn + 1],
      ["trousers", true, highC >= 27 ? Math.ceil(worn / 5) : Math.ceil((worn + 1) / 3)],
      ["shorts", highC >= 27, Math.ceil(worn / 3)],
      ["jumper", lowC < 20, lowC < 8 && worn > 3 ? 2 : 1],
      [lowC < 5 ? "coat" : "jacket", lowC < 14],
      ["woollens", lowC < 3],
      ["thermals", lowC < -3, Math.ceil(worn / 3)],
      [lowC < -3 || known.some(({ sky }) => sky === "snow") ? "winterBoots" : "shoes", true],
      ["modest", forTag("dress-code") || likes("religious")],
      ["smart", named(stops.filter(({ kind, tags }) => kind === "food" && tags.includes("luxury")))],
      ["swimwear", highC >= 22 && (forTag("beach") || likes("beach"))],
    ],
    gear: [
      ["charger", true],
      ["adapter", adapterReason(visit, cities, home), Math.ceil(request.adults / 2)],
      ["umbrella", wetDays > 0 ? words.wetDays(wetDays) : oftenWet ? words.oftenWet : guessed.length > 0],
      ["trailShoes", forTag("hiking", "strenuous") || likes("hiking")],
      ["bottle", highC >= HOT_C && words.heat],
      ["laundry", length > DAYS_OF_CLOTHES && words.washOnceAWeek],
      ["wheelchairKit", request.wheelchair],
    ],
    care: [
      ["toiletries", true],
      ["medicine", words.forDays(length + 2)],
      ["sun", isSunny],
      ["repellent", lowC >= 20 && (oftenWet || wetDays > 0)],
      ["lipBalm", lowC < 0],
      ["dietCard", abroad.length > 0 && formatList((request.diet ?? []).map(wishWords[language].tag), language)],
    ],
    children: [
      ["snacks", children > 0],
      ["spareClothes", children > 0, children],
      ["childMedicine", children > 0],
      ["pushchair", under(4) > 0],
      ["nappies", under(3) > 0, under(3) * NAPPIES_A_DAY * worn],
    ],
  };
  const items = PackingGroup.options.flatMap((group) =>
    rules[group]
      .filter(([, needed]) => needed)
      .map(([id, needed, quantity = 1]) => ({
        id,
        group,
        name: words.things[id],
        quantity: quantity > 1 ? quantity : undefined,
        reason: typeof needed === "string" ? needed : undefined,
      })),
  );
  return {
    where: routeOf(stints, call),
    days: length,
    degrees: guessed.length > 0 ? undefined : { lowC, highC },
    items,
  };
}
