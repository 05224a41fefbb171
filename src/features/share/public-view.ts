import { without } from "../../fields.ts";
import type { Item } from "../../trip/plan.ts";
import { Diet, SettledRequest } from "../../trip/request.ts";
import type { Trip } from "../../trip/trip.ts";

/** Where, when and how many. A key that is not listed here never reaches a link. */
const PublicRequest = SettledRequest.pick({
  origin: true,
  destinations: true,
  startDate: true,
  endDate: true,
  days: true,
  adults: true,
  children: true,
  currency: true,
  stay: true,
  pins: true,
}).transform(({ stay, ...request }) => ({ ...request, ...(stay && { stay: { rooms: stay.rooms, beds: stay.beds } }) }));

const NEED_TAGS: string[] = [...Diet.options, "wheelchair"];

/** The same label on every stop would spell out a need. */
const unlabelled = (item: Item): Item =>
  "place" in item && item.place
    ? { ...item, place: { ...item.place, tags: item.place.tags.filter((tag) => !NEED_TAGS.includes(tag)) } }
    : item;

/** A trip as anyone with its link may see it: the plan, without the needs, tastes, budget and words behind it. */
export function publicView({ id, version, language, story, plan, cities, plannedOn, gaps, credits }: Trip): Trip {
  const request = PublicRequest.parse(plan.request);
  const days = plan.days.map((day) => ({ ...day, items: day.items.map(unlabelled) }));
  const omitted = plan.omitted.filter(
    ({ owner, taste, reason }) => !owner && !taste && ["closed", "too-far", "no-time"].includes(reason),
  );
  return {
    ...{ id, version, language, story, cities, plannedOn, gaps, credits },
    plan: { ...without(plan, "suited"), request, days, omitted },
    asked: request,
    owner: "",
    assumed: [],
    unmatched: [],
  };
}
