import { z } from "zod";
import type { Button, Card } from "../../chat/card.ts";
import { type Task, type Turn, task } from "../../conversation/turn.ts";
import { dayCard } from "../../render/cards/day-card.ts";
import { creditLines } from "../../render/cards/notices.ts";
import { nextLines } from "../../render/cards/today-card.ts";
import { dotted, tripTitle } from "../../render/describe.ts";
import { bookingLines } from "../../render/guide/places.ts";
import { weatherLines } from "../../render/guide/weather.ts";
import { momentIn } from "../../render/moment.ts";
import { timeline } from "../../render/timeline.ts";
import { GuideQuestion } from "../../specialists/guide.ts";
import type { Guide } from "../../specialists/guide-set.ts";
import type { WeatherReport } from "../../specialists/weather.ts";
import { rainedOn } from "../../trip/outdoors.ts";
import { isOuting } from "../../trip/progress.ts";
import { IsoDate } from "../../trip/time.ts";
import type { Trip } from "../../trip/trip.ts";
import { todayWords } from "../../wording/today.ts";
import { rainButton } from "../guide/offers.ts";
import { sharedUnits } from "../personal/settings.ts";
import { loadTrip } from "../trips/store.ts";
import { remindersOf } from "./due.ts";
import { endWatches, keepWatch, type Watch, watchOf } from "./watch.ts";
import { reminderWords } from "./wording.ts";

/** A worker's clock may be a little behind the one that set the timer. */
const EARLY_MS = 60_000;

export const switchButton = ({ id }: Trip, { language }: Turn, to: "on" | "off"): Button => ({
  label: reminderWords[language][to === "on" ? "turnOn" : "turnOff"],
  action: "reminders",
  args: [id, to],
});

export const toCome = (trip: Trip, { zone, sent }: Pick<Watch, "zone" | "sent">, { now }: Turn) =>
  remindersOf(trip, zone).filter(({ key, untilMs }) => untilMs > now.getTime() && !sent.includes(key));

async function briefingCard(turn: Turn, trip: Trip, date: string, report?: WeatherReport): Promise<Card | undefined> {
  const at = trip.plan.days.findIndex((day) => day.date === date);
  const day = trip.plan.days[at];
  if (!day) return undefined;
  const latest = report?.days.find((weather) => weather.date === date);
  // The forecast that the plan was made with is stale by now.
  const weather = latest ?? (day.weather?.basis === "climate" ? day.weather : undefined);
  const today = { ...trip, plan: { ...trip.plan, days: trip.plan.days.with(at, { ...day, weather }) } };
  const units = await sharedUnits(turn);
  const words = todayWords[turn.language];
  const now = { label: words.button, action: "today", args: [trip.id], primary: true };
  const card = dayCard(today, at, turn.language, [now, switchButton(trip, turn, "off")], units);
  // Breakfast needs no telling.
  const stops = timeline(trip, at, turn.language, units).filter(({ item }) => item.type !== "meal" || isOuting(item));
  const nowMs = turn.now.getTime();
  const next = nextLines(trip, momentIn(stops, nowMs), nowMs, turn.language);
  return {
    ...card,
    sections: [
      { lines: [reminderWords[turn.language].goodMorning, ...(latest?.advice ?? [])] },
      ...(next.length > 0 ? [{ heading: words.next, lines: next }] : []),
      ...card.sections,
    ],
    footer: [...(card.footer ?? []), ...(report ? creditLines(report, turn.language) : [])],
  };
}

/** Each day that has turned wet is told of once. */
async function offerReplan(turn: Turn, trip: Trip, watch: Watch, report: WeatherReport): Promise<void> {
  const keyOf = ({ date }: { date: string }) => `rain ${date}`;
  const isAhead = ({ items }: Trip["plan"]["days"][number]) =>
    items.some(({ type, start }) => type === "visit" && Date.parse(start) > turn.now.getTime());
  const keys = rainedOn(trip.plan, report.days)
    .filter(isAhead)
    .map(keyOf)
    .filter((key) => !watch.sent.includes(key));
  if (keys.length === 0) return;
  await keepWatch(turn, { ...watch, sent: [...watch.sent, ...keys] });
  const { language } = turn;
  const days = report.days.filter((day) => keys.includes(keyOf(day)));
  turn.post({
    title: dotted(reminderWords[language].turned, tripTitle(trip, language)),
    sections: [{ lines: weatherLines(days, { language, units: await sharedUnits(turn) }) }],
    footer: creditLines(report, language),
    buttons: [[rainButton(trip, turn), switchButton(trip, turn, "off")]],
  });
}

/** One timer a trip, which reads the trip as it stands when it wakes. So nothing stale is ever sent. */
export function createSending(weather: Guide["weather"]) {
  async function arm(turn: Turn, trip: Trip, watch: Watch): Promise<void> {
    if (watch.timer) turn.cancel(watch.timer.id);
    const [next] = toCome(trip, watch, turn);
    if (!next) return void (await endWatches(turn, ({ tripId }) => tripId === trip.id));
    const id = turn.start(timer, trip.id, { at: new Date(next.atMs), forEveryone: true });
    await keepWatch(turn, { ...watch, timer: { id, user: turn.user.id } });
  }

  const Look = z.object({ tripId: z.string(), question: GuideQuestion, briefing: IsoDate.optional() });
  async function tell(turn: Turn, { tripId, briefing }: z.infer<typeof Look>, report?: WeatherReport): Promise<void> {
    const [trip, watch] = [await loadTrip(turn, tripId), await watchOf(turn, tripId)];
    if (!trip || !watch) return;
    const card = briefing && (await briefingCard(turn, trip, briefing, report));
    if (card) turn.post(card);
    if (report) await offerReplan(turn, trip, watch, report);
    await arm(turn, trip, (await watchOf(turn, tripId)) ?? watch);
  }

  const look = task({
    name: "reminder-weather",
    input: Look,
    output: weather.output,
    run: ({ question }, call) => weather.run(question, { ...call, progress() {} }),
    done: (turn, report, input) => tell(turn, input, report.status === "ok" ? report : undefined),
    failed: (turn, input) => tell(turn, input),
  });

  const timer: Task<string, undefined> = task({
    name: "reminder",
    input: z.string(),
    output: z.undefined(),
    async done(turn, _, tripId, taskId) {
      const [trip, kept] = [await loadTrip(turn, tripId), await watchOf(turn, tripId)];
      if (!trip || kept?.timer?.id !== taskId) return;
      const due = toCome(trip, kept, turn).filter(({ atMs }) => atMs <= turn.now.getTime() + EARLY_MS);
      const watch = { ...kept, timer: undefined, sent: [...kept.sent, ...due.map(({ key }) => key)] };

      const bookings = due.flatMap((reminder) =>
        reminder.type === "book"
          ? [{ ...reminder, urgent: Date.parse(reminder.bookBy ?? "") <= turn.now.getTime() }]
          : [],
      );
      if (bookings.length > 0) {
        turn.post({
          title: dotted(reminderWords[turn.language].timeToBook, tripTitle(trip, turn.language)),
          sections: [{ lines: bookingLines(bookings, turn.language) }],
          buttons: [[switchButton(trip, turn, "off")]],
        });
      }
      if (due.length === bookings.length) return arm(turn, trip, watch);
      await keepWatch(turn, watch);
      const briefing = due.findLast((reminder) => reminder.type === "briefing")?.date;
      const question = { city: trip.plan.days[0]?.city ?? "", plan: trip.plan };
      turn.start(look, { tripId, question, briefing }, { forEveryone: true });
    },
  });

  return { arm, tasks: [timer, look] };
}
