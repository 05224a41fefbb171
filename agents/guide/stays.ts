import { rankOf } from "../../src/planner/appeal.ts";
import { createMover } from "../../src/planner/moves.ts";
import type { Town } from "../../src/planner/town.ts";
import type { NoData } from "../../src/specialists/guide.ts";
import type { Stays } from "../../src/specialists/stays.ts";
import type { Place } from "../../src/trip/place.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { guideWords } from "../../src/wording/guide.ts";
import type { Findings } from "./specialist.ts";
import { townOf } from "./town.ts";
import { noData, type Visit } from "./visit.ts";

const CHOICES = 3;
const MOST_COMPARED = 200;
const MAIN_SIGHTS = 8;
/** A price or a travel time has to fall to this share to make a difference. */
const SAVING = 0.85;
/** A rank of 1 is worth this many minutes a day, and so is the party's own level of comfort. */
const MINUTES_OF_MERIT = 30;

/** The first and last stop of each day. With no plan, each main sight stands for a day. */
function outingsIn({ plan, city }: Visit, town: Town): [Place, Place][] {
  const planned = (plan?.days ?? []).flatMap((day): [Place, Place][] => {
    const stops = itemsOf([day], "visit", "meal").flatMap(({ place }) =>
      place && place.kind !== "stay" ? [place] : [],
    );
    const [first, last] = [stops[0], stops.at(-1)];
    return day.city === city.name && !itemsOf([day], "journey").length && first && last ? [[first, last]] : [];
  });
  const main = town.sights.filter(({ dayTrip }) => !dayTrip).slice(0, MAIN_SIGHTS);
  return planned.length > 0 ? planned : main.map((sight) => [sight, sight]);
}

export async function stays(visit: Visit): Promise<Findings<Stays> | NoData> {
  const { plan, city, request, call } = visit;
  const words = guideWords[call.language];
  const { town, context } = await townOf(visit);
  const { party, purse } = context;
  const nights = itemsOf(plan?.days.filter((day) => day.city === city.name) ?? [], "stay");
  const present = nights[0]?.place;
  const move = createMover(context, town);
  const outings = outingsIn(visit, town);

  function choiceOf(place: Place) {
    const legs = outings.flatMap(([first, last]) => [move(place, first), move(last, place)]);
    const minutes = legs.reduce((sum, leg) => sum + (leg?.minutes ?? Number.NaN), 0) / outings.length;
    const isRough = place.tags.includes("hostel") && (party.hasChildren || party.gentle || party.romantic);
    const merit = rankOf(place) + Number(place.tags.includes(party.level)) - Number(isRough);
    const minutesADay = Number.isNaN(minutes) ? undefined : Math.round(minutes);
    const score = MINUTES_OF_MERIT * merit - (minutesADay ?? 1000);
    return {
      place,
      minutesADay,
      score,
      price: purse.count(place.price),
      current: place.id === present?.id || undefined,
    };
  }

  const { maxPerPersonNight, beds } = request.stay ?? {};
  const cap = maxPerPersonNight
    ? (purse.minor(maxPerPersonNight) * party.people) / party.rooms
    : Number.POSITIVE_INFINITY;
  const others = town.stays
    .filter((place) => place.id !== present?.id && (purse.count(place.price) ?? 0) <= cap)
    .filter((place) => (place.beds ?? beds) === (beds ?? place.beds))
    .sort((a, b) => rankOf(b) - rankOf(a))
    .slice(0, MOST_COMPARED)
    .map(choiceOf)
    .sort((a, b) => b.score - a.score);
  const first = present ? choiceOf(present) : others[0];
  if (!first) return noData((town.facts.places.length > 0 ? words.noStays : words.noPlaces)(visit.where));
  const cheaper = others.find(({ price }) => price && first.price && price <= SAVING * first.price);
  const better = others.find(
    (other) =>
      other !== cheaper &&
      ((other.minutesADay ?? Number.NaN) <= SAVING * (first.minutesADay ?? 0) ||
        (first.price ?? Number.NaN) <= SAVING * (other.price ?? 0)),
  );
  const chosen = [...new Set([first, cheaper, better, ...others])]
    .filter((choice) => choice !== undefined)
    .slice(0, CHOICES);
  visit.caveats.add(words.stayPrices);
  return { choices: chosen, ...(nights.length > 0 && { nights: nights.length, rooms: party.rooms }) };
}
