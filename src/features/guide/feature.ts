import { z } from "zod";
import { type Button, inRows, textCard } from "../../chat/card.ts";
import type { Command, Feature } from "../../conversation/feature.ts";
import type { Subject, Talk } from "../../conversation/talk.ts";
import { type Turn, task } from "../../conversation/turn.ts";
import { cityName } from "../../render/describe.ts";
import { guideCard } from "../../render/guide/guide-card.ts";
import { GuideQuestion, type NoData } from "../../specialists/guide.ts";
import type { Answers, Guide, Topic } from "../../specialists/guide-set.ts";
import { citiesOf } from "../../trip/changes.ts";
import type { Trip } from "../../trip/trip.ts";
import type { Reading } from "../../understand/reading.ts";
import { conversationWords } from "../../wording/conversation.ts";
import { guideWords } from "../../wording/guide.ts";
import { settingsOf } from "../personal/settings.ts";
import { loadTrip } from "../trips/store.ts";
import { tripAction } from "../trips/views.ts";
import { checklistActions } from "./checklist.ts";
import { createChoices } from "./offers.ts";
import { questionOf, travellerOf } from "./question.ts";
import { TOPICS } from "./topics.ts";

const Errand = z.object({ question: GuideQuestion, tripId: z.string().optional() });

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

/** The task, the command and the handler of one specialist. */
function serve<Name extends Topic>(talk: Talk, guide: Guide, topic: Name) {
  const { intent, spoken, wholeTrip, show } = TOPICS[topic];
  const specialist = guide[topic];
  const lookUp = task<z.infer<typeof Errand>, Answers[Name] | NoData>({
    name: `guide-${topic}`,
    input: Errand,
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

  async function ask(turn: Turn, subject: Subject, reading: Reading): Promise<void> {
    const traveller = await travellerOf(talk, turn, subject, reading);
    const question = { ...questionOf(subject, reading, wholeTrip), traveller, remarks: true };
    turn.lookUp(lookUp, { question, tripId: subject.trip?.id });
  }

  async function hear(turn: Turn, reading: Reading): Promise<void> {
    const subject = await talk.subjectOf(turn, reading);
    if (subject) await ask(turn, subject, reading);
  }

  const { en, zh } = guideWords;
  const command: Command = {
    name: topic,
    spoken,
    description: { en: en.command[topic], zh: zh.command[topic] },
    response: "public",
    options: [{ name: "where", description: { en: en.whereOption, zh: zh.whereOption }, type: "city" }],
    handle: (turn, { text }) => talk.hear(turn, text, intent),
  };
  return { topic, intent, lookUp, command, ask, hear };
}

/** Every specialist of the travel guide, by button, command and sentence. */
export function createGuideFeature(talk: Talk, guide: Guide): Feature {
  const served = (Object.keys(TOPICS) as Topic[]).map((topic) => serve(talk, guide, topic));
  const { actions, choices } = createChoices(talk);

  const press = tripAction("guide", "public", async (turn, trip, [name, number = "1", only]) => {
    const specialist = served.find(({ topic }) => topic === name);
    const day = trip.plan.days[Number(number) - 1];
    if (!specialist || !day) return turn.whisper(textCard(conversationWords[turn.language].staleButton));
    const dates = only ? { startDate: day.date, endDate: day.date } : {};
    await specialist.ask(turn, { city: day.city, trip, ...dates }, { intents: [specialist.intent], ...dates });
  });

  return {
    commands: served.map(({ command }) => command),
    actions: [press, ...actions, ...checklistActions],
    tasks: served.map(({ lookUp }) => lookUp),
    intents: Object.fromEntries(served.map(({ intent, hear }) => [intent, hear])),
    choices,
    tripButtons: (trip, { language }) =>
      served.map(({ topic }) => guideButton(guideWords[language].topic[topic], trip, topic)),
    dayButtons: (trip, day, { language }) => [
      guideButton(guideWords[language].nearbyButton, trip, "attractions", day, true),
    ],
  };
}
