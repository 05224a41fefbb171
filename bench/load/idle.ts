// npm run bench:idle -- [turns]
// One Caravan process with both bots: its start, its answers when nothing else is asked, and its memory over time.
import { PLATFORMS } from "../../test/support/fakes/audience.ts";
import { openRig, percentile, timed, wish } from "./rig.ts";

const turns = Number(process.argv[2] ?? 10_000);
const [STARTS, PLANS, REPLIES, PEOPLE, SAMPLES] = [5, 40, 200, 50, 10];
/** After each plan, what the traveller does with it. */
const HABITS = [
  (person) => person.press("Day 2"),
  (person) => person.press("Budget"),
  (person) => person.say("thanks"),
  (person) => person.command("trips"),
  (person) => person.command("help"),
];
const TURNS_A_PLAN = 20;

async function plan(person, index: number): Promise<number> {
  const ms = await timed(() => person.command("plan", wish(index)).then(() => person.waitFor("", { button: "Day 3" })));
  await person.waitFor(({ image }) => Boolean(image));
  return ms;
}

const rig = await openRig(PLATFORMS);
try {
  const starts = [];
  let caravan;
  while (starts.length < STARTS) {
    await caravan?.end("SIGTERM");
    const started = performance.now();
    caravan = rig.run("serve");
    await caravan.ready;
    starts.push(performance.now() - started);
  }
  const figures = { "slowest start, ms": percentile(starts, 1), "memory after it, MB": caravan.usage().mb };

  let planned = 0;
  for (const stage of rig.stages) {
    const [cards, replies] = [[], []];
    while (cards.length < PLANS) cards.push(await plan(stage.dm(`Planner ${cards.length}`), planned++));
    while (replies.length < REPLIES) {
      const person = stage.dm(`Planner ${replies.length % PLANS}`);
      replies.push(await timed(() => person.command("trips").then(() => person.waitFor())));
    }
    figures["the very first card, ms"] ??= Math.round(cards[0]);
    for (const [name, times] of Object.entries({ card: cards, reply: replies }))
      figures[`${stage.fake.platform}: ${name} p50 and p95, ms`] =
        `${percentile(times, 0.5)}, ${percentile(times, 0.95)}`;
  }

  const memory = [];
  for (let turn = 0; turn < turns; turn++) {
    const visit = Math.floor(turn / TURNS_A_PLAN);
    const person = rig.stages[visit % rig.stages.length].dm(`Regular ${visit % PEOPLE}`);
    if (turn % TURNS_A_PLAN === 0) await plan(person, planned++);
    else await HABITS[turn % HABITS.length](person).then(() => person.waitFor());
    if ((turn + 1) % (turns / SAMPLES) === 0) memory.push(caravan.usage().mb);
  }
  figures[`memory over ${turns} turns, MB`] = memory.join(" ");
  figures["peak memory, MB"] = caravan.usage().peakMb;
  figures["warnings and errors logged"] = rig.logged.filter((line) => line.startsWith("{")).length;
  console.table(figures);
} finally {
  await rig.close();
}
