import type { Window } from "../../trip/time.ts";
import { hoursWords, type Word } from "./hours-words.ts";
import { MONTHS, spansText, type Week, yearText } from "./week.ts";
import { WEEKDAYS } from "./weekdays.ts";

const LONGEST_TEXT = 300;

interface Rule {
  months: number[];
  days: number[];
  holidays: boolean;
  spans: Window[];
}

const isSelector = (word?: Word) => ["days", "months", "holidays", "date"].includes(word?.type ?? "");
const valuesOf = (words: Word[], type: "days" | "months") =>
  words.flatMap((word) => (word.type === type ? word.values : []));

/** Takes out "closed M" and "M closed". Undefined if it is not clear what is closed. */
function takeClosures(words: Word[]): Word[][] | undefined {
  const closures: Word[][] = [];
  for (let at = words.findIndex(({ type }) => type === "closed"); at >= 0; ) {
    let [from, to] = [at, at + 1];
    while (isSelector(words[to])) to++;
    // In "closed M, Tu-Su 09:00-17:00" and "M closed, Tu-Su 09:00-17:00" the last days go with the times.
    if (words[to]?.type === "span" && to > at + 1) {
      const namedBefore = isSelector(words[at - 1]) && !isDaily(words[at - 1]);
      to = namedBefore ? at + 1 : Math.max(at + 2, to - 1);
    }
    if (to === at + 1) while (isSelector(words[from - 1]) && !isDaily(words[from - 1])) from--;
    const closure = words.splice(from, to - from);
    if (closure.length === 1) return undefined;
    closures.push(closure);
    at = words.findIndex(({ type }) => type === "closed");
  }
  return closures;
}

const isDaily = (word?: Word) => word?.type === "days" && word.values.length === 7;

function rulesFrom(all: Word[]): Rule[] | undefined {
  const words = all.filter(({ type }) => type !== "stop");
  if (words.some(({ type }) => type === "date")) return undefined;
  // "09:00-17:00 M-F" names its days after the times; read backwards, it is like any other.
  const timesFirst = words[0]?.type === "span" && isSelector(words.at(-1));
  const rules: Rule[] = [];
  let selectors: Word[] = [];
  let daysOfEverySeason: number[] = [];
  for (const word of timesFirst ? words.toReversed() : words) {
    if (word.type !== "span") selectors.push(word);
    else if (selectors.length === 0 && rules.length > 0) rules.at(-1)?.spans.push(word.span);
    else {
      // In "10:00-18:00 M-F, Sa 10:00-14:00" nothing shows where the first days end and the next begin.
      if (!timesFirst && words[0]?.type === "span" && rules.length === 1) {
        if (isDaily(selectors[0])) selectors.shift();
        if (selectors.length > 1) return undefined;
      }
      const [months, days] = [valuesOf(selectors, "months"), valuesOf(selectors, "days")];
      if (selectors[0]?.type === "days" && months.length > 0 && !timesFirst) daysOfEverySeason = days;
      rules.push({
        months: months.length > 0 || timesFirst ? months : (rules.at(-1)?.months ?? []),
        days: days.length > 0 || months.length === 0 ? days : daysOfEverySeason,
        holidays: selectors.some(({ type }) => type === "holidays"),
        spans: [word.span],
      });
      selectors = [];
    }
  }
  if (!selectors.every(isDaily)) return undefined;
  return timesFirst ? rules.reverse() : rules;
}

const overlap = (a: Window[], b: Window[]) =>
  a.some(([opens, closes]) => b.some((span) => span[0] < closes && opens < span[1]));
const covers = (values: number[], value: number) => values.length === 0 || values.includes(value);

/** Opening hours as a guide writes them, in OpenStreetMap syntax. Undefined unless all of the text is understood. */
export function hoursFromText(text: string): string | undefined {
  const words = text.length <= LONGEST_TEXT ? hoursWords(text) : undefined;
  const closures = words && takeClosures(words);
  const rules = closures && rulesFrom(words);
  if (!rules) return undefined;
  const weekly = rules.filter(({ days, holidays }) => days.length > 0 || !holidays);
  const shut = closures.map((closure) => ({ days: valuesOf(closure, "days"), months: valuesOf(closure, "months") }));

  const year = MONTHS.map(
    (_, month): Week =>
      WEEKDAYS.map((_, day) => {
        const applies = ({ days, months }: Pick<Rule, "days" | "months">) => covers(days, day) && covers(months, month);
        if (shut.some((closure) => closure.days.length + closure.months.length > 0 && applies(closure))) return [];
        // Later times replace earlier ones that they overlap ("F until 21:00"), and otherwise add to them (dinner).
        return weekly
          .filter(applies)
          .reduce<Window[]>((spans, rule) => (overlap(spans, rule.spans) ? rule.spans : spans.concat(rule.spans)), []);
      }),
  );
  const usual = yearText(year);
  if (!usual) return undefined;
  const onHolidays = rules
    .filter((rule) => rule.holidays && !rule.months.length)
    .map(({ spans }) => `PH ${spansText(spans)}`);
  const off = closures.flat().flatMap((word) => {
    if (word.type === "date") return [`${word.text} off`];
    return word.type === "holidays" ? ["PH off"] : [];
  });
  const hours = [usual, ...onHolidays, ...off].join("; ");
  return hours === "Mo-Su 00:00-24:00" ? "24/7" : hours;
}
