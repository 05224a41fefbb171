import type { Line, Section } from "../../chat/card.ts";
import type { WeatherReport } from "../../specialists/weather.ts";
import { formatDate, formatDateRange } from "../../wording/format.ts";
import { INDENT, SKY_ICONS } from "../cards/icons.ts";
import { weatherText } from "../describe.ts";
import { headed, type View } from "./parts.ts";

type ReportedDay = WeatherReport["days"][number];

/** Days with no forecast say the same thing, so those of one city and month share a line. */
function runsOf(days: ReportedDay[]): [ReportedDay, ...ReportedDay[]][] {
  const keyOf = ({ basis, city, date }: ReportedDay) => (basis === "climate" ? city + date.slice(0, 7) : date);
  const runs: [ReportedDay, ...ReportedDay[]][] = [];
  for (const day of days) {
    const run = runs.at(-1);
    if (run && keyOf(run[0]) === keyOf(day)) run.push(day);
    else runs.push([day]);
  }
  return runs;
}

export function weatherLines(days: ReportedDay[], { language, units }: View): Line[] {
  const isTour = days.some(({ city }) => city !== days[0]?.city);
  return runsOf(days).flatMap((run): Line[] => {
    const [first, last = first] = [run[0], run.at(-1)];
    const range = { lowC: Math.min(...run.map((day) => day.lowC)), highC: Math.max(...run.map((day) => day.highC)) };
    const when = run.length > 1 ? formatDateRange(first.date, last.date, language) : formatDate(first.date, language);
    return [
      [
        `${first.sky ? SKY_ICONS[first.sky] : "🌡️"} `,
        ...headed(when, isTour && first.city, weatherText({ ...first, ...range }, language, units)),
      ],
      ...(first.advice.length > 0 ? [INDENT + first.advice.join(language === "zh" ? "" : " ")] : []),
    ];
  });
}

export const weatherSections = ({ days, advice }: WeatherReport, view: View): Section[] => [
  { lines: weatherLines(days, view) },
  { lines: advice },
];
