/** Times the whole product, from a message on a fake Discord to its card, with a simulated model. */
import { cpus, loadavg } from "node:os";
import { facts } from "../test/model/support.ts";
import { fault, startModelServer } from "../test/support/model-server.ts";
import { openStage } from "../test/support/stage.ts";

const SPEED = { startMs: 500, tokensASecond: 50 };
const MOST = { seconds: 10, calls: 2, tokens: 400 };
const CITIES = ["Rome", "Kyoto", "Paris"];
const WISHES = "and we want somewhere good for sketching, and I would love some live jazz";
const STORY = "You begin slowly, with time to look around and a long lunch in the shade. ".repeat(4);

const READING = facts(["wish", "somewhere good for sketching", ""], ["wish", "some live jazz", ""]);
const PICKS = { picks: [1, 2].map((wish) => ({ wish, good: [3, 8, 12, 17, 21, 30].map((at) => at + wish), bad: [] })) };
const rambling = (value) => `${JSON.stringify(value)} ${"And another thing. ".repeat(200)}`;

const CASES = [
  { name: "the rules read it all", wishes: "" },
  { name: "two wishes in free text", reading: READING, picks: PICKS },
  { name: "the model writes until it is cut off", reading: rambling(READING), picks: rambling(PICKS) },
  { name: "the model writes nonsense", reading: rambling("Hmm"), picks: rambling("Hmm") },
  { name: "the model hangs", reading: fault("hang"), picks: fault("hang") },
];

const server = await startModelServer(SPEED);
const stage = await openStage("discord", { settings: server.settings });
const rows = [];
try {
  for (const [number, { name, wishes = WISHES, ...answers }] of CASES.entries()) {
    server.answer = (asked) => answers[asked.name] ?? STORY;
    const runs = [];
    for (const city of CITIES) {
      await stage.advance(60_000);
      server.requests.length = 0;
      const person = stage.dm(`${city}${number}`);
      const started = performance.now();
      // The wording differs each time, so that nothing comes from the cache.
      await person.say(`3 days in ${city} from 13 April${wishes && `, ${wishes}${" music".repeat(number)}`}`);
      await person.waitFor(city, { button: "Day 1", timeoutMs: 60_000 });
      const seconds = (performance.now() - started) / 1000;
      // Only the story is asked for with no schema, and the card does not wait for it.
      const before = server.requests.filter((asked) => asked.name);
      runs.push({ seconds, calls: before.length, tokens: before.reduce((sum, { written }) => sum + written, 0) });
      await stage.settled(person);
    }
    const worst = (key) => Number(Math.max(...runs.map((run) => run[key])).toFixed(1));
    rows.push({ name, seconds: worst("seconds"), calls: worst("calls"), tokens: worst("tokens") });
  }
} finally {
  await stage.close();
  await server.stop();
}

console.log(`Worst of ${CITIES.length}; ${cpus().length} cores, ${cpus()[0]?.model}, load ${loadavg()[0].toFixed(1)}`);
console.table(rows);
if (rows.some((row) => Object.entries(MOST).some(([key, most]) => row[key] > most))) process.exitCode = 1;
