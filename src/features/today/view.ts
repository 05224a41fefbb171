import type { Action } from "../../actions/action.ts";
import type { Choice } from "../../actions/question.ts";
import { shorten } from "../../chat/lines.ts";
import { offer } from "../../conversation/offers.ts";
import type { Turn } from "../../conversation/turn.ts";
import { todayCard } from "../../render/cards/today-card.ts";
import { nameIn } from "../../trip/language.ts";
import { outingsLeft, type Report } from "../../trip/progress.ts";
import type { Trip } from "../../trip/trip.ts";
import { todayWords } from "../../wording/today.ts";
import { sharedUnits } from "../personal/settings.ts";

const LONGEST_NAME = 28;

export const reporting = ({ id }: Trip, report: Report): Action => ({ type: "today", trip: id, report });

/** A button for one stop. It holds the stop's id, so that pressed later it cannot mean another. */
export function stopChoices(turn: Turn, trip: Trip, day: number, news: "skip" | "done"): Choice[] {
  const today = trip.plan.days[day];
  return (today ? outingsLeft(today, turn.now.getTime()) : []).flatMap(({ place }) => {
    if (!place) return [];
    const label = todayWords[turn.language][news](shorten(nameIn(place, turn.language), LONGEST_NAME));
    return { label, actions: [reporting(trip, { news: [news], stop: place.id })] };
  });
}

/** Today's card, with a button for each thing that may have happened. */
export async function showToday(turn: Turn, trip: Trip, day: number): Promise<void> {
  const words = todayWords[turn.language];
  const nowMs = turn.now.getTime();
  const card = todayCard(trip, day, nowMs, turn.language, await sharedUnits(turn));
  const today = trip.plan.days[day];
  const choices = [
    ...stopChoices(turn, trip, day, "skip").slice(0, 1),
    ...stopChoices(turn, trip, day, "done").slice(0, 1),
    ...(["late", "tired", "rain", "hungry"] as const).map((news) => ({
      label: words.news[news],
      actions: [reporting(trip, { news: [news] })],
    })),
  ];
  const buttons = [[{ label: words.wholeDay, action: "day", args: [trip.id, String(day + 1)] }]];
  await offer(turn, {
    card: { ...card, buttons },
    choices: today && outingsLeft(today, nowMs).length > 0 ? choices : [],
    standing: true,
  });
}
