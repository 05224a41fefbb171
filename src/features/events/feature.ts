import { z } from "zod";
import { textCard } from "../../chat/card.ts";
import { continued, without } from "../../conversation/continue-reading.ts";
import { dialogueOf, noteDialogue } from "../../conversation/dialogue.ts";
import type { Feature } from "../../conversation/feature.ts";
import { isAQuestion } from "../../conversation/fragments.ts";
import { offer } from "../../conversation/offers.ts";
import type { Talk } from "../../conversation/talk.ts";
import { type Turn, task } from "../../conversation/turn.ts";
import type { Progress, SpecialistFor } from "../../specialists/contract.ts";
import { EventAnswer, type EventPlan, EventWishes, Playlist, type planEvent } from "../../specialists/events.ts";
import { Request } from "../../trip/request.ts";
import { Reading } from "../../understand/reading.ts";
import { eventWords } from "../../wording/events.ts";
import { askAbout, detailsIn, EVENT_DETAIL, isAboutSomethingElse, withAnswer } from "./asking.ts";
import { eventCard, eventProgressCard, playlistCard } from "./cards.ts";
import { guestTrip } from "./guest-trip.ts";

const Extra = z.union([z.object({ playlist: Playlist }), z.object({ visit: Request, note: z.string() })]);

export function createEvents(talk: Talk, coordinator: SpecialistFor<typeof planEvent>): Feature {
  function show(turn: Turn, plan: EventPlan): Promise<void> {
    const words = eventWords[turn.language];
    const playlist = plan.songs?.playlist;
    const choices = [
      { label: words.guestTrip, value: JSON.stringify(guestTrip(plan, turn.language)) },
      ...(playlist ? [{ label: words.wholePlaylist, value: JSON.stringify({ playlist }) }] : []),
    ];
    return offer(turn, { name: "event-extra", card: eventCard(plan, turn.language), choices, standing: true });
  }

  const coordinate = task({
    name: "plan-event",
    input: z.object({ wishes: EventWishes, reading: Reading }),
    output: EventAnswer,
    run({ wishes }, call) {
      const reports: Progress[] = [];
      const progress = (report: Progress) => {
        reports.push(report);
        call.show(eventProgressCard(reports, call.language));
      };
      return coordinator.run(wishes, { ...call, progress });
    },
    done: (turn, answer, { reading }) =>
      answer.status === "ok" ? show(turn, answer) : askAbout(talk, turn, answer, reading),
  });

  async function begin(turn: Turn, heard: Reading): Promise<void> {
    const reading: Reading = { ...without(heard, "asks"), intents: ["event"] };
    const { occasion, destinations, origin, startDate: date, guests, music } = reading;
    await noteDialogue(turn, { topic: reading });
    turn.start(coordinate, {
      wishes: { occasion, destination: destinations?.[0], origin, date, guests, music },
      reading,
    });
  }

  return {
    tasks: [coordinate],
    intents: { event: begin },
    commands: [
      {
        name: "event",
        description: { en: "Plan a wedding, a birthday or an offsite", zh: "策划婚礼、生日会或团建" },
        response: "public",
        options: [
          {
            name: "request",
            type: "text",
            description: {
              en: "Such as: a wedding in Paris for 100 guests, jazz",
              zh: "例如：在三亚办婚礼，80位宾客，爵士乐",
            },
          },
        ],
        async handle(turn, { text }) {
          await talk.hear(turn, text, "event", await detailsIn(talk, turn, text));
        },
      },
    ],
    // "Make it 80 guests" reads like a new event, and "rock instead" like nothing at all.
    async overhear(turn, { text, reading }) {
      const { topic } = await dialogueOf(turn);
      if (topic?.intents[0] !== "event" || reading.destinations || reading.choices) return false;
      if (isAboutSomethingElse(reading) || isAQuestion(text)) return false;
      const details = await detailsIn(talk, turn, text);
      if (Object.keys(details).length === 0) return false;
      await begin(turn, continued(topic, { ...details, ...without({ origin: reading.origin }) }));
      return true;
    },
    answers: {
      async [EVENT_DETAIL](turn, text, context) {
        const reading = await withAnswer(talk, turn, text, context);
        if (reading) await begin(turn, reading);
        return reading !== undefined;
      },
    },
    choices: {
      [EVENT_DETAIL]: (turn, value) => begin(turn, Reading.parse(JSON.parse(value))),
      async "event-extra"(turn, value) {
        const extra = Extra.parse(JSON.parse(value));
        if ("playlist" in extra) return turn.reply(playlistCard(extra.playlist, turn.language));
        turn.reply(textCard(extra.note));
        await talk.startPlan(turn, extra.visit);
      },
    },
  };
}
