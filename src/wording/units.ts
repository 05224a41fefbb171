import { catalogue } from "./catalogue.ts";

interface DateParts {
  year: number;
  month: number;
  day: number;
  /** 0 is Sunday. */
  weekday: number;
}

const MONTHS = "January February March April May June July August September October November December".split(" ");
const WEEKDAYS = "Sun Mon Tue Wed Thu Fri Sat".split(" ");
const dayAndMonth = ({ day, month }: DateParts) => `${day} ${MONTHS[month - 1]?.slice(0, 3)}`;

export const formatWords = catalogue(
  {
    date: (date: DateParts) => `${WEEKDAYS[date.weekday]} ${dayAndMonth(date)}`,
    dateRange(first: DateParts, last: DateParts) {
      const end = `${dayAndMonth(last)} ${last.year}`;
      if (first.year !== last.year) return `${dayAndMonth(first)} ${first.year} – ${end}`;
      if (first.month !== last.month) return `${dayAndMonth(first)} – ${end}`;
      return first.day === last.day ? end : `${first.day}–${end}`;
    },
    month: (month: number) => `${MONTHS[month - 1]}`,
    duration: (hours: number, minutes: number) =>
      hours ? `${hours} h${minutes ? ` ${minutes} min` : ""}` : `${minutes} min`,
    metres: (metres: number) => `${metres} m`,
    kilometres: (km: number) => `${km} km`,
    miles: (miles: number) => `${miles} mi`,
    degrees: (low: number, high: number, unit: string) => `${low}${low < 0 ? " to " : "–"}${high}${unit}`,
    comma: ", ",
  },
  {
    date: ({ month, day, weekday }) => `${month}月${day}日 周${"日一二三四五六"[weekday]}`,
    dateRange(first, last) {
      const start = `${first.year}年${first.month}月${first.day}日`;
      if (first.year !== last.year) return `${start}–${last.year}年${last.month}月${last.day}日`;
      if (first.month !== last.month) return `${start}–${last.month}月${last.day}日`;
      return first.day === last.day ? start : `${start}–${last.day}日`;
    },
    month: (month) => `${month}月`,
    duration: (hours, minutes) => (hours ? `${hours}小时${minutes ? `${minutes}分` : ""}` : `${minutes}分钟`),
    metres: (metres) => `${metres}米`,
    kilometres: (km) => `${km}公里`,
    miles: (miles) => `${miles}英里`,
    degrees: (low, high, unit) => `${low}${low < 0 ? "至" : "–"}${high}${unit}`,
    comma: "、",
  },
);
