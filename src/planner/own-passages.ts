import { distanceKm } from "../trip/geo.ts";
import type { IntercityMode } from "../trip/journey.ts";
import { costFor } from "../trip/pins.ts";
import type { Place } from "../trip/place.ts";
import type { SettledRequest } from "../trip/request.ts";
import { type Edge, type EdgePin, edgePin, isStationCalled, modeAt, stationNamedFor } from "../trip/stations.ts";
import { daysBetween, minutesOf } from "../trip/time.ts";
import { DAY, HOUR } from "./clock.ts";
import type { Context } from "./context.ts";
import { stationFor, type Terminus } from "./estimates.ts";
import { type End, margins, type Passage, pinMarks } from "./passages.ts";
import { centreOf } from "./town.ts";
import { waysBetween } from "./usual-ways.ts";

/** When the traveller arrives or leaves by their own arrangement. With no `pin` the hour is assumed. */
interface Arrangement {
  day: number;
  minutes: number;
  pin?: EdgePin;
}

/** An airport further than this is another town's, and most visitors come by train. */
const OWN_AIRPORT_KM = 55;
/** What a flight takes beyond its time in the air. */
const AIRPORT_MINUTES = 3 * HOUR;

/** An hour that agrees with what was said of that day, such as "flying home in the morning". */
function likelyHour({ dayRules = [] }: SettledRequest, type: Edge, day: number): number {
  const { startAt, endBy, mostSights } = dayRules.findLast((rule) => rule.day === day + 1) ?? {};
  if (type === "arrival") return mostSights === 0 ? 22 * HOUR : startAt ? minutesOf(startAt) - 2 * HOUR : 10 * HOUR;
  return mostSights === 0 ? 11 * HOUR : endBy ? Math.min(minutesOf(endBy) + 3.5 * HOUR, DAY - HOUR / 2) : 19 * HOUR;
}

export function ownArrangement({ request, brief, isPressed }: Context, type: Edge): Arrangement | undefined {
  const pin = edgePin(request, type);
  const day = pin?.date ? daysBetween(request.startDate, pin.date) : type === "arrival" ? 0 : request.days - 1;
  if (pin) return { day, minutes: minutesOf(pin.time), pin };
  // From a known home the journey itself is planned. And an assumed hour is never why a wish fails.
  if (brief.origin || isPressed || !stationNamedFor(request, type)) return undefined;
  return { day, minutes: Math.max(0, likelyHour(request, type, day)) };
}

function namedStation(request: SettledRequest, type: Edge, { stations }: Terminus): Place | undefined {
  const pin = edgePin(request, type);
  const namesakes = stations.filter((station) => isStationCalled(station, stationNamedFor(request, type)));
  const fitting = namesakes.find(({ tags }) => tags.includes(pin?.mode ?? "train"));
  return fitting ?? (pin?.mode && !pin.station ? undefined : namesakes[0]);
}

/** How people come and go who have not said how. In doubt they fly, which needs the most time. */
function likelyMode(context: Context, type: Edge, end: End): IntercityMode | undefined {
  const { request, brief } = context;
  const otherEnd = type === "arrival" ? "departure" : "arrival";
  const named = namedStation(request, otherEnd, end);
  const otherWay = edgePin(request, otherEnd)?.mode ?? (named && modeAt(named));
  const has = (mode: IntercityMode) => end.stations.some(({ tags }) => tags.includes(mode));
  if (otherWay && (otherWay === "car" || has(otherWay))) return otherWay;
  if (request.intercity?.length === 1 && request.destinations.length === 1) return request.intercity[0];
  if (brief.origin && brief.origin.city.name !== end.city.name) {
    const doorToDoor = ({ mode, minutes }: { mode: IntercityMode; minutes: number }) =>
      minutes + (mode === "flight" ? AIRPORT_MINUTES : 0);
    const [quickest] = waysBetween(context, brief.origin, end).sort((a, b) => doorToDoor(a) - doorToDoor(b));
    if (quickest) return quickest.mode;
  }
  const fliesIn = has("flight") && distanceKm(stationFor(end, "flight"), end.city) <= OWN_AIRPORT_KM;
  if (has("train") && (!fliesIn || request.days === 1)) return "train";
  return has("flight") ? "flight" : undefined;
}

/** The traveller's own arrival in the first town or departure from the last. */
export function ownPassage(context: Context, type: Edge, end: End): Passage | undefined {
  const { request, brief, party } = context;
  const arrangement = ownArrangement(context, type);
  const named = namedStation(request, type, end);
  if (!arrangement || !(arrangement.pin ?? named)) return undefined;
  const { day, minutes, pin } = arrangement;
  const at = end.clock.midnight(day) + minutes;
  const isElsewhere = pin?.at !== undefined;
  const likely = pin?.mode ?? (named ? modeAt(named) : isElsewhere ? undefined : likelyMode(context, type, end));
  const mode = likely ?? "train";
  const centre = centreOf(end.city, "station");
  const own = pin?.at && {
    ...centre,
    ...pin.at,
    id: `own-${type}`,
    name: pin.station ?? centre.name,
    names: undefined,
    tags: [mode],
  };
  const station = own ?? named ?? (likely ? stationFor(end, likely) : centre);
  const time = end.clock.iso(at);
  return {
    day,
    mode,
    from: station,
    to: station,
    start: at,
    end: at,
    ...margins(mode, station, station, [brief.origin?.city.country, end.city.country]),
    // With no price given there is nothing to count: the journey itself is not part of the plan.
    item: {
      type: "free",
      purpose: type,
      place: station,
      start: time,
      end: time,
      cost: (pin && costFor(pin, party.people)) ?? { minor: 0, currency: end.city.currency },
      ...(pin && pinMarks(pin)),
    },
  };
}

/** A town as an end of the journey from home or back, where one of its airports or stations was named for that. */
export function throughNamedStation(request: SettledRequest, type: Edge, end: End): End {
  const named = namedStation(request, type, end);
  if (!named) return end;
  return { ...end, stations: end.stations.filter((each) => each === named || modeAt(each) !== modeAt(named)) };
}
