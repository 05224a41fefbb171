import { wireGuide } from "../../cli/wiring/guide.ts";
import { createTeam } from "../../cli/wiring/team.ts";
import { parseConfig } from "../../src/config.ts";
import { createLog } from "../../src/log/log.ts";
import { schedule } from "../../src/planner/schedule.ts";
import { guideCard } from "../../src/render/guide/guide-card.ts";
import { plainText } from "../../src/render/plain-text.ts";
import { memoryCache, memoryLimiter } from "../../src/sources/memory-state.ts";

export const TODAY = "2027-03-01";

export const callIn = (language = "en") => ({
  id: "call",
  caller: "tester",
  language,
  signal: new AbortController().signal,
  progress() {},
});

/** The specialists with no Redis and no chat. They are offline unless the settings are a stand-in's. */
export function openGuide(settings: Record<string, string> = { CARAVAN_OFFLINE: "1" }) {
  const config = parseConfig({ LOG_LEVEL: "silent", ...settings });
  const clock = () => new Date(`${TODAY}T12:00:00Z`);
  const team = createTeam({
    config,
    clock,
    log: createLog(config),
    cache: memoryCache(),
    limiter: memoryLimiter(),
    schedule,
  });
  const guide = wireGuide(team);
  const ask = (topic, question, language?) => guide[topic].run(guide[topic].input.parse(question), callIn(language));
  return {
    team,
    ask,
    async read(topic, question, language = "en") {
      const answer = await ask(topic, question, language);
      return answer.status === "ok" ? plainText(guideCard(topic, answer, { language })) : answer.message;
    },
    plan: async (request, language?) =>
      (await team.planTrip.run({ request, today: TODAY }, callIn(language))).itinerary.plan,
  };
}

/** Each act of a person resolves to all the messages that answered it. */
export function talking(stage, person) {
  const answering =
    (act) =>
    async (...given) => {
      const since = stage.fake.board.order();
      await act(...given);
      // Discord acknowledges an act before it is stored, so a conversation can look settled too soon.
      await person.waitFor();
      await stage.settled(person);
      return person.messages().filter(({ order }) => order > since);
    };
  return Object.assign(Object.create(person), {
    tell: answering(person.say),
    run: answering(person.command),
    tap: answering(person.press),
  });
}
