import { DateTime } from "luxon";

/** As spreadsheets show dates. Day-first and month-first are both tried, and must agree. */
const FORMATS = [
  "yyyy M d",
  "yyyyMMdd",
  "d M yyyy",
  "M d yyyy",
  "d MMM yyyy",
  "d MMMM yyyy",
  "MMM d yyyy",
  "MMMM d yyyy",
].map((format) => DateTime.buildFormatParser(format, { locale: "en" }));

export function readDateCell(cell: string): { date?: string; problem?: string } {
  const words = cell
    .normalize("NFKC")
    .replace(/[T ]0?0:00(:00)?$/, "")
    .replace(/[\s,./年月日-]+/g, " ")
    .trim();
  const readings = FORMATS.map((format) => DateTime.fromFormatParser(words, format, { locale: "en", zone: "utc" }));
  const dates = [...new Set(readings.flatMap((reading) => reading.toISODate() ?? []))];
  if (dates.length === 1) return { date: dates[0] };
  return {
    problem: dates.length ? `it reads two ways: write ${dates.join(" or ")}` : "expected a date such as 2027-04-10",
  };
}
