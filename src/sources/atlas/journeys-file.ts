import { z } from "zod";
import type { Link } from "../../trip/city.ts";
import { IntercityMode } from "../../trip/journey.ts";
import { Currency } from "../../trip/money.ts";
import { ClockTime } from "../../trip/time.ts";
import { withoutBlanks } from "../blanks.ts";
import { listCell, lowerCased, readPriceCell, wholeCell } from "./cells.ts";
import { withPricesSettled } from "./settle.ts";
import { parseRow, type Report, readTable } from "./table.ts";

const JourneyRow = z.object({
  from_city: z.string(),
  to_city: z.string(),
  mode: lowerCased.pipe(IntercityMode),
  minutes: wholeCell(1, 3 * 1440),
  price: z.string().optional(),
  currency: z.string().toUpperCase().pipe(Currency).optional(),
  from: z.string().optional(),
  to: z.string().optional(),
  via: listCell(/[;；]/).optional(),
  via_zh: listCell(/[;；]/).optional(),
  sleeper: ClockTime.optional(),
  one_way: z.stringbool("expected yes or no").optional(),
});

const REQUIRED = ["from_city", "to_city", "mode", "minutes"];

/** A row that holds both ways gives a link from each of its cities. */
export function readJourneysFile(file: string, report: Report): { line: number; city: string; link: Link }[] {
  return withPricesSettled(readTable(file, REQUIRED, Object.keys(JourneyRow.shape), report)).flatMap((source) => {
    const { line } = source;
    const row = parseRow(JourneyRow, source, report);
    if (!row) return [];
    const fare = row.price && (row.currency ? readPriceCell(row.price, row.currency) : "currency is empty");
    if (typeof fare === "string") {
      report(line, `price "${row.price}": ${fare}`);
      return [];
    }
    const way = { mode: row.mode, minutes: row.minutes, fare, sleeper: row.sleeper };
    const via = row.via?.map((en, at) => withoutBlanks({ en, zh: row.via_zh?.[at] }));
    const out = { ...way, to: row.to_city, leavesFrom: row.from, arrivesAt: row.to, via };
    const back = { ...way, to: row.from_city, leavesFrom: row.to, arrivesAt: row.from, via: via?.toReversed() };
    return [
      { line, city: row.from_city, link: withoutBlanks(out) },
      ...(row.one_way ? [] : [{ line, city: row.to_city, link: withoutBlanks(back) }]),
    ];
  });
}
