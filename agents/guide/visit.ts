import { DateTime } from "luxon";
import { shorten } from "../../src/chat/lines.ts";
import type { Mcp } from "../../src/sources/mcp/client.ts";
import type { Outside } from "../../src/sources/outside.ts";
import type { Cache } from "../../src/sources/shared-state.ts";
import type { Sources } from "../../src/sources/sources.ts";
import type { Call } from "../../src/specialists/contract.ts";
import type { GuideQuestion, NoData } from "../../src/specialists/guide.ts";
import type { City } from "../../src/trip/city.ts";
import type { Credit } from "../../src/trip/facts.ts";
import { nameIn } from "../../src/trip/language.ts";
import type { Day, Plan } from "../../src/trip/plan.ts";
import { type SettledRequest, TRIP_LIMITS } from "../../src/trip/request.ts";
import { addDays, daysBetween } from "../../src/trip/time.ts";
import { guideWords } from "../../src/wording/guide.ts";
import type { Model } from "../model/model.ts";

export interface GuideTeam extends Outside {
  sources: Sources;
  mcp: Mcp;
  cache: Cache;
  model?: Model;
}

/** A question with its gaps filled, and what its answer has to own up to. */
export interface Visit {
  team: GuideTeam;
  call: Call;
  city: City;
  /** The city's name in the call's language. */
  where: string;
  today: string;
  dates: string[];
  /** The dates were given, and not assumed from a month or from today. */
  isDated: boolean;
  request: SettledRequest;
  plan?: Plan;
  /** The plan's days on those dates, in whichever city. `number` counts from 1. */
  days: (Day & { number: number })[];
  caveats: Set<string>;
  credits: Credit[];
}

const USUAL_DAYS = 4;
const QUOTE_LENGTH = 40;

export const noData = (message: string): NoData => ({ status: "no_data", message });

/** The middle of the month stands for it, in the year in which it next comes. */
function startIn(month: number, today: string): string {
  const thisMonth = Number(today.slice(5, 7));
  if (month === thisMonth) return today;
  return `${Number(today.slice(0, 4)) + Number(month < thisMonth)}-${String(month).padStart(2, "0")}-13`;
}

export async function visitOf(team: GuideTeam, question: GuideQuestion, call: Call): Promise<Visit | NoData> {
  const words = guideWords[call.language];
  const city = await team.sources.city(question.city, call.signal);
  if (!city) return noData(words.unknownCity(shorten(question.city, QUOTE_LENGTH)));
  const plan = question.plan?.days.some((day) => day.city === city.name) ? question.plan : undefined;
  const today = DateTime.fromJSDate(team.clock(), { zone: city.timezone }).toFormat("yyyy-MM-dd");

  const given = question.startDate ?? plan?.request.startDate;
  const startDate = given ?? (question.month ? startIn(question.month, today) : today);
  const endDate = question.endDate ?? (question.days ? undefined : plan?.request.endDate);
  const length = endDate ? daysBetween(startDate, endDate) + 1 : (question.days ?? USUAL_DAYS);
  if (length < 1) return noData(words.endsBeforeStart);
  const dates = Array.from({ length: Math.min(length, TRIP_LIMITS.days) }, (_, at) => addDays(startDate, at));
  const request = {
    ...{ destinations: [city.name], startDate, endDate: dates.at(-1) ?? startDate, days: dates.length },
    ...{ adults: 1, currency: city.currency },
    ...plan?.request,
    ...question.traveller,
  };
  // "With the kids" says nothing of how many there are.
  if (request.tripType === "family" && !request.children) request.interests = [...(request.interests ?? []), "kids"];
  return {
    team,
    call,
    city,
    where: nameIn(city, call.language),
    today,
    dates,
    isDated: given !== undefined,
    request,
    plan,
    days: (plan?.days ?? []).flatMap((day, at) => (dates.includes(day.date) ? [{ ...day, number: at + 1 }] : [])),
    caveats: new Set(length > dates.length ? [words.firstDaysOnly(dates.length)] : []),
    credits: [],
  };
}

export const daysHere = ({ days, city }: Visit): Visit["days"] => days.filter((day) => day.city === city.name);

/** Each city of the visit with its dates. */
export async function stintsOf({ team, call, city, dates, days }: Visit): Promise<{ city: City; dates: string[] }[]> {
  const cityOn = (date: string) => days.find((day) => day.date === date)?.city ?? city.name;
  const stints = [...new Set(dates.map(cityOn))].map(async (name) => {
    const found = name === city.name ? city : await team.sources.city(name, call.signal);
    return found ? [{ city: found, dates: dates.filter((date) => cityOn(date) === name) }] : [];
  });
  return (await Promise.all(stints)).flat();
}

export const routeOf = (stints: { city: City }[], { language }: Call): string =>
  stints.map(({ city }) => nameIn(city, language)).join(" → ");
