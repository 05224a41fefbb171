import { editing } from "../../actions/action.ts";
import { textCard } from "../../chat/card.ts";
import { shorten } from "../../chat/lines.ts";
import { offer } from "../../conversation/offers.ts";
import type { Turn } from "../../conversation/turn.ts";
import { isIcon } from "../../planner/appeal.ts";
import { sightsOf } from "../../render/describe.ts";
import { openWindows } from "../../trip/hours.ts";
import { nameIn } from "../../trip/language.ts";
import type { Place } from "../../trip/place.ts";
import type { Trip } from "../../trip/trip.ts";
import { formatDate, formatList } from "../../wording/format.ts";
import { todayWords } from "../../wording/today.ts";
import { isWished } from "./requests.ts";

const MOST_DAYS = 2;
const LONGEST_NAME = 40;

/** Offers later days for each must-see that a new plan for the day has lost, unless it was let go. */
export async function offerAnotherDay(
  turn: Turn,
  before: Trip,
  { id, plan }: Trip,
  day: number,
  letGo?: string,
): Promise<void> {
  const kept = new Set([letGo, ...sightsOf(plan.days).map((place) => place.id)]);
  const isMustSee = (place: Place) =>
    isIcon(place) || place.bookDaysAhead !== undefined || isWished(place, before.asked);
  const lost = sightsOf(before.plan.days).filter((place) => !kept.has(place.id) && isMustSee(place));
  if (lost.length === 0) return;
  const { language } = turn;
  const words = todayWords[language];
  const daysFor = (place: Place) =>
    plan.days
      .slice(day + 1)
      .filter(({ city, dayTrip }) => city === plan.days[day]?.city && (!dayTrip || dayTrip === place.dayTrip))
      .filter(({ date, holiday }) => openWindows(place.hours, date, holiday !== undefined)?.length !== 0)
      .toSorted((a, b) => sightsOf([a]).length - sightsOf([b]).length)
      .slice(0, MOST_DAYS);
  const choices = lost.flatMap((place) =>
    daysFor(place).map((other) => ({
      label: words.onDay(shorten(nameIn(place, language), LONGEST_NAME), formatDate(other.date, language)),
      actions: [editing(id, { type: "add", place: place.name, day: plan.days.indexOf(other) + 1 })],
    })),
  );
  const names = lost.map((place) => nameIn(place, language));
  const dayless = lost
    .filter((place) => daysFor(place).length === 0)
    .map((place) => words.noOtherDay(nameIn(place, language)));
  await offer(turn, {
    card: textCard(words.noLongerFits(formatList(names, language)), ...dayless),
    choices,
    standing: true,
  });
}
