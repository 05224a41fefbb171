import { currencyNamed } from "../features/personal/settings.ts";
import { changeByReading } from "../features/planning/change.ts";
import { refineSearch } from "../features/planning/refine-search.ts";
import { walkOn } from "../features/planning/walkthrough.ts";
import { currentEntry, pressedTrip } from "../features/trips/store.ts";
import type { Reading } from "../understand/reading.ts";
import { substance } from "../understand/rules/unread.ts";
import { readCount, readDate } from "../understand/values.ts";
import { nameKey } from "../world/fold.ts";
import { continued, requestIn, saysSomething, without } from "./continue-reading.ts";
import type { Desk } from "./desk.ts";
import { dispatch, errandsIn } from "./dispatch.ts";
import type { Feature, Message } from "./feature.ts";
import { isAboutStops, namesAPlace, statesWishes } from "./fragments.ts";
import { Asked, Pending, QUESTION } from "./questions.ts";
import { readMessage } from "./read-message.ts";
import { isAcknowledgement } from "./spoken-commands.ts";
import type { Turn } from "./turn.ts";

/** Short enough to be a town that only a geocoder knows. */
const COULD_BE_A_NAME =
  /^(?!(?:i|we|is|it|no|not|what|how|why|can|do|make|add|drop|show|undo|hm+)\b)(?!.*[我你吗呢吧不了])[\p{L}'.-]{2,20}(?:,? [\p{L}'.-]{2,20}){0,2}$/u;
const NO_OPINION =
  /^(?:anywhere|any|whatever|idk|dunno|not sure|no idea|(?:i )?don'?t (?:know|mind|care)|surprise me|skip|随便|都行|都可以|不知道|没想好|跳过)$/i;

const isEverydayWord = (word: string) => /^[a-z]{3,}$/.test(word) && substance(word) === 0;
const couldBeAName = (typed: string) =>
  COULD_BE_A_NAME.test(typed) && !isAcknowledgement(typed) && !typed.split(/,? /).some(isEverydayWord);

function cityAnswer({ text, reading }: Message, { key, names, reading: before }: Asked): Partial<Reading> | undefined {
  const typed = (/^\s*\d\s*$/.test(text) && names[Number(text) - 1]) || text.trim();
  const listed = names.filter((name) => [name, ...name.split(", ")].some((part) => nameKey(part) === nameKey(typed)));
  const meant = listed.length === 1 ? listed : undefined;
  const unknown = !saysSomething(reading) && couldBeAName(typed) ? [typed] : undefined;
  const rest = meant || unknown ? {} : reading;
  const cities = meant ?? reading.destinations ?? unknown;
  if (key === "destination") {
    return cities ? { ...rest, destinations: [...new Set([...(before.destinations ?? []), ...cities])] } : rest;
  }
  if (reading.origin) return reading;
  if (!meant && reading.choices && reading.asks === "destination") return { asks: "origin", choices: reading.choices };
  return cities && { ...without(rest as Reading, "destinations"), origin: cities[0] };
}

/** What a typed answer says, where a bare "4" or "Lyon" takes its meaning from the question. */
function answerIn(desk: Desk, message: Message, asked: Asked): Partial<Reading> | undefined {
  const { text, reading, today } = message;
  const { key } = asked;
  const refined = asked.reading.seeking && refineSearch(desk, text, asked.names, asked.reading);
  if (refined) return { ...without(reading, "destinations", "exclude", "unread"), ...refined };
  if (NO_OPINION.test(text.trim())) return key === "destination" ? { seeking: {} } : asked.steps && {};
  if (key === "destination" || key === "origin") return cityAnswer(message, asked);
  if (key === "currency") {
    const currency = currencyNamed(text);
    return currency ? { currency } : undefined;
  }
  if (saysSomething(reading) && !reading.ordinal) return reading;
  if (key === "startDate") {
    const startDate = readDate(text, today);
    return startDate ? { startDate } : undefined;
  }
  if (key === "interests") return { freeWishes: [text.slice(0, 200)] };
  const count = readCount(text);
  return count ? { [key]: count } : undefined;
}

/** Carries a request on once its question has been answered, by button or by typing. */
export function createAnswers(desk: Desk): Feature {
  async function resume(turn: Turn, pending: Pending): Promise<void> {
    if (pending.tripId) {
      const trip = await pressedTrip(turn, pending.tripId);
      return trip && changeByReading(desk, turn, trip, pending.reading);
    }
    if (!(await walkOn(desk, turn, pending))) await dispatch(desk, turn, pending.reading);
  }

  return {
    choices: { [QUESTION]: (turn, value) => resume(turn, Pending.parse(JSON.parse(value))) },
    answers: {
      async [QUESTION](turn, text, context) {
        const asked = Asked.parse(JSON.parse(context));
        const message = await readMessage(desk, turn, text);
        const { reading } = message;
        const errands = reading.implied ? [] : errandsIn(reading);
        if (errands.some((errand) => !asked.reading.intents.includes(errand))) return false;
        if (reading.intents.some((intent) => ["greeting", "thanks", "help"].includes(intent))) return false;
        const isRelative =
          Object.keys(requestIn(reading)).length > 0 && !namesAPlace(reading) && !statesWishes(message);
        const isOfTrip = isAboutStops(reading) || (isRelative && asked.key === "destination" && !asked.reading.seeking);
        if (isOfTrip && !asked.reading.destinations && (await currentEntry(turn))) return false;
        // With a city and more of its own, it is a new request.
        const elsewhere = reading.destinations && (asked.tripId || asked.key !== "destination");
        if (elsewhere && Object.keys(requestIn(reading)).length > 1 && !reading.origin) return false;

        const says = answerIn(desk, message, asked);
        if (!says || (says === reading && !saysSomething(reading))) return false;
        const { tripId, steps } = asked;
        const doubt = says.choices ? says : without(says, "asks");
        await resume(turn, { tripId, steps, reading: continued(asked.reading, doubt) });
        return true;
      },
    },
  };
}
