import { type Button, type Card, inRows, type Line, type Section } from "../../chat/card.ts";
import { shorten } from "../../chat/lines.ts";
import { breakdown } from "../../trip/breakdown.ts";
import { citiesOf, staysOf } from "../../trip/changes.ts";
import { type Language, nameIn } from "../../trip/language.ts";
import { type Day, itemsOf } from "../../trip/plan.ts";
import type { Trip } from "../../trip/trip.ts";
import { degreesIn, formatDate, formatDegrees, formatList, type Units } from "../../wording/format.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { summaryWords } from "../../wording/summary.ts";
import { dayTripName } from "../day-trip-name.ts";
import { cityName, citySeenOn, highlights, sightsOf, tripSubtitle, tripTitle, weatherText } from "../describe.ts";
import { totalLines } from "./budget-card.ts";
import { MODE_ICONS, SKY_ICONS } from "./icons.ts";
import { approximateNote, bookAheadLines, checkedLine, creditLines, noticeLines } from "./notices.ts";

/** Three rows of buttons, and as many lines as a phone shows. A longer trip is told in stretches. */
const MOST_DAY_LINES = 15;
const LONGEST_STRETCH = 5;
const BUTTON_ROWS = 5;
const MOST_BOOKINGS = 3;
const NAME_LENGTH = 40;
const STORY_LENGTH = 700;

/** Days that share a line. `first` counts from 1. */
interface Stretch {
  first: number;
  city: string;
  days: Day[];
}

function stretchesOf(trip: Trip): Stretch[] {
  const { days } = trip.plan;
  const longest = days.length > MOST_DAY_LINES ? LONGEST_STRETCH : 1;
  const stretches: Stretch[] = [];
  for (const [index, day] of days.entries()) {
    const open = stretches.at(-1);
    const city = citySeenOn(trip, day);
    if (open?.city === city && open.days.length < longest) open.days.push(day);
    else stretches.push({ first: index + 1, city, days: [day] });
  }
  return stretches;
}

function stretchName({ first, days }: Stretch, language: Language): string {
  const words = itineraryWords[language];
  return days.length > 1 ? words.dayRange(first, first + days.length - 1) : words.day(first);
}

function stretchLine(trip: Trip, stretch: Stretch, named: number, language: Language, units: Units): Line {
  const words = itineraryWords[language];
  const day = trip.plan.days.length > MOST_DAY_LINES ? undefined : stretch.days[0];
  const sights = sightsOf(stretch.days);
  const names = highlights(sights, named).map((sight) => shorten(nameIn(sight, language), NAME_LENGTH));
  const journeys = itemsOf(stretch.days, "journey").map(({ mode }) => MODE_ICONS[mode]);
  const outing = day && dayTripName(trip, day, language);
  const forecast = day?.weather?.basis === "forecast" ? day.weather : undefined;
  const idle = journeys.length ? summaryWords[language].travelDay : words.nothingPlanned;
  const text = names.length ? formatList(names, language) : idle;
  const parts = [
    forecast && `${forecast.sky ? SKY_ICONS[forecast.sky] : ""}${degreesIn(forecast.highC, units)}°`,
    "·",
    journeys.join(""),
    outing && !text.includes(outing) ? words.labelled(outing, text) : text,
    sights.length > names.length && `+${sights.length - names.length}`,
  ];
  const label = day
    ? formatDate(day.date, language)
    : `${stretchName(stretch, language)} ${cityName(trip, stretch.city, language)}`;
  return [{ bold: label }, ` ${parts.filter(Boolean).join(" ")}`];
}

function daySections(trip: Trip, stretches: Stretch[], language: Language, units: Units): Section[] {
  const named = stretches.length <= 5 ? 3 : 2;
  // A stretch names its own city.
  if (trip.plan.days.length > MOST_DAY_LINES) {
    return [{ lines: stretches.map((stretch) => stretchLine(trip, stretch, named, language, units)) }];
  }
  const isTour = citiesOf(trip.plan).length > 1;
  const sections: Section[] = [];
  for (const [index, stretch] of stretches.entries()) {
    if (stretch.city !== stretches[index - 1]?.city) {
      sections.push({ heading: isTour ? `📍 ${cityName(trip, stretch.city, language)}` : undefined, lines: [] });
    }
    sections.at(-1)?.lines.push(stretchLine(trip, stretch, named, language, units));
  }
  return sections;
}

