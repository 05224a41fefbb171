import type { Card, Line, Section, Span } from "../../chat/card.ts";
import { shorten } from "../../chat/lines.ts";
import { builtInRates } from "../../sources/prices/estimates.ts";
import { describeOffer, dotted } from "../../sources/tickets/describe-offer.ts";
import type { Progress } from "../../specialists/contract.ts";
import {
  type Estimate,
  EVENT_STEPS,
  type EventPlan,
  type Flights,
  type Music,
  type Playlist,
  type Track,
  type Venue,
  type Venues,
} from "../../specialists/events.ts";
import type { Language } from "../../trip/language.ts";
import { convert, type Money, money, times } from "../../trip/money.ts";
import type { Budget } from "../../trip/request.ts";
import { eventWords } from "../../wording/events.ts";
import { formatDateRange, formatDuration, formatList, formatMoney } from "../../wording/format.ts";
import { ticketWords } from "../../wording/tickets.ts";

const TRACKS_SHOWN = 3;
const LONGEST_TITLE = 70;
const ICONS = { started: "⏳", done: "✅", failed: "⚠️" };

const linked = (text: string, url: string | undefined): Span => (url ? { text, url } : text);

export function eventProgressCard(reports: Progress[], language: Language): Card {
  const words = eventWords[language];
  const lines = EVENT_STEPS.flatMap((step) => {
    const latest = reports.findLast((report) => report.step === step);
    return latest ? `${ICONS[latest.state]} ${words.steps[step]}` : [];
  });
  return { title: words.working, sections: [{ lines }] };
}

function flightSection({ offers, bothWays, notes }: Flights, origin: string, language: Language): Section {
  const words = eventWords[language];
  const lines = offers.flatMap((offer): Line[] => {
    const [first = "", ...rest] = describeOffer(offer, language);
    return [[linked(first, offer.url)], ...rest];
  });
  const gap = offers.length > 0 ? words.oneWayOnly : notes.length === 0 && words.noFlights;
  return { heading: `✈️ ${words.flightsFrom(origin)}`, lines: [...lines, ...(!bothWays && gap ? [gap] : []), ...notes] };
}

function venueLines({ name, about, url, capacity, price, isChosen }: Venue, language: Language): Line[] {
  const words = eventWords[language];
  const size = capacity
    ? [words.holds(capacity.guests), linked(capacity.source, capacity.url)]
    : [words.capacityUnknown];
  const cost = price ? [` · ${words.aGuest(formatMoney(price, language))}`] : [];
  return [
    ["• ", linked(name, url), " · ", ...size, ...cost, ...(isChosen ? [` · ${words.chosen}`] : [])],
    ...(about ? [[{ italic: about }]] : []),
  ];
}

function venueSection({ venues, pages, tooSmall, failed, unsearched }: Venues, language: Language): Section {
  const words = eventWords[language];
  const lines = [
    ...(venues.length > 0
      ? venues.flatMap((venue) => venueLines(venue, language))
      : [unsearched ? words.venuesUnsearched : words.noVenues]),
    ...(tooSmall > 0 ? [words.tooSmall(tooSmall)] : []),
    ...pages.map(({ title, url }) => [words.onTheWeb, linked(shorten(title, LONGEST_TITLE), url)]),
    ...(failed.length > 0 ? [words.silent(formatList(failed, language))] : []),
  ];
  return { heading: `🏛️ ${words.steps.venues}`, lines };
}

const trackLine = ({ title, artist, url }: Track, at: number): Line => [
  `${at + 1}. `,
  linked(shorten(title, LONGEST_TITLE), url),
  ...(artist ? [` – ${shorten(artist, LONGEST_TITLE)}`] : []),
];

function playlistSummary({ tracks, seconds, cost, source }: Playlist, language: Language): string {
  const words = eventWords[language];
  const length = formatDuration(seconds / 60, language);
  return dotted(words.tracks(tracks.length), length, cost && formatMoney(cost, language), words.musicFrom[source]);
}

