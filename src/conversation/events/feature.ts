import { z } from "zod";
import { textCard } from "../../chat/card.ts";
import { formatDate } from "../../language/format.ts";
import { Reading } from "../../language/reading.ts";
import { eventWords } from "../../language/wording/events.ts";
import type { Progress, SpecialistFor } from "../../specialists/contract.ts";
import { EventAnswer, EventPlan, EventWishes, Playlist, type planEvent } from "../../specialists/events.ts";
import { daysBetween } from "../../trip/time.ts";
import { without } from "../continue-reading.ts";
import { noteDialogue } from "../dialogue.ts";
import type { Feature } from "../feature.ts";
import { offer } from "../offers.ts";
import type { Talk } from "../talk.ts";
import { type Turn, task } from "../turn.ts";
import { askAbout, EVENT_DETAIL, withAnswer } from "./asking.ts";
import { eventCard, eventProgressCard, playlistCard } from "./cards.ts";

/** On the day itself, sightseeing ends here. */
const FREE_FROM = "13:00";

const Visit = EventPlan.pick({ origin: true, destination: true, date: true, arrive: true, leave: true }).partial({
  origin: true,
});
const Extra = z.union([z.object({ playlist: Playlist }), z.object({ visit: Visit })]);

export function createEvents(talk: Talk, coordinator: SpecialistFor<typeof planEvent>): Feature {
  function show(turn: Turn, plan: EventPlan): Promise<void> {
    const words = eventWords[turn.language];
    const visit = Visit.parse({ ...plan, origin: plan.flights && plan.origin });
    const playlist = plan.songs?.playlist;
    const choices = [
      { label: words.guestTrip, value: JSON.stringify({ visit }) },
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

  function planVisit(turn: Turn, { origin, destination, date, arrive, leave }: z.infer<typeof Visit>): Promise<void> {
    turn.reply(textCard(eventWords[turn.language].keptFree(formatDate(date, turn.language), FREE_FROM)));
    const dayRules = [{ day: daysBetween(arrive, date) + 1, endBy: FREE_FROM }];
    return talk.startPlan(turn, { origin, destinations: [destination], startDate: arrive, endDate: leave, dayRules });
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
          // The rules read a number as guests, and a genre at all, only once they know that it is an event.
          const { guests, music, occasion } = (await talk.read(turn, `venue, ${text}`)).reading;
          await talk.hear(turn, text, "event", without({ guests, music, occasion }));
        },
      },
    ],
    answers: {
      async [EVENT_DETAIL](turn, text, context) {
        const reading = await withAnswer(talk, turn, text, context);
        if (reading) await begin(turn, reading);
        return reading !== undefined;
      },
    },
    choices: {
      [EVENT_DETAIL]: (turn, value) => begin(turn, Reading.parse(JSON.parse(value))),
      "event-extra"(turn, value) {
        const extra = Extra.parse(JSON.parse(value));
        return "visit" in extra
          ? planVisit(turn, extra.visit)
          : turn.reply(playlistCard(extra.playlist, turn.language));
      },
    },
  };
}
