import type { Place } from "../trip/place.ts";
import { leansTo } from "../trip/request.ts";
import type { Window } from "../trip/time.ts";
import { isIcon, usualMinutes } from "./appeal.ts";
import { askedStarts } from "./asked-hours.ts";
import { clamp, DAY, HOUR, upToFive } from "./clock.ts";
import type { Context } from "./context.ts";
import type { Frame, Sojourn } from "./frames.ts";
import { dayTripOf } from "./moves.ts";
import { goodHours, hoursOf, mealWindow, startsIn, within } from "./opening.ts";
import { ownHours } from "./party.ts";
import { favouritesIn } from "./tastes.ts";
import { matches } from "./wishes.ts";

const LEEWAY = HOUR / 2;
/** After a shorter evening out there is still time to dine. */
const SHOW_MINUTES = 100;
/** From the first sitting to the door of a show. */
const DINNER_MINUTES = 2.25 * HOUR;

/** The day with the least change to its hours that holds the whole visit, or undefined where none does. */
function holding({ request, brief }: Context, { town, move }: Sojourn, frame: Frame, place: Place): Frame | undefined {
  const trip = dayTripOf(place, town.city)?.id;
  if (trip && trip !== frame.dayTrip) return undefined;
  const between = (from?: Place, to?: Place) => (from && to ? upToFive(move(from, to)?.minutes ?? DAY) : 0);
  const [there, back, minutes] = [between(frame.from, place), between(place, frame.to), upToFive(usualMinutes(place))];
  const own = ownHours(request, frame.day);
  const soonest = trip === frame.dayTrip ? 0 : 18 * HOUR;
  const bounds: Window = [
    Math.max(soonest, (own.startAt ? frame.startAt : frame.earliest) + there),
    own.endBy ? Math.min(frame.sightsEndBy, frame.backBy - back) : frame.latest - back,
  ];
  const asked = askedStarts(brief, { place, minutes, date: frame.date, light: frame.light });
  const good: Window = asked ? [asked[0], asked[1] + minutes] : goodHours(place, town, frame);
  const open = within(within(hoursOf(place, town, frame), good), bounds);
  const usual: Window = [frame.startAt + there, Math.min(frame.sightsEndBy, frame.backBy - back)];
  const afterDinner = mealWindow(town.city, "dinner")[0] + DINNER_MINUTES;
  const starts = startsIn(open, minutes).map(
    ([first, last]): Window => [first >= 17 * HOUR ? clamp(afterDinner, first, last) : first, last],
  );
  const curtain = place.tags.includes("evening") && minutes >= SHOW_MINUTES ? starts.at(-1)?.[1] : undefined;
  const dinesFirst = curtain !== undefined && curtain >= 18.5 * HOUR && curtain < afterDinner;
  const day = dinesFirst ? { ...frame, earlyDinner: Math.max(17 * HOUR, upToFive(curtain) - DINNER_MINUTES) } : frame;
  if (within(starts, [usual[0], usual[1] - minutes]).length > 0) return day;
  const [stretched] = starts
    .map(([first, last]) => {
      if (last < usual[0]) return { ...frame, startAt: 5 * Math.floor(Math.max(first, last - LEEWAY) / 5) - there };
      const ends = Math.min(last, Math.max(first + LEEWAY, usual[0])) + minutes;
      return { ...day, sightsEndBy: Math.max(frame.sightsEndBy, ends), backBy: Math.max(frame.backBy, ends + back) };
    })
    .sort((a, b) => a.backBy - a.startAt - (b.backBy - b.startAt));
  return stretched;
}

/**
 * A sight that is asked for or an icon, and open only late or very early, stretches one day as far as the traveller's own hours
 * allow. When the wishes crowd each other out, it stretches every day, and the search chooses.
 */
export function withOddHours(context: Context, sojourn: Sojourn, usual: Frame[]): Frame[] {
  const { town } = sojourn;
  let frames = usual;
  const { party, brief } = context;
  const isGreatNight = (place: Place) => isIcon(place) && place.tags.includes("evening") && !place.dayTrip;
  const nights =
    party.gentle || party.hasYoungChildren || leansTo(brief.request, "early-nights")
      ? []
      : town.sights.filter(isGreatNight);
  const favourites = party.hasSmallChildren ? [] : [...new Set([...favouritesIn(town, brief), ...nights])];
  const wished = town.includes.map((wish) => town.sights.filter((place) => matches(wish, place)));
  for (const places of [...wished, ...favourites.map((place) => [place])]) {
    const fitsAsItIs = (place: Place) =>
      usual.some((frame) => !frame.isBroken && holding(context, sojourn, frame, place) === frame);
    if (!context.isPressed && places.some(fitsAsItIs)) continue;
    const options = places.slice(0, 3).flatMap((place) =>
      frames.flatMap((frame, at) => {
        const held = holding(context, sojourn, frame, place);
        if (!held) return [];
        const wasThere = context.habit.stops[frame.day]?.some((stop) => stop.place?.id === place.id);
        const drawbacks = [
          !wasThere,
          held !== frame,
          frame !== usual[at],
          frame.isJetLagged,
          frame.dayTrip !== undefined,
          frame.isBroken,
          // The last night has no bed, and one before an early start is too short.
          (frames[at + 1]?.startAt ?? 0) < 8 * HOUR,
        ];
        return [{ at, held, unease: drawbacks.reduce((sum, drawback) => 2 * sum + Number(drawback), 0) }];
      }),
    );
    const chosen = options.sort((a, b) => a.unease - b.unease).slice(0, context.isPressed ? undefined : 1);
    frames = frames.map((frame, at) => chosen.find((option) => option.at === at)?.held ?? frame);
  }
  return frames;
}
