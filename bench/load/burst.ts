// npm run bench:burst -- [discord|telegram] [conversations]
// Every conversation asks for a 3-day plan at the same instant, of one Caravan process.
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { isQuiet, openRig, percentile, timed, usageOf, wish } from "./rig.ts";

const [platform = "discord", count = "1000"] = process.argv.slice(2);
const PATIENCE_MS = 900_000;
const LASTING_BYTES = `local bytes = 0
for _, key in ipairs(redis.call("KEYS", "*")) do
  local left = redis.call("TTL", key)
  if left == -1 or left > 86400 then bytes = bytes + redis.call("MEMORY", "USAGE", key) end
end
return bytes`;
const UNDO_BYTES = `local bytes = 0
for _, kind in ipairs({"undo", "earlier-trip"}) do
  for _, key in ipairs(redis.call("KEYS", "*:document:" .. kind .. ":*")) do bytes = bytes + redis.call("MEMORY", "USAGE", key) end
end
return bytes`;
/** Afterwards, this many change their trips, each in all these ways. */
const CHANGERS = 20;
const CHANGES = ["start day 2 at 11", "6 adults", "make it 4 days", "more museums", "from 3 June"];

const rig = await openRig([platform]);
try {
  const [stage] = rig.stages;
  const caravan = rig.run("serve");
  await caravan.ready;
  // Its planner is still loading.
  await sleep(2000);
  const people = Array.from({ length: Number(count) }, (_, index) => stage.dm(`Traveller ${index}`));
  const before = [caravan.usage(), usageOf(rig.redisPid())];

  /** Telegram's acknowledgement is the confirmation of the update, which comes after it is stored. */
  const acknowledged = (person, ...command: string[]) =>
    timed(() => Promise.all([person.command(...command), stage.fake.updates?.confirmed()]));

  const started = performance.now();
  const acknowledgements = await Promise.all(people.map((person, index) => acknowledged(person, "plan", wish(index))));
  // Meanwhile, others go on using it.
  const meanwhile = [];
  const passersBy = setInterval(
    () => meanwhile.push(acknowledged(stage.dm(`Passer-by ${meanwhile.length}`), "help")),
    250,
  ).unref();
  const patience = { ever: true, timeoutMs: PATIENCE_MS };
  const cards = await Promise.all(people.map((person) => person.waitFor("", { button: "Day 3", ...patience })));
  await Promise.all(people.map((person) => person.waitFor(({ image }) => Boolean(image), patience)));
  const seconds = (performance.now() - started) / 1000;
  clearInterval(passersBy);

  const after = [caravan.usage(), usageOf(rig.redisPid())];
  const redis = new Redis(rig.socket);
  const stored = Number(/used_memory:(\d+)/.exec(await redis.info("memory"))[1]);
  const lasting = Number(await redis.eval(LASTING_BYTES, 0));
  const later = await Promise.all(meanwhile);

  const changers = people.slice(0, CHANGERS);
  for (const change of CHANGES) {
    await Promise.all(changers.map((person) => person.say(change).then(() => person.waitFor())));
    while (!(await isQuiet(redis))) await sleep(100);
  }
  const undoable = changers.flatMap((person) =>
    person.messages().filter(({ buttons }) => buttons.some(({ label }) => label.includes("Undo"))),
  );
  const undoBytes = Number(await redis.eval(UNDO_BYTES, 0));
  redis.disconnect();
  console.table({
    "cards, each with its map": cards.length,
    "acknowledgement p50, ms": percentile(acknowledgements, 0.5),
    "acknowledgement p99, ms": percentile(acknowledgements, 0.99),
    "later acknowledgements p99, ms": percentile(later, 0.99),
    "plans a second": Number((cards.length / seconds).toFixed(1)),
    "Caravan's CPU for a plan, ms": Math.round((after[0].cpuMs - before[0].cpuMs) / cards.length),
    "Redis's CPU for a plan, ms": Math.round((after[1].cpuMs - before[1].cpuMs) / cards.length),
    "Caravan's peak memory, MB": after[0].peakMb,
    "Redis's memory for a plan, KB": Math.round(stored / cards.length / 1000),
    "of which kept beyond a day, KB": Number((lasting / cards.length / 1000).toFixed(1)),
    "Redis's memory for an undo step, KB": Number((undoBytes / undoable.length / 1000).toFixed(1)),
    "warnings and errors logged": rig.logged.filter((line) => line.startsWith("{")).length,
  });
} finally {
  await rig.close();
}
