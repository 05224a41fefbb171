import { z } from "zod";
import { Details } from "../../actions/details.ts";
import { withFacts } from "../../actions/fact.ts";
import type { Line } from "../../chat/card.ts";
import { pose } from "../../conversation/questions.ts";
import { type Turn, task } from "../../conversation/turn.ts";
import { without } from "../../fields.ts";
import { City } from "../../trip/city.ts";
import { type Language, nameIn } from "../../trip/language.ts";
import { amountOf, money, Rates } from "../../trip/money.ts";
import { addDays } from "../../trip/time.ts";
import { degreesIn, formatDistance, formatList, formatMoney, formatMonth } from "../../wording/format.ts";
import { wishWords } from "../../wording/wishes.ts";
import { homeCity } from "../personal/memory.ts";
import { recall } from "../personal/recall.ts";
import { type Settings, settingsOf } from "../personal/settings.ts";
import { todayFor } from "../trips/subject.ts";
import type { PlanningContext } from "./context.ts";
import { rankCities, type Suggestion } from "./rank-cities.ts";
import { destinationWords } from "./wording.ts";

/** About when a trip with no dates would be. */
const USUAL_NOTICE_DAYS = 17;
/** Prices can be compared only in one currency. */
const USUAL_CURRENCY = { en: "USD", zh: "CNY" };

function reasons(suggestion: Suggestion, at: number, language: Language, units: Settings["units"]): Line[] {
  const { city, highC, rainDays, suits, km, daily, misses } = suggestion;
  const words = destinationWords[language];
  const degrees = (celsius: number) => `${degreesIn(celsius, units)}${units === "metric" ? "°C" : "°F"}`;
  const rough = daily && money(Number(amountOf(daily).toPrecision(2)), daily.currency);
  const facts = [
    highC !== undefined && words.weather(degrees(highC), Math.round(rainDays ?? 0)),
    suits.length > 0 && words.goodFor(formatList(suits.map(wishWords[language].tag), language)),
    rough && words.aDay(formatMoney(rough, language)),
    km !== undefined && words.away(formatDistance(Number(km.toPrecision(2)), language, units)),
    ...misses.map((miss) => words.misses[miss]),
  ];
  const pitch = city.pitch?.[language];
  return [
    [{ bold: `${at + 1}. ${nameIn(city, language)}` }, pitch ? ` · ${pitch}` : ""],
    facts.filter(Boolean).join(" · "),
    "",
  ];
}

/** "Somewhere warm in March". Prices and rates may have to be fetched, so it is a task. */
export function createSuggestTask(context: PlanningContext) {
  return task({
    name: "suggest",
    input: Details,
    output: z.object({ cities: z.array(City), rates: Rates }),
    async run(_, { signal }) {
      const { sources } = context;
      const cities = await Promise.all(sources.atlasCities().map(({ name }) => sources.city(name, signal)));
      return {
        cities: cities.flatMap((city) => (city ? [without(city, "dishes", "customs", "dayTrips")] : [])),
        rates: (await sources.rates(signal)).value,
      };
    },
    async done(turn: Turn, { cities, rates }, asked) {
      const { language } = turn;
      const words = destinationWords[language];
      const settings = await settingsOf(turn);
      const details = { ...asked, ...withFacts(asked, await recall(turn, asked, context.gazetteer)) };
      const home = details.origin ?? (await homeCity(turn));
      const origin = home ? context.gazetteer.find(home) : undefined;
      const usual = addDays(await todayFor(turn, context.gazetteer), USUAL_NOTICE_DAYS);
      const month = details.month ?? Number((details.startDate ?? usual).slice(5, 7));
      const currency =
        details.budget?.currency ??
        details.currency ??
        settings.currency ??
        origin?.currency ??
        USUAL_CURRENCY[language];
      const open = cities.filter(({ name }) => !details.seeking?.not?.includes(name));
      const found = rankCities(open, { details, month, origin, rates, currency });

      // The ideas were priced in this currency, so the plan must be too.
      const budget = asked.budget && { ...asked.budget, currency };
      const rest = without({ ...asked, budget }, "region", "asks", "choices");
      const lines = found.flatMap((suggestion, at) => reasons(suggestion, at, language, settings.units));
      const answers = found.map(({ city }) => ({
        label: words.plan(nameIn(city, language)),
        says: { destinations: [city.name] },
      }));
      await pose(
        turn,
        { type: "plan", details: rest },
        {
          about: "destination",
          title: words.ideasFor(formatMonth(month, language)),
          lines: [...lines, [{ italic: origin ? words.basis : `${words.basis} ${words.sayWhereFrom}` }]],
          answers,
          standing: true,
        },
      );
    },
  });
}
