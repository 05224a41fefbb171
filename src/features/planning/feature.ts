import { textCard } from "../../chat/card.ts";
import { without } from "../../conversation/continue-reading.ts";
import type { Desk } from "../../conversation/desk.ts";
import { dispatch } from "../../conversation/dispatch.ts";
import type { Feature } from "../../conversation/feature.ts";
import { ask } from "../../conversation/questions.ts";
import type { Talk } from "../../conversation/talk.ts";
import type { Turn } from "../../conversation/turn.ts";
import { Assumption } from "../../trip/trip.ts";
import type { Reading } from "../../understand/reading.ts";
import { tripWords } from "../../wording/trips.ts";
import { walkthroughWords } from "../../wording/walkthrough.ts";
import { tripAction } from "../trips/views.ts";
import { PLAN_OPTIONS, readOptions } from "./options.ts";
import { offerRegion } from "./regions.ts";
import { AGAIN, planAgain } from "./setbacks.ts";
import { planReading } from "./start.ts";
import { createSuggestTask } from "./suggestions.ts";
import { ALL_STEPS, askFor, walkOn } from "./walkthrough.ts";

export function createPlanning(desk: Desk, hear: Talk["hear"]): Feature {
  const suggest = createSuggestTask(desk);

  async function plan(turn: Turn, heard: Reading): Promise<void> {
    const reading: Reading = { ...without(heard, "asks", "implied"), intents: ["plan"] };
    const region = reading.region ? desk.gazetteer.region(reading.region) : undefined;
    const isInRegion = reading.destinations?.some((name) => desk.gazetteer.find(name)?.country === region?.country);
    if (region && !isInRegion) return offerRegion(desk, turn, reading, region);
    if (!reading.destinations?.length) {
      if (reading.seeking) return turn.lookUp(suggest, reading);
      return askFor(desk, turn, { reading }, "destination");
    }
    if (heard.asks === "startDate") return ask(turn, reading, "startDate");
    await planReading(desk, turn, without(reading, "region", "seeking"));
  }

  async function walkThrough(turn: Turn): Promise<void> {
    await walkOn(desk, turn, { reading: { intents: ["plan"] }, steps: ALL_STEPS });
  }

  const { en, zh } = tripWords;
  return {
    commands: [
      {
        name: "plan",
        spoken: /^(?:start (?:over|again)|(?:a )?new trip|重新开始|从头开始|新建?行程)$/,
        description: { en: en.planCommand, zh: zh.planCommand },
        response: "public",
        options: PLAN_OPTIONS,
        async handle(turn, { text, options }) {
          const typed = await readOptions(desk, turn, options);
          if (typeof typed === "string") {
            return turn.reply(textCard(walkthroughWords[turn.language].badOption(typed, options[typed] ?? "")));
          }
          await (text.trim() || Object.keys(typed).length > 0 ? hear(turn, text, "plan", typed) : walkThrough(turn));
        },
      },
    ],
    actions: [
      { name: "plan", response: "public", handle: walkThrough },
      {
        name: "inspire",
        response: "public",
        handle: (turn) => dispatch(desk, turn, { intents: ["plan"], seeking: {} }),
      },
      tripAction("assumed", "public", (turn, { id }, [key]) =>
        askFor(desk, turn, { reading: { intents: ["plan"] }, tripId: id }, Assumption.catch("startDate").parse(key)),
      ),
    ],
    tasks: [suggest],
    intents: { plan },
    choices: { [AGAIN]: (turn, value) => planAgain(desk, turn, value) },
  };
}
