import { wireConversation } from "../../cli/wiring/features.ts";
import { createTeam } from "../../cli/wiring/team.ts";
import { schedule } from "../../src/planner/schedule.ts";
import { openStage } from "../support/stage.ts";

/** Stands between the layer and the real planner, to watch orders, hold them up or fail them. */
function watchedPlanner() {
  let held = Promise.resolve();
  const planner = {
    orders: [],
    answers: [],
    broken: false,
    hold() {
      let release;
      held = new Promise((resolve) => {
        release = resolve;
      });
      return release;
    },
    around: (real) => ({
      ...real,
      async run(order, call) {
        planner.orders.push(order);
        await held;
        if (planner.broken) throw new Error("The planner is down");
        const answer = await real.run(order, call);
        planner.answers.push(answer);
        return answer;
      },
    }),
  };
  return planner;
}

/** A specialist that says back what it was asked about. */
const echo = (real, topic) => ({
  ...real,
  run: async ({ city, startDate, endDate }) => ({
    status: "no_data",
    message: `<${topic} ${city} ${startDate} ${endDate}>`,
  }),
});

/** With a test's own commands, which set up or show what no user can. One whose name begins with `private` is so. */
function withProbes(layer, probes) {
  const declared = Object.keys(probes).map((name) => ({
    name,
    description: { en: name, zh: name },
    response: name.startsWith("private") ? "private" : "public",
  }));
  return {
    ...layer,
    commands: [...layer.commands, ...declared],
    async handle(turn, event) {
      if (!probes[event.name]) return layer.handle(turn, event);
      await probes[event.name](turn);
      // An event that asks nothing, after which the queue runs what the probe submitted.
      await layer.handle(turn, { type: "membership" });
    },
  };
}

/**
 * The whole conversation, with a planner that a test can watch. It is Monday 1 March 2027. With `echoes`, the weather
 * and food specialists say back their question.
 */
export async function openChat(platform, { echoes = false, settings = {}, probes = {} } = {}) {
  const planner = watchedPlanner();
  const stage = await openStage(platform, {
    today: "2027-03-01",
    settings,
    wire(runtime) {
      const team = createTeam({ ...runtime, schedule });
      const { weather, food } = team.guide;
      const guide = { ...team.guide, ...(echoes && { weather: echo(weather, "weather"), food: echo(food, "food") }) };
      const layer = wireConversation({ ...team, guide, planTrip: planner.around(team.planTrip) }, runtime);
      return { layer: withProbes(layer, probes) };
    },
  });

  /** Each act resolves to the text of all that answered it. */
  function talking(person) {
    const answering =
      (act) =>
      async (...given) => {
        const since = stage.fake.board.order();
        await act(...given);
        await stage.settled(person);
        const answers = person.messages().filter(({ order }) => order > since);
        return answers.map(({ text }) => text).join("\n\n");
      };
    return Object.assign(Object.create(person), {
      tell: answering(person.say),
      run: answering(person.command),
      tap: answering(person.press),
      labels: () =>
        person
          .messages()
          .at(-1)
          .buttons.map(({ label }) => label),
    });
  }

  let people = 0;
  return Object.assign(stage, {
    planner,
    talking,
    traveller: (options) => talking(stage.dm(`Traveller${++people}`, options)),
    lastOrder: () => planner.orders.at(-1),
    asked: () => planner.orders.at(-1).request,
  });
}
