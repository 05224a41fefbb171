import type { Sources } from "../sources.ts";
import { className } from "./classes.ts";
import { offerId, type Provider, webLink } from "./provider.ts";

/** The trains and flights in the operator's atlas. They can be pinned and planned with, but not booked. */
export const timetableProvider = (sources: Sources): Provider => ({
  credit: { text: "Timetable" },
  live: false,
  covers: ({ kind }) => kind !== "concert",
  find: async ({ kind, from, to, date }) =>
    sources
      .timetable(from, to, date)
      .flatMap(({ mode, price, seatsLeft, url, source, standing, class: label, ...ride }) =>
        mode === kind
          ? {
              id: offerId(source, ride.service, ride.start, ride.to.id, label),
              kind: mode,
              ride: { ...ride, changes: 0 },
              class: label && className(label),
              price,
              seatsLeft,
              url: webLink(url),
              source,
              standing,
            }
          : [],
      ),
});
