import { z } from "zod";
import type { ActionOf } from "../../actions/action.ts";
import { Details } from "../../actions/details.ts";
import type { Choice } from "../../actions/question.ts";
import { textCard } from "../../chat/card.ts";
import type { Feature } from "../../conversation/feature.ts";
import { offer } from "../../conversation/offers.ts";
import { type Turn, task } from "../../conversation/turn.ts";
import { without } from "../../fields.ts";
import type { Progress, SpecialistFor } from "../../specialists/contract.ts";
import { EventAnswer, type EventPlan, EventWishes, type planEvent } from "../../specialists/events.ts";
import { eventWords } from "../../wording/events.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import type { HearCommand } from "../hearing/hearing.ts";
import { askAboutEvent } from "./asking.ts";
import { eventCard, eventProgressCard, playlistCard } from "./cards.ts";
import { guestTrip } from "./guest-trip.ts";

export function createEvents(
  coordinator: SpecialistFor<typeof planEvent>,
  gazetteer: Gazetteer,
  hearCommand: HearCommand,
): Feature {
  function show(turn: Turn, plan: EventPlan): Promise<void> {
    const { language } = turn;
    const words = eventWords[language];
    const playlist = plan.songs?.playlist;
    const { visit, note } = guestTrip(plan, language);
    const choices: Choice[] = [
      {
        label: words.guestTrip,
        actions: [
          { type: "card", card: textCard(note) },
          { type: "plan", details: visit },
        ],
      },
    ];
    if (playlist)
      choices.push({ label: words.wholePlaylist, actions: [{ type: "card", card: playlistCard(playlist, language) }] });
    return offer(turn, { card: eventCard(plan, language), choices, standing: true });
  }

  const coordinate = task({
    name: "coordinate-event",
    input: z.object({ wishes: EventWishes, details: Details }),
    output: EventAnswer,
    run({ wishes }, call) {
      const reports: Progress[] = [];
      const progress = (report: Progress) => {
        reports.push(report);
        call.show(eventProgressCard(reports, call.language));
      };
      return coordinator.run(wishes, { ...call, progress });
    },
    done: (turn, answer, { details }) =>
      answer.status === "ok" ? show(turn, answer) : askAboutEvent(turn, answer, { type: "event", details }, gazetteer),
  });

  function event(turn: Turn, { details }: ActionOf<"event">): void {
    const { occasion, destinations, origin, startDate: date, guests, music } = details;
    const wishes = { occasion, destination: destinations?.[0], origin, date, guests, music };
    turn.start(coordinate, { wishes, details: without(details, "asks") });
  }

  return {
    actions: { event },
    tasks: [coordinate],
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
        handle: (turn, { text }) => hearCommand(turn, text, "event"),
      },
    ],
  };
}
