import Papa from "papaparse";
import { z } from "zod";
import type { City } from "../../trip/city.ts";
import { amountOf } from "../../trip/money.ts";
import { type Place, PlaceKind, Standing } from "../../trip/place.ts";
import { nameKey } from "../../world/fold.ts";
import { knownTexts, withoutBlanks } from "../blanks.ts";
import { runOf } from "../free-text/weekdays.ts";
import { degreesCell, listCell, lowerCased, readPriceCell, shareCell, wholeCell } from "./cells.ts";
import { withPricesSettled } from "./settle.ts";
import { parseRow, type Report, type Row, readTable } from "./table.ts";

const text = z.string().optional();

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/** By name, since a spreadsheet takes 4-10 for a date. */
function readMonths(cell: string): number[] | undefined {
  const indexOf = (name = "") => MONTHS.findIndex((month) => name.trim().toLowerCase().startsWith(month.toLowerCase()));
  const runs = cell.split(/[;,]/).map((run) => run.split(/[-–]/).map(indexOf));
  if (runs.some((run) => run.length > 2 || run.includes(-1))) return undefined;
  return runs.flatMap(([first = 0, last = first]) => runOf(first, last, 12).map((month) => month + 1));
}

const PlaceRow = z.object({
  id: z.string(),
  kind: lowerCased.pipe(PlaceKind),
  name: z.string(),
  name_zh: text,
  name_local: text,
  aliases: listCell(/[;；]/).optional(),
  lat: degreesCell(90),
  lon: degreesCell(180),
  tags: listCell(/[;；]/).default([]),
  hours: text,
  best: text,
  exit_lat: degreesCell(90).optional(),
  exit_lon: degreesCell(180).optional(),
  price: text,
  child_price: text,
  price_for: wholeCell(2, 100).optional(),
  minutes: wholeCell(1, 1440).optional(),
  rank: shareCell.optional(),
  months: z
    .string()
    .transform(readMonths)
    .pipe(z.array(z.number(), "expected months such as Apr-Oct or Dec-Feb;Jul"))
    .optional(),
  hotels: listCell(/[;；]/).optional(),
  beds: wholeCell(1, 100).optional(),
  capacity: wholeCell(1, 1_000_000).optional(),
  book_days: wholeCell(0, 730).optional(),
  url: text,
  day_trip: text,
  station: text,
  station_zh: text,
  why: text,
  why_zh: text,
  tip: text,
  tip_zh: text,
  wikidata: text,
  source: text,
  standing: lowerCased.pipe(Standing).optional(),
});

const COLUMNS = Object.keys(PlaceRow.shape);
const REQUIRED = ["id", "kind", "name", "lat", "lon"];

/** A tag wish is matched as the atlas spells it, so only a capital that a spreadsheet may have added is undone. */
const asTag = (tag: string): string => (/^[a-z-]+$/i.test(tag) ? tag.toLowerCase() : tag);

function placeFrom(source: Row, city: City, report: Report): Place | undefined {
  const row = parseRow(PlaceRow, source, report);
  if (!row) return undefined;
  const [price, childPrice] = [row.price, row.child_price].map((cell) =>
    cell === undefined ? undefined : readPriceCell(cell, city.currency),
  );
  if (typeof price === "string") return void report(source.line, `price "${row.price}": ${price}`);
  if (typeof childPrice === "string")
    return void report(source.line, `child_price "${row.child_price}": ${childPrice}`);
  if (row.day_trip && !city.dayTrips?.some(({ id }) => id === row.day_trip)) {
    return void report(source.line, `day_trip "${row.day_trip}" is not among the dayTrips of city.json`);
  }
  if ((row.exit_lat === undefined) !== (row.exit_lon === undefined))
    return void report(source.line, "an exit needs both exit_lat and exit_lon");
  const { id, kind, name, aliases, lat, lon, hours, minutes, rank, beds, capacity, url, wikidata } = row;
  return withoutBlanks({
    id,
    kind,
    name,
    aliases,
    lat,
    lon,
    hours,
    price,
    childPrice,
    priceFor: row.price_for,
    minutes,
    rank,
    beds,
    capacity,
    url,
    wikidata,
    months: row.months,
    best: row.best,
    exit:
      row.exit_lat !== undefined && row.exit_lon !== undefined ? { lat: row.exit_lat, lon: row.exit_lon } : undefined,
    tip: knownTexts({ en: row.tip, zh: row.tip_zh }),
    hotels: row.hotels,
    names: knownTexts({ zh: row.name_zh, local: row.name_local }),
    tags: row.tags.map(asTag),
    why: knownTexts({ en: row.why, zh: row.why_zh }),
    bookDaysAhead: row.book_days,
    dayTrip: row.day_trip,
    station: row.station ? withoutBlanks({ name: row.station, names: knownTexts({ zh: row.station_zh }) }) : undefined,
    source: row.source ?? city.source,
    standing: row.standing ?? (city.approximate ? "estimated" : "guide"),
  });
}

function withIdAndKind({ line, cells }: Row): Row {
  const id = nameKey(`${cells.name} ${cells.lat}`).replaceAll(" ", "-");
  return { line, cells: { id, kind: "sight", ...cells } };
}

/** A file being imported may do without ids and kinds. */
export function readPlacesFile(
  file: string,
  city: City,
  report: Report,
  blanks?: "fill in",
): { line: number; place: Place }[] {
  const lineOfId = new Map<string, number>();
  const rows = readTable(file, blanks ? ["name", "lat", "lon"] : REQUIRED, COLUMNS, report);
  return withPricesSettled(rows, city.currency).flatMap((row) => {
    const place = placeFrom(blanks ? withIdAndKind(row) : row, city, report);
    if (!place) return [];
    const first = lineOfId.get(place.id);
    if (first) report(row.line, `id "${place.id}" is already used on line ${first}`);
    else lineOfId.set(place.id, row.line);
    return first ? [] : [{ line: row.line, place }];
  });
}

/** Begins with a byte-order mark, without which Excel garbles every accent. */
export function placesAsCsv(places: Place[]): string {
  const data = places.map((place) => ({
    ...place,
    name_zh: place.names?.zh,
    name_local: place.names?.local,
    aliases: place.aliases?.join(";"),
    tags: place.tags.join(";"),
    months: place.months?.map((month) => MONTHS[month - 1]).join(";"),
    hotels: place.hotels?.join(";"),
    price: place.price && amountOf(place.price),
    child_price: place.childPrice && amountOf(place.childPrice),
    price_for: place.priceFor,
    book_days: place.bookDaysAhead,
    day_trip: place.dayTrip,
    station: place.station?.name,
    station_zh: place.station?.names?.zh,
    why: place.why?.en,
    why_zh: place.why?.zh,
    tip: place.tip?.en,
    tip_zh: place.tip?.zh,
    exit_lat: place.exit?.lat,
    exit_lon: place.exit?.lon,
  }));
  return `\uFEFF${Papa.unparse({ fields: COLUMNS, data }, { escapeFormulae: true, newline: "\n" })}\n`;
}
