import type { Station, TransitLine } from "../../trip/transit.ts";

const wayOf = (stations: Station[]) => `\n${stations.map(({ name }) => name).join("\n")}\n`;

/** The stretches that lie between the stations that are missing. */
export function stretchesOf(stations: (Station | undefined)[]): Station[][] {
  const stretches: Station[][] = [[]];
  for (const station of stations) {
    const stretch = stretches.at(-1) ?? [];
    if (!station) stretches.push([]);
    else if (station.name !== stretch.at(-1)?.name) stretch.push(station);
  }
  return stretches.filter((stretch) => stretch.length > 1);
}

const lengthOf = ({ stations }: TransitLine) => stations.slice(1).reduce((sum, { minutes = 0 }) => sum + minutes, 0);

/**
 * Sources list each direction of each service. A service that only covers part of another is dropped, and two that mirror
 * each other become one line, with the slower times. What is left runs one way.
 */
export function linesFrom(services: TransitLine[]): TransitLine[] {
  const distinct: TransitLine[] = [];
  const sameLine = (a: TransitLine, b: TransitLine) => a.name === b.name && a.mode === b.mode;
  for (const service of services.toSorted((a, b) => b.stations.length - a.stations.length)) {
    const way = wayOf(service.stations);
    if (!distinct.some((longer) => sameLine(longer, service) && wayOf(longer.stations).includes(way)))
      distinct.push(service);
  }
  const lines = distinct.flatMap((service, at) => {
    const back = wayOf(service.stations.toReversed());
    const mirror = distinct.find((other) => sameLine(other, service) && wayOf(other.stations) === back);
    if (!mirror) return { ...service, oneWay: true };
    return distinct.indexOf(mirror) < at ? [] : lengthOf(mirror) > lengthOf(service) ? mirror : service;
  });
  return lines.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
}
