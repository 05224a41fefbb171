// Writes data/holidays/holidays.json. The library takes longer to load than a whole plan may, so it is not shipped.
import { writeFileSync } from "node:fs";
import Holidays from "date-holidays";
import { shipped } from "../src/package-root.ts";
import { addDays } from "../src/trip/time.ts";

const YEARS = Array.from({ length: 10 }, (_, at) => 2026 + at);
const DAY_MS = 86_400_000;

const lines = Object.keys(new Holidays().getCountries()).map((country) => {
  const calendar = new Holidays(country, { languages: ["en"], types: ["public"] });
  const dates = new Map<string, Set<string>>();
  for (const { name, date, start, end } of YEARS.flatMap((year) => calendar.getHolidays(year))) {
    if (country === "CN" && /Children|Women|Youth|Army/.test(name)) continue; // only for those concerned
    // An evening off, such as Christmas Eve in some countries, does not close the day.
    const days = Math.floor((end.getTime() - start.getTime()) / DAY_MS + 0.25);
    for (let day = 0; day < days; day++)
      dates.set(name, (dates.get(name) ?? new Set()).add(addDays(date.slice(0, 10), day)));
  }
  const byName = Object.fromEntries([...dates].map(([name, days]) => [name, [...days].join(" ")]));
  return `"${country}":${JSON.stringify(byName)}`;
});
writeFileSync(shipped("data", "holidays", "holidays.json"), `{\n${lines.join(",\n")}\n}\n`);
