import type { EditChoice } from "../../actions/edits/draft.ts";
import { stopsOf } from "../../actions/stop.ts";
import type { Button } from "../../chat/card.ts";
import { type Language, nameIn } from "../../trip/language.ts";
import type { Trip } from "../../trip/trip.ts";
import { actionWords } from "../../wording/actions.ts";
import { changeWords } from "../../wording/changes.ts";
import { itineraryWords } from "../../wording/itinerary.ts";

const HOUR = 60;

export function tripMenuButtons({ id }: Trip, language: Language): Button[] {
  const { option } = changeWords[language];
  const asking = (label: string, key: string) => ({ label, action: "assumed", args: [id, key] });
  return [asking(option.dates, "startDate"), asking(option.days, "days"), asking(option.people, "adults")];
}

export function tripMenu(trip: Trip, language: Language): EditChoice {
  const { whatToChange, option } = changeWords[language];
  const hotel = { label: option.hotel, edits: [{ type: "hotel" as const }] };
  return {
    lines: [whatToChange],
    options: [
      { label: option.stops, edits: [{ type: "choose" }] },
      { label: option.add, edits: [{ type: "add" }] },
      ...(trip.plan.days.length > 1 ? [hotel] : []),
      { label: option.slower, edits: [{ type: "pace", step: -1 }] },
      { label: option.fuller, edits: [{ type: "pace", step: 1 }] },
      { label: option.cheaper, edits: [{ type: "spend", step: -1 }] },
    ],
  };
}

export function dayMenu(trip: Trip, day: number, language: Language): EditChoice {
  const { whatOfDay, option } = changeWords[language];
  const { labelled, meal } = itineraryWords[language];
  const stops = stopsOf(trip).filter((stop) => stop.day === day && stop.item.type !== "stay");
  return {
    lines: [whatOfDay(day)],
    options: [
      ...stops.map((stop) => {
        const name = nameIn(stop.place, language);
        const label = stop.item.type === "meal" ? labelled(meal[stop.item.meal], name) : name;
        return { label, edits: [{ type: "choose" as const, stop: stop.place.id }] };
      }),
      { label: option.add, edits: [{ type: "add", day }] },
      { label: actionWords[language].fill, edits: [{ type: "fill", day }] },
      { label: option.later, edits: [{ type: "start", day, byMinutes: HOUR }] },
      { label: option.earlier, edits: [{ type: "end", day, byMinutes: -HOUR }] },
      { label: option.slower, edits: [{ type: "pace", day, step: -1 }] },
    ],
  };
}
