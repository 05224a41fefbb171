import { DateTime } from "luxon";
import type { Detailed } from "../../actions/action.ts";
import type { Details } from "../../actions/details.ts";
import { continued } from "../../actions/details.ts";
import { peopleIn, routeIn } from "../../actions/tickets.ts";
import { dialogueOf } from "../../conversation/dialogue.ts";
import type { Turn } from "../../conversation/turn.ts";
import { without } from "../../fields.ts";
import type { TicketKind, TicketSearch } from "../../specialists/tickets.ts";
import { partySize } from "../../trip/request.ts";
import type { Trip } from "../../trip/trip.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import { homeCity } from "../personal/memory.ts";
import { currentTrip } from "../trips/store.ts";
import { subjectOf } from "../trips/subject.ts";
import { latestList } from "./lists.ts";

/** The trip's own journey that the question must be about, if the question leaves something out. */
function legOf(trip: Trip, from: string | undefined, to: string | undefined, home: string | undefined) {
  const { origin = home, startDate, endDate } = trip.plan.request;
  const stops = [{ city: origin, date: startDate }, ...trip.plan.days, { city: origin, date: endDate }];
  const legs = stops.slice(1).map(({ city, date }, at) => ({ from: stops[at]?.city, to: city, date }));
  return legs.find((leg) => leg.from !== leg.to && (!from || !leg.from || leg.from === from) && (!to || leg.to === to));
}

/** "And first class?" names no city, and is about the list that the user has just seen. */
export async function withLastRoute(turn: Turn, kind: TicketKind, details: Details): Promise<Details> {
  const list = details.origin || details.destinations ? undefined : await latestList(turn, kind);
  if (!list?.search.to || list.owner !== turn.user.id) return details;
  const { from: origin, to, date: startDate } = list.search;
  const { city = to } = await dialogueOf(turn);
  return city === to
    ? continued({ ...list.details, origin, destinations: [to], startDate }, without(details, "asks"))
    : details;
}

function monthOf(month: number, now: Date) {
  const year = now.getUTCFullYear() + (month <= now.getUTCMonth() ? 1 : 0);
  const first = DateTime.utc(year, month);
  return { date: first.toFormat("yyyy-MM-dd"), untilDate: first.endOf("month").toFormat("yyyy-MM-dd") };
}

/** Fills what was left out from the current trip and the home city. Undefined means that the user was asked. */
export async function searchOf(
  turn: Turn,
  kind: TicketKind,
  action: Detailed,
  gazetteer: Gazetteer,
): Promise<TicketSearch | undefined> {
  const { details } = action;
  const { seatClass, highSpeed, timeOfDay, artist } = details;
  const wishes = { kind, seatClass, highSpeed, timeOfDay, people: peopleIn(details) };
  if (kind === "concert") {
    const subject = await subjectOf(turn, action, gazetteer);
    if (!subject) return undefined;
    const dates = subject.month
      ? monthOf(subject.month, turn.now)
      : { date: subject.startDate, untilDate: subject.endDate };
    const people = wishes.people ?? (subject.trip && partySize(subject.trip.plan.request));
    return { ...wishes, ...dates, people, artist, to: subject.city };
  }

  const { from, to } = routeIn(details);
  const [trip, home] = await Promise.all([currentTrip(turn), homeCity(turn)]);
  const leg = trip && legOf(trip, from, to, home);
  const date = details.startDate ?? (details.month ? undefined : leg?.date);
  return {
    ...wishes,
    from: from ?? leg?.from ?? home,
    to: to ?? leg?.to,
    date,
    returnDate: details.returnDate ?? (details.endDate === details.startDate ? undefined : details.endDate),
    people: wishes.people ?? (trip && leg && leg.date === date ? partySize(trip.plan.request) : undefined),
  };
}
