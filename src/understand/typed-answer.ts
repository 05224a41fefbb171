import type { Action } from "../actions/action.ts";
import { filled } from "../actions/action.ts";
import type { Details } from "../actions/details.ts";
import { namesAPlace, requestIn, saysSomething } from "../actions/details.ts";
import type { OpenQuestion } from "../actions/question.ts";
import { without } from "../fields.ts";
import { NO_MUSIC } from "../specialists/events.ts";
import { nameKey } from "../world/fold.ts";
import { AGREES, DECLINES } from "./consent.ts";
import { isAboutStops, isAQuestion, statesWishes } from "./fragments.ts";
import type { Reading } from "./reading.ts";
import { detailsOf } from "./reading.ts";
import { refineSearch } from "./refine-search.ts";
import { eventDetailsIn, requestsOf } from "./requests.ts";
import { substance } from "./rules/unread.ts";
import type { Situation } from "./situation.ts";
import { currencyNamed, readCount, readDate } from "./values.ts";

/** Short enough to be a town that only a geocoder knows. */
const COULD_BE_A_NAME =
  /^(?!(?:i|we|is|it|no|not|what|how|why|can|do|make|add|drop|show|undo|hm+|ok(?:ay)?|lol|(?:ha)+h?)\b)(?!.*[我你吗呢吧不了哈嗯好])[\p{L}'.-]{2,20}(?:,? [\p{L}'.-]{2,20}){0,2}$/u;
const NO_OPINION =
  /^(?:anywhere|any|whatever|idk|dunno|not sure|no idea|(?:i )?don'?t (?:know|mind|care)|surprise me|skip|随便|都行|都可以|不知道|没想好|跳过)$/i;
const LONGEST_MUSIC = 60;

const isEverydayWord = (word: string) => /^[a-z]{3,}$/.test(word) && substance(word) === 0;
const couldBeAName = (typed: string) =>
  COULD_BE_A_NAME.test(typed) && !AGREES.test(typed) && !typed.split(/,? /).some(isEverydayWord);

const citiesOffered = ({ answers }: OpenQuestion) =>
  answers.flatMap(({ destinations, origin }) => destinations?.at(-1) ?? origin ?? []);

function cityAnswer(text: string, details: Details, question: OpenQuestion, before: Details): Details | undefined {
  const route = /^\d$/.test(text) ? question.answers[Number(text) - 1] : undefined;
  if (route?.cityDays) return route;
  const names = citiesOffered(question);
  const typed = (/^\d$/.test(text) && names[Number(text) - 1]) || text;
  const listed = names.filter((name) => [name, ...name.split(", ")].some((part) => nameKey(part) === nameKey(typed)));
  const meant = listed.length === 1 ? listed : undefined;
  const unknown = !saysSomething(details) && couldBeAName(typed) ? [typed] : undefined;
  const rest = meant || unknown ? {} : details;
  const cities = meant ?? details.destinations ?? unknown;
  if (question.about === "destination")
    return cities ? { ...rest, destinations: [...new Set([...(before.destinations ?? []), ...cities])] } : rest;
  if (details.origin) return details;
  if (!meant && details.choices && details.asks === "destination") return { asks: "origin", choices: details.choices };
  return cities && { ...without(rest, "destinations"), origin: cities[0] };
}

/** What a typed answer says, where a bare "4" or "Lyon" takes its meaning from the question. */
function answerIn(text: string, details: Details, question: OpenQuestion, situation: Situation): Details | undefined {
  const {
    about,
    actions: [asking],
  } = question;
  const before = asking && "details" in asking ? asking.details : {};
  const refined = before.seeking && refineSearch(situation.gazetteer, text, citiesOffered(question), before);
  if (refined) return { ...without(details, "destinations", "exclude", "unread"), ...refined };
  if (about === "guests" || about === "music") {
    const said = eventDetailsIn(text, situation);
    if (saysSomething(said)) return said;
    if (about === "guests")
      return /^\d{1,9}$/.test(text)
        ? { guests: Number(text) }
        : readCount(text)
          ? { guests: readCount(text) }
          : undefined;
    return DECLINES.test(text)
      ? { music: NO_MUSIC }
      : text.length <= LONGEST_MUSIC && !isAQuestion(text)
        ? { music: text }
        : undefined;
  }
  if (NO_OPINION.test(text))
    return about === "destination" ? { seeking: {} } : asking?.type === "plan" && asking.steps ? {} : undefined;
  if (about === "destination" || about === "origin") {
    const said = cityAnswer(text, details, question, before);
    return said && (saysSomething(said) || said.choices) ? said : undefined;
  }
  if (about === "currency") return currencyNamed(text) ? { currency: currencyNamed(text) } : undefined;
  if (saysSomething(details) && !details.ordinal) return details;
  if (about === "startDate")
    return readDate(text, situation.today) ? { startDate: readDate(text, situation.today) } : undefined;
  if (about === "interests") return { freeWishes: [text.slice(0, 200)] };
  return readCount(text) ? { [about]: readCount(text) } : undefined;
}

/** The Actions that waited for an answer, filled in, if the message is that answer. */
export function typedAnswer(text: string, reading: Reading, situation: Situation): Action[] | undefined {
  const { question, trip } = situation;
  const [asking] = question?.actions ?? [];
  if (!question || !asking || reading.intents.some((intent) => ["greeting", "thanks", "help"].includes(intent)))
    return undefined;
  const kind = (action: Action) => (action.type === "edit" ? "plan" : action.type === "book" ? "tickets" : action.type);
  const requests = reading.implied ? [] : requestsOf(text, situation, reading);
  if (requests.some((request) => !question.actions.some((waiting) => kind(waiting) === kind(request))))
    return undefined;

  const details = detailsOf(reading);
  const before = "details" in asking ? asking.details : {};
  const wishes = Object.keys(requestIn(details)).length;
  const isRelative = wishes > 0 && !namesAPlace(details) && !statesWishes(text, details);
  const isOfTrip = isAboutStops(details) || (isRelative && question.about === "destination" && !before.seeking);
  if (isOfTrip && trip && !before.destinations) return undefined;
  // With a city and more of its own, it is a new request.
  if (details.destinations && question.about !== "destination" && wishes > 1 && !details.origin) return undefined;

  const said = answerIn(text.trim(), details, question, situation);
  return said && question.actions.map((action) => filled(action, said.choices ? said : without(said, "asks")));
}
