import { DateTime } from "luxon";
import type { Action, ActionOf, DetailName } from "../../actions/action.ts";
import type { Details } from "../../actions/details.ts";
import type { Answer } from "../../conversation/questions.ts";
import { pose } from "../../conversation/questions.ts";
import type { Turn } from "../../conversation/turn.ts";
import { type Language, nameIn } from "../../trip/language.ts";
import type { Interest } from "../../trip/request.ts";
import { formatDate, formatMonth } from "../../wording/format.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { planningWords } from "../../wording/planning.ts";
import { todayFor } from "../trips/subject.ts";
import type { PlanningContext } from "./context.ts";
import { walkthroughWords } from "./wording.ts";

type Step = Exclude<DetailName, "guests" | "music">;

export const ALL_STEPS: Step[] = ["destination", "days", "startDate", "adults", "interests"];

const CITIES_SHOWN = 5;
const SATURDAY = 6;
const FAVOURITES = {
  en: ["Paris", "Rome", "Kyoto", "London", "New York"],
  zh: ["Beijing", "Shanghai", "Chengdu", "Xi'an", "Kyoto"],
};
const THEMES = {
  culture: ["history", "architecture"],
  art: ["art", "museums"],
  food: ["food"],
  outdoors: ["nature"],
} satisfies Record<string, Interest[]>;

function cityAnswers({ sources }: PlanningContext, language: Language): Answer[] {
  const place = (name: string) => FAVOURITES[language].indexOf(name) + 1 || CITIES_SHOWN + 1;
  const cities = sources.atlasCities().toSorted((a, b) => place(a.name) - place(b.name));
  return [
    ...cities
      .slice(0, CITIES_SHOWN)
      .map((city) => ({ label: nameIn(city, language), says: { destinations: [city.name] } })),
    { label: walkthroughWords[language].inspireMe, says: { seeking: {} }, final: true },
  ];
}

function dateAnswers(today: string, language: Language): Answer[] {
  const now = DateTime.fromISO(today);
  const saturdays = [0, 1].map((weeks) => now.plus({ weeks, days: (SATURDAY - now.weekday + 7) % 7 || 7 }));
  const starts = saturdays.map((day) => day.toFormat("yyyy-MM-dd"));
  const months = [1, 2, 3].map((ahead) => now.plus({ months: ahead }).month);
  return [
    ...starts.map((startDate) => ({ label: formatDate(startDate, language), says: { startDate } })),
    ...months.map((month) => ({ label: formatMonth(month, language), says: { month } })),
  ];
}

async function answersTo(key: Step, context: PlanningContext, turn: Turn): Promise<Answer[]> {
  const { language } = turn;
  const words = walkthroughWords[language];
  switch (key) {
    case "destination":
      return cityAnswers(context, language);
    case "days":
      return [2, 3, 4, 5, 7].map((days) => ({ label: itineraryWords[language].days(days), says: { days } }));
    case "startDate":
      return dateAnswers(await todayFor(turn, context.gazetteer), language);
    case "adults":
      return [
        ...[1, 2, 4].map((adults) => ({ label: words.party(adults, 0), says: { adults } })),
        ...[1, 2].map((children) => ({ label: words.party(2, children), says: { adults: 2, children } })),
      ];
    case "interests":
      return (Object.keys(THEMES) as (keyof typeof THEMES)[]).map((theme) => ({
        label: words.themes[theme],
        says: { interests: THEMES[theme] },
      }));
    case "currency":
      return ["USD", "EUR", "GBP", "CNY", "JPY"].map((currency) => ({ label: currency, says: { currency } }));
    default:
      return [];
  }
}

/** Asks for one thing, with likely answers as buttons. */
export async function askStep(context: PlanningContext, turn: Turn, action: Action, about: Step): Promise<void> {
  const words = walkthroughWords[turn.language];
  const answers = await answersTo(about, context, turn);
  if (action.type === "plan" && action.steps && about !== "destination")
    answers.push({ label: words.planNow, says: {}, final: true });
  const { whereTo, whereFrom } = planningWords[turn.language];
  const question = { ...words.questions, destination: whereTo, origin: whereFrom }[about];
  await pose(turn, action, { about, lines: [question, [{ italic: words.orType[about] }]], answers });
}

function isAnswered(key: Step, details: Details): boolean {
  if (key === "destination") return details.destinations !== undefined;
  if (key === "startDate") return (details.startDate ?? details.month) !== undefined;
  return details[key] !== undefined;
}

/** Asks the next question of a walk through the choices, and says whether there was one. */
export async function walkOn(
  context: PlanningContext,
  turn: Turn,
  { details, steps = [] }: ActionOf<"plan">,
): Promise<boolean> {
  if (details.region || details.seeking) return false;
  const [next, ...later] = ALL_STEPS.filter((step) => steps.includes(step) && !isAnswered(step, details));
  if (next) await askStep(context, turn, { type: "plan", details, steps: later }, next);
  return next !== undefined;
}
