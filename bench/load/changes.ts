// npm run bench:changes
// From a message about a week's trip to its answer, through one Caravan process and the Telegram stand-in.
import { loadavg } from "node:os";
import { setTimeout as pause } from "node:timers/promises";
import { openRig, percentile, timed } from "./rig.ts";

const CITIES = ["Tokyo", "Paris", "Rome", "London", "Seoul", "Kyoto"];
const ASKED = [
  ["a change", "start at 11 on day 3", /What changed|would have to go/],
  ["a what-if", "what if we stayed 8 days?", /What if/],
  ["savings", "why is this so expensive?", /largest cost/],
] as const;
/** Telegram allows a chat one message a second, and that wait is not what is measured. */
const REST_MS = 2500;

const rig = await openRig(["telegram"]);
try {
  await rig.run("serve").ready;
  const times = ASKED.map((): number[] => []);
  for (const [at, city] of CITIES.entries()) {
    const person = rig.stages[0].dm(city);
    await person.command("plan", `7 days in ${city}, 2 adults`);
    await person.waitFor(({ image }) => Boolean(image));
    for (const [kind, [, text, answer]] of ASKED.entries()) {
      await pause(REST_MS);
      const ms = await timed(() => person.say(text).then(() => person.waitFor(answer)));
      // The first city warms the process up.
      if (at > 0) times[kind].push(ms);
    }
  }
  console.table(
    ASKED.map(([asked], kind) => ({
      asked,
      "p50, ms": percentile(times[kind], 0.5),
      "slowest, ms": percentile(times[kind], 1),
    })),
  );
  console.log(`Load average: ${loadavg()[0].toFixed(1)}`);
} finally {
  await rig.close();
}
