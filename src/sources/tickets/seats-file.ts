import { DateTime } from "luxon";
import { z } from "zod";
import { nameKey } from "../../language/fold.ts";
import { type Offer, TicketKind } from "../../specialists/tickets.ts";
import { type Stock, stockId } from "../../store/seats/inventory.ts";
import type { City } from "../../trip/city.ts";
import { Currency, type Money } from "../../trip/money.ts";
import { lowerCased, readPriceCell, wholeCell } from "../atlas/cells.ts";
import type { Atlas } from "../atlas/load.ts";
import { type Fault, parseRow, type Report, type Row, readTable, reportTo } from "../atlas/table.ts";
import { instant, readClock } from "../atlas/timetable.ts";
import type { Gazetteer } from "../gazetteer/gazetteer.ts";
import { className } from "./classes.ts";
import { readDateCell } from "./date-cell.ts";
import { stationOf } from "./stations.ts";

export const OWN_SEATS = "Operator's seats";
const MOST_ROWS = 20_000;

/** The columns are the timetable's. A concert needs no `from_city` or `from`: `to` is its venue. */
const SeatRow = z.object({
  service: z.string().max(200),
  mode: lowerCased.pipe(TicketKind),
  from_city: z.string().optional(),
  to_city: z.string(),
  from: z.string().max(200).optional(),
  to: z.string().max(200),
  depart: z.string().transform(readClock).pipe(z.number("expected a time such as 09:30")),
  minutes: wholeCell(1, 14 * 1440).optional(),
  class: z.string().max(60).transform(className).optional(),
  seats: wholeCell(0, 100_000),
  price: z.string(),
  currency: z.string().toUpperCase().pipe(Currency),
});
const REQUIRED = ["service", "mode", "to_city", "to", "depart", "seats", "price", "currency"];

export interface Maps {
  atlas: Atlas;
  gazetteer: Gazetteer;
}

/** A row with its cities found, for any date. */
export interface Service extends Omit<z.infer<typeof SeatRow>, "price"> {
  row: Row;
  price: Money;
  fromCity: City;
  toCity: City;
}

export function readServices(
  file: string,
  { atlas, gazetteer }: Maps,
  report: Report,
  moreColumns: string[] = [],
): Service[] {
  const rows = readTable(file, [...REQUIRED, ...moreColumns], [...Object.keys(SeatRow.shape), ...moreColumns], report);
  if (rows.length > MOST_ROWS) {
    report(1, `it has more than ${MOST_ROWS} rows`);
    return [];
  }
  const cities = new Map<string, City | undefined>();
  const cityNamed = (name: string) =>
    cities.get(name) ?? cities.set(name, atlas.find(name)?.city ?? gazetteer.find(name)).get(name);

  function serviceIn(row: Row): Service | undefined {
    const cells = parseRow(SeatRow, row, report);
    if (!cells) return undefined;
    const isRide = cells.mode !== "concert";
    const lacking = isRide ? (["from_city", "from", "minutes"] as const).filter((column) => !cells[column]) : [];
    if (lacking.length > 0) return void report(row.line, `a ${cells.mode} needs ${lacking.join(", ")}`);
    const names = [(isRide && cells.from_city) || cells.to_city, cells.to_city];
    const [fromCity, toCity] = names.map(cityNamed);
    if (!fromCity || !toCity) return void report(row.line, `no city is called "${names[fromCity ? 1 : 0]}"`);
    const price = readPriceCell(cells.price, cells.currency);
    if (typeof price === "string") return void report(row.line, `price "${cells.price}": ${price}`);
    return { ...cells, row, price, fromCity, toCity };
  }
  return rows.flatMap((row) => serviceIn(row) ?? []);
}

export function stockOn(date: string, service: Service, atlas: Atlas): Stock {
  const { mode: kind, service: name, fromCity: from, toCity: to, depart, minutes, price, seats } = service;
  const start = DateTime.fromISO(date, { zone: from.timezone }).set({
    hour: Math.floor(depart / 60),
    minute: depart % 60,
  });
  const id = stockId({ kind, from, to }, date, nameKey(name), nameKey(service.class ?? ""));
  const terms = { id, class: service.class, price, bookable: true, source: OWN_SEATS, standing: "live" as const };
  const offer: Offer =
    kind === "concert"
      ? { ...terms, kind, title: name, city: to.name, venue: service.to, date, start: instant(start), minutes }
      : {
          ...terms,
          kind,
          ride: {
            service: name,
            fromCity: from.name,
            toCity: to.name,
            from: stationOf(atlas, from, service.from ?? from.name, OWN_SEATS),
            to: stationOf(atlas, to, service.to, OWN_SEATS),
            start: instant(start),
            end: instant(start.plus({ minutes }).setZone(to.timezone)),
            changes: 0,
          },
        };
  return { offer, seats, startMs: start.toMillis() };
}

/** Reads the operator's file of seats. With any error among the faults, none of it should be loaded. */
export function readSeatsFile(file: string, maps: Maps): { stock: Stock[]; faults: Fault[] } {
  const faults: Fault[] = [];
  const report = reportTo(faults, file);
  const lines = new Map<string, number>();
  const stock = readServices(file, maps, report, ["date"]).flatMap((service) => {
    const { line, cells } = service.row;
    const { date, problem } = readDateCell(cells.date ?? "");
    if (!date) report(line, cells.date ? `date "${cells.date}": ${problem}` : "date is empty");
    const item = date ? stockOn(date, service, maps.atlas) : undefined;
    if (!item) return [];
    const twin = lines.get(item.offer.id);
    if (twin) report(line, `line ${twin} has the same service, route, date and class: give one of them another name`);
    lines.set(item.offer.id, line);
    return item;
  });
  return { stock, faults: faults.toSorted((a, b) => a.line - b.line) };
}
