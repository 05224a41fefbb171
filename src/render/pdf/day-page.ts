import type { Line, Span } from "../../chat/card.ts";
import type { Language } from "../../trip/language.ts";
import type { Day } from "../../trip/plan.ts";
import type { Itinerary } from "../../trip/trip.ts";
import { exportWords } from "../../wording/exports.ts";
import { formatDate, formatTime, type Units } from "../../wording/format.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { holidayName } from "../../world/holidays.ts";
import { dayTotals } from "../cards/day-card.ts";
import { bookingSpans, noteSpans } from "../cards/notices.ts";
import { dotted, weatherText, whereabouts } from "../describe.ts";
import { pinShapes } from "../map/pins.ts";
import { COLOURS, dayColour } from "../palette.ts";
import { centreOf, circle, line, path, rectangle, type Scene, type Shape } from "../scene/scene.ts";
import { fitted, text, widthOf } from "../scene/type.ts";
import { type Entry, placeOf, timeline } from "../timeline.ts";
import { draw, heightOf, makeRoom, PAGE, type Pdf, type Prose, picture, write } from "./page.ts";

const RAIL_X = PAGE.left + 48;
const TEXT_X = RAIL_X + 18;
const DETAILS_WIDTH = 140;
const TITLE = { x: TEXT_X, width: PAGE.right - TEXT_X - DETAILS_WIDTH, size: 11, bold: true };
const SMALL = { x: TEXT_X, width: PAGE.right - TEXT_X, size: 8.5, fill: COLOURS.muted };
const GAPS_AND_TOTALS = 40;
const LEAST_MAP_HEIGHT = 110;
const PIN_KINDS = { visit: "sight", meal: "meal", stay: "hotel", journey: "station" } as const;

function paragraphsOf(entry: Entry, language: Language): [Line, Prose][] {
  const { item, title, details, why, warning, booking, directions } = entry;
  const alert = { ...SMALL, fill: COLOURS.warning };
  if (item.type === "transfer") {
    const link: Span[] = directions ? [" · ", { text: exportWords[language].directions, url: directions }] : [];
    return [
      [[`↓ ${dotted(title, details)}`, ...link], SMALL],
      ...entry.rides.map((ride): [Line, Prose] => [ride, { ...SMALL, fill: COLOURS.ink }]),
      ...(warning ? [warning] : []).map((text): [Line, Prose] => [text, alert]),
    ];
  }
  const names = placeOf(item)?.names;
  // What the signs say, to show to a driver.
  const local = item.type === "visit" && names?.local && !title.includes(names.local) && names.local;
  const notes: [Line | undefined, Prose][] = [
    [dotted(local, why, entry.station), { ...SMALL, size: 9, fill: COLOURS.ink }],
    [entry.tip, SMALL],
    [warning, alert],
    [booking && bookingSpans(booking), alert],
    ...entry.notes.map((note): [Line, Prose] => [noteSpans(note), note.kind === "warning" ? alert : SMALL]),
  ];
  return [
    [title, { ...TITLE, bold: item.type !== "free" }],
    ...notes.flatMap(([note, prose]): [Line, Prose][] => (note ? [[note, prose]] : [])),
  ];
}

function marginShapes({ item, number, details }: Entry, y: number, colour: string, isFirst: boolean): Shape[] {
  const spot = { x: RAIL_X, y };
  const time = text(formatTime(item.start), { x: PAGE.left, y }, { size: 10.5, bold: true, fill: COLOURS.ink });
  if (item.type === "transfer") return isFirst ? [time, path(circle(spot, 2.5), { fill: COLOURS.rule })] : [];
  const kind = item.type === "free" ? undefined : PIN_KINDS[item.type];
  const pin = kind
    ? pinShapes(
        { kind, number, colour: kind === "sight" || kind === "meal" ? colour : COLOURS.ink },
        { ...spot, radius: 9 },
      )
    : [path(circle(spot, 3.5), { fill: COLOURS.white, stroke: COLOURS.muted })];
  const aside =
    item.type === "journey" ? [] : [text(details, { x: PAGE.right, y }, { size: 8.5, fill: COLOURS.muted, anchor: 1 })];
  return [time, ...pin, ...aside];
}

function rowOf(pdf: Pdf, entry: Entry, language: Language) {
  const paragraphs = paragraphsOf(entry, language);
  // A journey's details are too long for the margin.
  if (entry.item.type === "journey") paragraphs.splice(1, 0, [entry.details, SMALL]);
  const height = paragraphs.reduce((sum, [content, prose]) => sum + heightOf(pdf, content, prose), 0) + 4.5;
  return { entry, paragraphs, height };
}

function schedule(pdf: Pdf, rows: ReturnType<typeof rowOf>[], colour: string): void {
  for (const [index, { entry, paragraphs, height }] of rows.entries()) {
    makeRoom(pdf, height);
    const [top, middle] = [pdf.y, pdf.y + (entry.item.type === "transfer" ? 5 : 6.6)];
    const rail = line(
      { x: RAIL_X, y: index ? top : middle },
      { x: RAIL_X, y: index < rows.length - 1 ? top + height : middle },
    );
    draw(pdf, [
      path(rail, { stroke: COLOURS.rule, lineWidth: 1.2 }),
      ...marginShapes(entry, middle, colour, index === 0),
    ]);
    for (const [content, prose] of paragraphs) write(pdf, content, prose);
    pdf.y += 4.5;
  }
}

export function dayPage(
  pdf: Pdf,
  trip: Itinerary,
  day: Day,
  map: Scene | undefined,
  language: Language,
  units?: Units,
): void {
  const words = itineraryWords[language];
  const index = trip.plan.days.indexOf(day);
  const colour = dayColour(index);
  const title = dotted(formatDate(day.date, language), whereabouts(trip, day, language));
  const label = { size: 14, bold: true, fill: COLOURS.white, anchor: 0.5 };
  const badge = { x: PAGE.left, y: PAGE.top, width: widthOf(words.day(index + 1), label) + 24, height: 36 };
  const x = badge.x + badge.width + 12;
  const style = { size: 17, bold: true, fill: COLOURS.ink };
  const about = dotted(
    day.weather && weatherText(day.weather, language, units),
    day.holiday && words.holiday(holidayName(day.holiday, language)),
  );
  const aboutStyle = { size: 9, fill: COLOURS.muted };

  pdf.addPage();
  pdf.outline.addItem(dotted(words.day(index + 1), title));
  draw(pdf, [
    path(rectangle(badge, 8), { fill: colour }),
    text(words.day(index + 1), centreOf(badge), label),
    text(fitted(title, style, PAGE.right - x), { x, y: PAGE.top + (about ? 10 : 18) }, style),
    text(fitted(about, aboutStyle, PAGE.right - x), { x, y: PAGE.top + 30 }, aboutStyle),
  ]);
  pdf.y = PAGE.top + 48;
  const rows = timeline(trip, index, language, units).map((entry) => rowOf(pdf, entry, language));
  // The map gives way, so that a full day stays on one page.
  const room = rows.reduce((left, { height }) => left - height, PAGE.bottom - pdf.y - GAPS_AND_TOTALS);
  if (map) picture(pdf, map, Math.max(LEAST_MAP_HEIGHT, room));
  else write(pdf, words.emptyDay);
  pdf.y += 16;
  schedule(pdf, rows, colour);
  pdf.y += 6;
  write(pdf, dayTotals(trip, day, language, units), { size: 9, bold: true, fill: COLOURS.brand, align: "right" });
}
