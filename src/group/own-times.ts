import type { Place } from "../trip/place.ts";
import { itemsOf, type Plan } from "../trip/plan.ts";
import type { Edge } from "../trip/stations.ts";
import { formatTime } from "../wording/format.ts";
import type { OwnTime } from "./members.ts";

/** The sights that begin before someone is there, or end after they have gone. With no hour, the day itself is not counted. */
export function sightsMissed({ days }: Plan, edge: Edge, { date, time }: OwnTime): Place[] {
  return days.flatMap((day) =>
    itemsOf([day], "visit").flatMap(({ start, end, place }) => {
      if (day.date !== date) return day.date < date === (edge === "arrival") ? [place] : [];
      return time && (edge === "arrival" ? formatTime(start) < time : formatTime(end) > time) ? [place] : [];
    }),
  );
}

/** A time that was told for other dates than the plan's no longer says anything. */
export const isDuring = ({ request }: Plan, { date }: OwnTime): boolean =>
  date >= request.startDate && date <= request.endDate;
