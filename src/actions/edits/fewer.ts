import { isIcon, rankOf } from "../../planner/appeal.ts";
import { isOfKind, isSightKind } from "../../trip/amounts.ts";
import { type Stop, stopsAt } from "../stop.ts";
import { type Editors, lacksDay, note, wordsOf } from "./draft.ts";
import { exclude, hold, isAskedFor, release } from "./holding.ts";

export const FEWER_EDITORS: Editors<"fewer"> = {
  fewer(draft, { kind, day, part }) {
    const { trip, request } = draft;
    if (lacksDay(draft, day)) return undefined;
    if (!isSightKind(kind)) return note(draft, wordsOf(draft).noSuchPlace(kind));
    const worth = (stop: Stop) => (stop.item.paid ? 4 : isAskedFor(draft, stop.place) ? 2 : 0) + rankOf(stop.place);
    const stops = stopsAt(trip, { day, part })
      .filter(({ place }) => isOfKind(place, kind))
      .sort((a, b) => worth(b) - worth(a));
    const going = stops.slice(Math.floor(stops.length / 2)).filter(({ item }) => !item.paid);
    const most = stops.length - going.length;
    // A cap also keeps others of the kind from taking their places, but it can only be the whole trip's.
    const isCapped = !day && !part && most > 0 && going.length > 0;
    for (const { place } of going) (isCapped ? release : exclude)(draft, place);
    if (!isCapped) return undefined;
    request.atMost = { ...request.atMost, [kind]: most };
    // A cap is filled from the town first, which would cost a trip its Great Wall.
    for (const { place } of stops.slice(0, most))
      if (place.dayTrip && isIcon(place) && !isAskedFor(draft, place)) hold(draft, place, {});
    return undefined;
  },
};