function musicSection({ playlist, failed, unsearched }: Music, music: string, language: Language): Section {
  const words = eventWords[language];
  const found = playlist
    ? [playlistSummary(playlist, language), ...playlist.tracks.slice(0, TRACKS_SHOWN).map(trackLine)]
    : [];
  const lines = [...found, ...failed.map((source) => words.musicFailed[source])];
  const genre = Object.entries(words.genres).find(([name]) => name === music)?.[1] ?? music;
  return {
    heading: `🎵 ${dotted(words.steps.playlist, genre)}`,
    lines: lines.length > 0 ? lines : [unsearched ? words.musicUnsearched : words.noTracks],
  };
}

/** Pence in an estimate would claim a precision that it does not have. */
const roughly = ({ minor, currency }: Money): Money => ({ minor: Number(minor.toPrecision(3)), currency });

function budgetLines(
  { estimate: { total, upTo = total }, guests }: EventPlan,
  budget: Budget | undefined,
  language: Language,
): string[] {
  if (!budget) return [];
  const limit = money(
    budget.amount * (budget.per.startsWith("person") ? guests : 1),
    budget.currency ?? total.currency,
  );
  const most = convert(limit, total.currency, builtInRates())?.minor;
  if (most === undefined) return [];
  const verdict = most >= upTo.minor ? "within" : most >= total.minor ? "maybe" : "over";
  return [eventWords[language].budget[verdict](formatMoney(limit, language))];
}

function estimateSection({ lines, unknown, total, upTo }: Estimate, verdict: string[], language: Language): Section {
  const words = eventWords[language];
  const span = (low: Money, high?: Money) =>
    [low, high ?? []]
      .flat()
      .map((sum) => formatMoney(sum, language))
      .join("–");
  const sums = lines.map(({ cost, count, each, sum, upTo }) =>
    dotted(
      words.cost[cost],
      `${count > 1 ? `${count} × ${span(each, upTo)} = ` : ""}${span(sum, upTo && times(upTo, count))}`,
      upTo && words.ruleOfThumb,
    ),
  );
  const missing = formatList(
    unknown.map((cost) => words.costName[cost]),
    language,
  );
  return {
    heading: `💰 ${words.estimate}`,
    lines: [
      ...sums,
      ...(sums.length > 0 ? [[{ bold: words.about(span(roughly(total), upTo && roughly(upTo))) }]] : []),
      ...(missing ? [words.notCounted(missing)] : []),
      ...verdict,
      ...(upTo ? [words.rangesFrom] : []),
    ],
  };
}

export function eventCard(plan: EventPlan, language: Language, budget?: Budget): Card {
  const { occasion, cityNames, date, guests, music, flights, venues, songs, estimate } = plan;
  const words = eventWords[language];
  const credits = new Map([...(flights?.credits ?? []), ...venues.credits].map(({ text, url }) => [text, url]));
  const sources = [...credits].flatMap(([text, url]) => [" · ", linked(ticketWords[language].source(text), url)]);
  return {
    title: words.title(words.occasion[occasion], cityNames.destination),
    sections: [
      { lines: [dotted(formatDateRange(date, date, language), words.guests(guests))] },
      ...(flights ? [flightSection(flights, cityNames.origin, language)] : []),
      venueSection(venues, language),
      ...(songs ? [musicSection(songs, music, language)] : []),
      estimateSection(estimate, budgetLines(plan, budget, language), language),
    ],
    footer: [words.notAQuote, sources.slice(1)],
    buttons: flights?.searchUrl ? [[{ label: words.searchFlights, url: flights.searchUrl }]] : [],
  };
}

export const playlistCard = (playlist: Playlist, language: Language): Card => ({
  title: `🎵 ${eventWords[language].steps.playlist}`,
  sections: [{ lines: [playlistSummary(playlist, language)] }, { lines: playlist.tracks.map(trackLine) }],
});