/** One range for all the days that have no forecast. */
function climateLine(days: Day[], language: Language, units: Units): string[] {
  const usual = days.flatMap(({ weather }) => (weather?.basis === "climate" ? [weather] : []));
  const middle = usual[Math.floor(usual.length / 2)];
  if (!middle) return [];
  const lowC = Math.min(...usual.map((weather) => weather.lowC));
  const highC = Math.max(...usual.map((weather) => weather.highC));
  const months = new Set(usual.map(({ date }) => date.slice(0, 7)));
  const text =
    months.size > 1
      ? itineraryWords[language].climateOfDates(formatDegrees(lowC, highC, language, units))
      : weatherText({ ...middle, lowC, highC }, language, units);
  return [`🌡️ ${text}`];
}

function stayLine({ plan }: Trip, language: Language): string[] {
  const { aside, suchAs } = itineraryWords[language];
  const stays = staysOf(plan);
  const names = stays.map((place) => {
    const [name, hotel] = [shorten(nameIn(place, language), NAME_LENGTH), place.hotels?.[0]];
    return hotel && stays.length === 1
      ? aside(
          name,
          suchAs(hotel).replace(/^./, (first) => first.toLowerCase()),
        )
      : name;
  });
  return names.length > 0 && names.length <= 3 ? [`🛏️ ${formatList(names, language)}`] : [];
}

function bookingSection(trip: Trip, language: Language): Section {
  const words = summaryWords[language];
  const all = bookAheadLines(trip, language);
  const shown = all.length > MOST_BOOKINGS + 1 ? all.slice(0, MOST_BOOKINGS) : all;
  const rest = all.length > shown.length ? [words.moreToBook(all.length - shown.length)] : [];
  return { heading: `🎟️ ${words.bookAhead}`, lines: [...shown, ...rest] };
}

function buttonRows({ id }: Trip, stretches: Stretch[], language: Language, extra: Button[]): Button[][] {
  const evenly = (buttons: Button[], rows: number) => inRows(buttons, Math.min(5, Math.ceil(buttons.length / rows)));
  const days = stretches.map((stretch) => ({
    label: stretchName(stretch, language),
    action: "day",
    args: [id, String(stretch.first)],
  }));
  const dayRows = evenly(days, Math.min(3, Math.ceil(days.length / (stretches[0]?.days[1] ? 3 : 5))));
  const others = [{ label: summaryWords[language].budgetButton, action: "budget", args: [id] }, ...extra];
  return [...dayRows, ...evenly(others, Math.min(Math.ceil(others.length / 3), BUTTON_ROWS - dayRows.length))];
}

export function summaryCard(trip: Trip, language: Language, extraButtons: Button[], units: Units = "metric"): Card {
  const { plan, story } = trip;
  const words = summaryWords[language];
  const stretches = stretchesOf(trip);
  const [total, ...verdicts] = totalLines(breakdown(plan), language);
  const showsForecast =
    plan.days.length <= MOST_DAY_LINES && plan.days.some((day) => day.weather?.basis === "forecast");
  const sections: Section[] = [
    { lines: [tripSubtitle(trip, language), ...(story ? [[{ italic: shorten(story, STORY_LENGTH) }]] : [])] },
    ...daySections(trip, stretches, language, units),
    {
      lines: [
        ...stayLine(trip, language),
        ...climateLine(plan.days, language, units),
        ["💰 ", { bold: total }],
        ...verdicts,
      ],
    },
    bookingSection(trip, language),
    { lines: [...noticeLines(trip, language), `✅ ${checkedLine(trip, language)}`] },
  ];
  return {
    title: tripTitle(trip, language),
    sections: sections.filter(({ lines }) => lines.length > 0),
    footer: [
      ...(showsForecast ? [words.forecastShown] : []),
      ...(itemsOf(plan.days, "journey").some((leg) => leg.estimated && !leg.service) ? [words.estimatedJourneys] : []),
      ...approximateNote(plan.days, language),
      ...creditLines(trip, language),
    ],
    buttons: buttonRows(trip, stretches, language, extraButtons),
  };
}
