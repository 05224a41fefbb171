import { isIcon } from "./appeal.ts";
import type { Candidate } from "./candidate.ts";
import { HOUR, upToFive } from "./clock.ts";
import type { Frame, Sojourn } from "./frames.ts";
import { isOutdoor } from "./opening.ts";
import { NAP_MINUTES } from "./party.ts";

const FARTHEST_BED_MINUTES = 40;
/** A nap in the pushchair, on a day when there is a bed to be had. */
const NO_BED = 380;
const WARMING_MINUTES = 30;
/** With no bed, a toddler dozes on in the pushchair or the car, and others only sit down for a while. */
const WITHOUT_A_BED_MINUTES = 45;

/** Lunch is followed by a nap: at the hotel, on a day in town with a room in hand, and otherwise on the spot. */
function napping(lunch: Candidate, { move, nights }: Sojourn): Candidate[] {
  const hotel = nights[0]?.item.place;
  const hasBed = ({ day, dayTrip }: Frame) =>
    !dayTrip && nights.some((night) => night.day === day && night.item.place === hotel);
  const way = hotel && !lunch.isPlaceless && move(lunch.site, hotel);
  const onTheSpot: Candidate = { ...lunch, restMinutes: WITHOUT_A_BED_MINUTES };
  if (!way || way.minutes > FARTHEST_BED_MINUTES)
    return [{ ...onTheSpot, worth: (frame) => lunch.worth(frame) - (hasBed(frame) ? NO_BED : 0) }];
  return [
    { ...onTheSpot, starts: (frame) => (hasBed(frame) ? [] : lunch.starts(frame)) },
    {
      ...lunch,
      restNeed: "nap",
      restsAt: hotel,
      restMinutes: upToFive(way.minutes) + lunch.restMinutes,
      starts: (frame) => (hasBed(frame) ? lunch.starts(frame) : []),
    },
  ];
}

/** The stop with the rest that must follow it: a child's nap, or a warm room after an hour in bitter cold. */
export function withRests(stop: Candidate, sojourn: Sojourn, frames: Frame[]): Candidate[] {
  if (stop.type === "meal") return stop.restMinutes >= NAP_MINUTES ? napping(stop, sojourn) : [stop];
  const missesANap =
    stop.meal === "lunch" &&
    !isIcon(stop.site) &&
    !stop.site.dayTrip &&
    frames.every((each) => each.restMinutes >= NAP_MINUTES);
  if (missesANap) return [{ ...stop, worth: (frame) => stop.worth(frame) - NO_BED }];
  const chills =
    stop.minutes >= HOUR &&
    !stop.site.tags.includes("evening") &&
    isOutdoor(stop.site, sojourn.town) &&
    frames.some(({ isBitter }) => isBitter);
  return [chills ? { ...stop, restMinutes: WARMING_MINUTES, restNeed: "warmth" } : stop];
}
