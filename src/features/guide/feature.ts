import { z } from "zod";
import type { ActionOf } from "../../actions/action.ts";
import { GuideTopic } from "../../actions/action.ts";
import { type Button, inRows, textCard } from "../../chat/card.ts";
import type { Feature } from "../../conversation/feature.ts";
import type { Task } from "../../conversation/turn.ts";
import { type Turn, task } from "../../conversation/turn.ts";
import { without } from "../../fields.ts";
import { cityName } from "../../render/describe.ts";
import { guideCard } from "../../render/guide/guide-card.ts";
import { GuideQuestion, type NoData } from "../../specialists/guide.ts";
import type { Answers, Guide, Topic } from "../../specialists/guide-set.ts";
import { citiesOf } from "../../trip/changes.ts";
import type { Trip } from "../../trip/trip.ts";
import { guideWords } from "../../wording/guide.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import type { HearCommand } from "../hearing/hearing.ts";
import { settingsOf } from "../personal/settings.ts";
import type { Trips } from "../trips/card.ts";
import { actionButton, loadTrip, onTrip } from "../trips/store.ts";
import { subjectOf } from "../trips/subject.ts";
import { dayNumber } from "../trips/views.ts";
import { checklistButtons, tickOff } from "./checklist.ts";
import { replanForRain } from "./offers.ts";
import { questionOf, travellerOf } from "./question.ts";
import { TOPICS } from "./topics.ts";

const GuideJob = z.object({ question: GuideQuestion, tripId: z.string().optional() });

/** `day` counts from 1. With `only` it is about that day, and otherwise about that day's city. */
const guideButton = (label: string, trip: Trip, topic: Topic, day?: number, only?: boolean): Button => ({
  label,
  action: "guide",
  args: [trip.id, topic, ...(day ? [String(day)] : []), ...(only ? ["only"] : [])],
});

function otherCities(trip: Trip, topic: Topic, shown: string, { language }: Turn): Button[] {
  return citiesOf(trip.plan)
    .filter((city) => city !== shown)
    .map((city) => {
      const day = trip.plan.days.findIndex((other) => other.city === city) + 1;
      return guideButton(`📍 ${cityName(trip, city, language)}`, trip, topic, day);
    });
}

const isNoData = (answer: { status: string }): answer is NoData => answer.status === "no_data";

/** The task that asks one specialist, and shows its answer. */
function lookUpTask<Name extends Topic>(guide: Guide, topic: Name) {
  const { wholeTrip, show } = TOPICS[topic];
  const specialist = guide[topic];
  return task<z.infer<typeof GuideJob>, Answers[Name] | NoData>({
    name: `guide-${topic}`,
    input: GuideJob,
    output: specialist.output,
    run: ({ question }, call) => specialist.run(question, { ...call, progress() {} }),
    async done(turn, answer, { question: { city }, tripId }) {
      if (isNoData(answer)) return turn.reply(textCard(answer.message));
      const trip = await loadTrip(turn, tripId);
      const card = guideCard(topic, answer, { language: turn.language, units: (await settingsOf(turn)).units });
      if (trip && !wholeTrip) card.buttons = inRows(otherCities(trip, topic, city, turn), 4);
      await (show ? show(turn, { card, answer, trip, city }) : turn.reply(card));
    },
  });
}

/** Every specialist of the travel guide. */
export function createGuideFeature(
  guide: Guide,
  trips: Trips,
  gazetteer: Gazetteer,
  hearCommand: HearCommand,
): Feature {
  const topics = GuideTopic.options;
  const tasks = topics.map((topic) => lookUpTask(guide, topic) as Task<z.infer<typeof GuideJob>>);

  async function lookUp(turn: Turn, action: ActionOf<"lookUp">): Promise<void> {
    const { topic, details, around } = action;
    const found = await subjectOf(turn, action, gazetteer);
    const specialist = tasks[topics.indexOf(topic)];
    if (!found || !specialist) return;
    const subject = around ? without(found, "startDate", "endDate") : found;
    const traveller = await travellerOf(turn, subject, details);
    const question = { ...questionOf(subject, action, TOPICS[topic].wholeTrip), traveller, remarks: true };
    turn.lookUp(specialist, { question, tripId: subject.trip?.id });
  }

  async function packed(turn: Turn, trip: Trip, { things }: ActionOf<"packed">): Promise<void> {
    turn.start(packing, {
      tripId: trip.id,
      things,
      question: { city: trip.plan.days[0]?.city ?? "", plan: trip.plan },
    });
  }

  const packing = task({
    name: "tick-packed",
    input: GuideJob.extend({ tripId: z.string(), things: z.string() }),
    output: guide.packing.output,
    run: ({ question }, call) => guide.packing.run(question, { ...call, progress() {} }),
    done: (turn, list, { tripId, things }) =>
      list.status === "ok" ? tickOff(turn, list, tripId, things) : turn.reply(textCard(list.message)),
  });

  trips.extend({
    buttons: (trip, { language }) => topics.map((topic) => guideButton(guideWords[language].topic[topic], trip, topic)),
    dayButtons: (trip, day, { language }) => [
      guideButton(guideWords[language].nearbyButton, trip, "attractions", day, true),
    ],
  });

  const { en, zh } = guideWords;
  return {
    actions: { lookUp, packed: onTrip(packed) },
    tasks: [...tasks, packing],
    commands: topics.map((topic) => ({
      name: topic,
      description: { en: en.command[topic], zh: zh.command[topic] },
      response: "public",
      options: [{ name: "where", description: { en: en.whereOption, zh: zh.whereOption }, type: "city" }],
      handle: (turn, { text }) => hearCommand(turn, text, topic),
    })),
    buttons: [
      actionButton("guide", "public", (trip, [name, day, only]) => ({
        type: "lookUp",
        trip,
        topic: GuideTopic.catch("attractions").parse(name),
        details: { day: dayNumber(day) },
        around: !only,
      })),
      replanForRain,
      ...checklistButtons,
    ],
  };
}
