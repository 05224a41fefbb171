import type { ActionOf } from "../../actions/action.ts";
import type { Details } from "../../actions/details.ts";
import { textCard } from "../../chat/card.ts";
import type { Begun, Feature } from "../../conversation/feature.ts";
import type { Turn } from "../../conversation/turn.ts";
import { clockIn, dayAt } from "../../trip/progress.ts";
import { outingIn, reportIn } from "../../understand/on-the-road.ts";
import { formatDate } from "../../wording/format.ts";
import { todayWords } from "../../wording/today.ts";
import { situationFor } from "../hearing/situation.ts";
import type { PlanningContext } from "../plan/context.ts";
import { actionButton, currentTrip, tripOf } from "../trips/store.ts";
import { tripUnderWay } from "../trips/under-way.ts";
import { createReplanning } from "./replanning.ts";
import { showToday } from "./view.ts";

/** A companion on the road: what is next, and the rest of the day when things go otherwise. */
export function createToday(context: PlanningContext): Feature {
  const { trips, gazetteer } = context;
  const { replanning, replan } = createReplanning(context);

  trips.extend({
    buttons: (trip, { now, language }) =>
      dayAt(trip, now.getTime()) === undefined
        ? []
        : [{ label: todayWords[language].button, action: "today", args: [trip.id], primary: true }],
  });

  /** They are there already, so the day has no journey, and its date is the city's own. */
  function planOuting(turn: Turn, outing: Details) {
    const [name] = outing.destinations ?? [];
    const city = name ? gazetteer.find(name) : undefined;
    if (!city) return turn.reply(textCard(todayWords[turn.language].noTrip));
    const startDate = clockIn(city, turn.now.getTime()).date;
    turn.submit({ type: "plan", details: { ...outing, origin: name, startDate, days: 1 } });
  }

  async function today(turn: Turn, { trip: id, report, outing }: ActionOf<"today">): Promise<Begun> {
    if (outing) return planOuting(turn, outing);
    const words = todayWords[turn.language];
    const trip = id ? await tripOf(turn, id) : ((await tripUnderWay(turn)) ?? (await currentTrip(turn)));
    if (!trip) return id ? undefined : turn.reply(textCard(words.noTrip));
    const day = dayAt(trip, turn.now.getTime());
    if (day !== undefined) return report ? replan(turn, trip, day, report) : showToday(turn, trip, day);
    const { startDate, endDate } = trip.plan.request;
    const isAhead = turn.now.toISOString() < `${startDate}T24`;
    const when = isAhead
      ? words.notBegun(formatDate(startDate, turn.language))
      : words.isOver(formatDate(endDate, turn.language));
    turn.reply(textCard(when, words.noTrip));
  }

  const { en, zh } = todayWords;
  return {
    actions: { today },
    tasks: [replanning],
    commands: [
      {
        name: "today",
        description: { en: en.command, zh: zh.command },
        response: "public",
        options: [{ name: "news", description: { en: en.option, zh: zh.option }, type: "text" }],
        async handle(turn, { text }) {
          if (!text.trim()) return turn.submit({ type: "today" });
          const situation = await situationFor(context, turn, text);
          const asked = reportIn(text, situation, true) ?? outingIn(text, situation, true);
          if (!asked && (await tripUnderWay(turn))) turn.reply(textCard(todayWords[turn.language].notRead));
          turn.submit(asked ?? { type: "today" });
        },
      },
    ],
    buttons: [actionButton("today", "public", (trip) => ({ type: "today", trip }))],
  };
}
