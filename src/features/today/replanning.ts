import { z } from "zod";
import { editing } from "../../actions/action.ts";
import { textCard } from "../../chat/card.ts";
import type { Begun } from "../../conversation/feature.ts";
import { offer } from "../../conversation/offers.ts";
import { type Turn, task } from "../../conversation/turn.ts";
import { without } from "../../fields.ts";
import { changeLines } from "../../render/cards/change-lines.ts";
import { placeOf } from "../../render/timeline.ts";
import { PlanAnswer } from "../../specialists/plan-trip.ts";
import { distanceKm } from "../../trip/geo.ts";
import { nameIn } from "../../trip/language.ts";
import { itemsOf } from "../../trip/plan.ts";
import { clockIn, isHeld, outingsLeft, Report } from "../../trip/progress.ts";
import type { Trip } from "../../trip/trip.ts";
import { formatDuration, formatTime } from "../../wording/format.ts";
import { todayWords } from "../../wording/today.ts";
import { tripWords } from "../../wording/trips.ts";
import type { PlanningContext } from "../plan/context.ts";
import { offerAgain, PlanJob, runJob, startJob } from "../plan/job.ts";
import { organises } from "../trips/access.ts";
import { pushVersion } from "../trips/earlier-versions.ts";
import { keepTrip, loadTrip } from "../trips/store.ts";
import { offerAnotherDay } from "./another-day.ts";
import { keptWishes, loosened } from "./requests.ts";
import { reporting, showToday, stopChoices } from "./view.ts";
import { whereabouts } from "./whereabouts.ts";

const USUAL_DELAYS = [15, 30, 60, 120];
/** A location further than this from all of the day's places is not the party's. */
const WITHIN_KM = 50;

const DayJob = PlanJob.extend({ trip: z.string(), version: z.int(), day: z.int(), report: Report });
type DayJob = z.infer<typeof DayJob>;

/** Plans the rest of today from what the travellers report. */
export function createReplanning(context: PlanningContext) {
  const { trips } = context;

  async function deliver(
    turn: Turn,
    before: Trip,
    { itinerary }: PlanAnswer & { status: "ok" },
    { day, report }: DayJob,
  ) {
    const { language } = turn;
    const words = todayWords[language];
    const gone = itemsOf(before.plan.days, "visit", "meal").find(
      ({ place }) => place && place.id === report.stop,
    )?.place;
    const kept = { ...keptWishes(before.asked, itinerary.plan, gone), dayRules: itinerary.asked.dayRules };
    const plan = { ...itinerary.plan, request: without({ ...itinerary.plan.request, ...kept }) };
    if (JSON.stringify(plan.days) === JSON.stringify(before.plan.days)) {
      turn.reply(textCard(words.stillWorks));
      return showToday(turn, before, day);
    }
    const trip = {
      ...before,
      plan,
      asked: without({ ...before.asked, ...kept }),
      story: undefined,
      version: before.version + 1,
    };
    await pushVersion(turn, before);
    await trips.save(turn, trip);
    await keepTrip(turn, trip.id);
    await trips.redraw(turn, trip.id);
    turn.post({
      title: words.replanned,
      sections: [{ lines: changeLines(before.plan, plan, language, trip.cities) }],
      buttons: [[{ label: tripWords[language].undo, action: "undo", args: [trip.id, String(trip.version)] }]],
    });
    await showToday(turn, trip, day);
    await offerAnotherDay(turn, before, trip, day, report.stop);
  }

  const replanning = task({
    name: "replan-today",
    input: DayJob,
    output: PlanAnswer,
    run: (job, call) => runJob(context, job, call),
    async done(turn, answer, job) {
      const trip = await loadTrip(turn, job.trip);
      if (!trip) return;
      if (trip.version !== job.version) return turn.submit(reporting(trip, job.report));
      if (answer.status === "ok") return deliver(turn, trip, answer, job);
      const { tripUnchanged } = tripWords[turn.language];
      turn.reply(
        answer.status === "infeasible"
          ? textCard(todayWords[turn.language].outOfReach)
          : textCard(answer.message, tripUnchanged),
      );
      await showToday(turn, trip, job.day);
    },
    failed(turn, { trip, report }) {
      const words = tripWords[turn.language];
      return offerAgain(turn, [words.planFailed, words.tripUnchanged], words.retry, { type: "today", trip, report });
    },
  });

  async function replan(turn: Turn, trip: Trip, day: number, told: Report): Promise<Begun> {
    const { language } = turn;
    const words = todayWords[language];
    const nowMs = turn.now.getTime();
    const today = trip.plan.days[day];
    const city = trip.cities.find(({ name }) => name === today?.city);
    if (!today || !city) return;
    const left = outingsLeft(today, nowMs);
    const { news, at } = told;
    if (left.length === 0) {
      if (news.includes("hungry"))
        return turn.submit({ type: "lookUp", trip: trip.id, topic: "food", details: { day: day + 1 } });
      return showToday(turn, trip, day);
    }
    if (
      at &&
      [city, ...today.items.flatMap((item) => placeOf(item) ?? [])].every((place) => distanceKm(place, at) > WITHIN_KM)
    ) {
      return turn.reply(textCard(words.tooFar));
    }
    if (news.includes("late") && !told.minutes) {
      const choices = USUAL_DELAYS.map((minutes) => ({
        label: words.lateBy(formatDuration(minutes, language)),
        actions: [reporting(trip, { ...told, minutes })],
      }));
      return offer(turn, { card: textCard(words.howLate), choices });
    }

    const ending = news.find((one) => one === "skip" || one === "done");
    const meant = ending && (told.stop ? left.find(({ place }) => place?.id === told.stop) : left[0]);
    if (ending && !meant?.place) {
      const choices = told.stop ? [] : stopChoices(turn, trip, day, ending);
      return offer(turn, { card: textCard(choices.length > 0 ? words.whichStop : words.notToday), choices });
    }
    const isThere = meant && Date.parse(meant.start) < nowMs;
    if (meant?.place && isHeld(meant, trip.plan) && !(isThere && ending === "done")) {
      const actions = [
        isThere
          ? reporting(trip, { ...told, news: ["done"], stop: meant.place.id })
          : editing(trip.id, { type: "drop", stop: meant.place.id }),
      ];
      const card = textCard(words.isHeld(nameIn(meant.place, language), formatTime(meant.start)));
      return offer(turn, { card, choices: [{ label: words.dropAnyway, actions }] });
    }
    const report: Report = { ...told, stop: meant?.place?.id };
    if (!(await organises(turn, trip))) {
      return offer(turn, {
        card: textCard(words.organiserOnly),
        choices: [{ label: words.replan, actions: [reporting(trip, report)] }],
        standing: true,
      });
    }

    report.at = await whereabouts(turn, trip.id, today, at);
    const { date, time } = clockIn(city, nowMs);
    const request = { ...loosened(trip.asked, left, report, day, time), startDate: trip.plan.request.startDate };
    const order = { request, previous: trip.plan, today: date, report };
    return startJob(context, turn, replanning, {
      order,
      trip,
      own: { trip: trip.id, version: trip.version, day, report },
    });
  }

  return { replanning, replan };
}
