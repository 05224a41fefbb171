// npm run bench:chaos -- [plans] [seed]
// A gateway, two workers and their Redis are killed at random, while both platforms refuse, fail and lose replies.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { digest, keys, roomOf } from "../../src/store/keys.ts";
import { runtimeWording } from "../../src/wording/runtime.ts";
import { PLATFORMS } from "../../test/support/fakes/audience.ts";
import { textAt } from "../../test/support/redis.ts";
import { HEADER, trainRow } from "../../test/tickets/support.ts";
import { isQuiet, openRig, wish } from "./rig.ts";

const [plans = 200, seed = 1] = process.argv.slice(2).map(Number);
const [GROUPS, BOOKINGS] = [plans / 10, plans / 5];
const MEMBERS = ["Ana", "Bo", "Cy"];
/** Of each kind of fault. */
const FAULT_SHARE = 0.03;
const ARRIVALS_WITHIN_MS = 300 * plans;
const KILL_EVERY_MS = 4000;
const KILLS_END_MS = ARRIVALS_WITHIN_MS + 30_000;
const STORED_WITHIN_MS = 10_000;
const patiently = { timeoutMs: 1_200_000 };

let draws = 0;
const random = () => Number.parseInt(digest(seed, draws++).slice(0, 8), 16) / 2 ** 32;
const tally: Record<string, number> = {};
const count = (what: string, more = 1) => (tally[what] = (tally[what] ?? 0) + more);
const TODAY = ["--today", "2027-03-01"];

const rig = await openRig(PLATFORMS);
const redis = new Redis(rig.socket, { lazyConnect: true, maxRetriesPerRequest: null, retryStrategy: () => 100 });
redis.on("error", () => {});

async function isStored({ conversationId }, interaction: string): Promise<boolean> {
  const seen = `${keys.room(roomOf(conversationId))}seen`;
  for (const ends = Date.now() + STORED_WITHIN_MS; Date.now() < ends; await sleep(200))
    if (await redis.zscore(seen, digest("event", `discord:${interaction}`))) return true;
  return false;
}

/** Does a thing once. Telegram keeps an update until it is stored. On Discord a person repeats what was not accepted. */
async function act(person, deed): Promise<void> {
  if (person.userId.startsWith("telegram")) return void (await deed().catch(() => {}));
  for (let tries = 0; tries < 40; tries++) {
    const response = await deed().catch(() => undefined);
    if (response && (await isStored(person, response.id))) return;
    const isTold =
      response &&
      person.seen().some(({ text, at }) => at > performance.now() - STORED_WITHIN_MS - 1000 && /again/.test(text));
    count(
      `Discord: not accepted, ${!response ? "no gateway" : isTold ? "and told so" : "killed just after acknowledging"}`,
    );
  }
  throw new Error("Discord never accepted it");
}

const apology = runtimeWording.en.apology().split(" and ")[0];
const has =
  (label: string) =>
  ({ buttons }) =>
    buttons.some((button) => button.label.includes(label));
const isSetback = (shown) => shown.text.includes(apology) || has("Retry")(shown);

async function planner(stage, index: number) {
  const person = stage.dm(`Planner ${index}`);
  await act(person, () => person.command("plan", wish(index)));
  const answer = await person.waitFor((shown) => has("Day 3")(shown) || isSetback(shown), { ever: true, ...patiently });
  count(isSetback(answer) ? "plans that ended in an apology" : "plans that ended in a card");
  const trips = () => redis.keys(`${keys.room(roomOf(person.conversationId))}document:trip:*`);
  return { place: person, isRight: async () => (await trips()).length === (isSetback(answer) ? 0 : 1) };
}

async function friends(stage, index: number) {
  const group = stage.group();
  const members = MEMBERS.map((name) => group.as(`${name}${index}`));
  const [organiser] = members;
  await act(organiser, () => organiser.command("group"));
  await act(organiser, () => organiser.command("suggest", "Kyoto or Seoul"));
  const on = await group.waitFor(has("Kyoto"), { button: "🙋", ever: true, ...patiently });
  for (const member of members.slice(1)) await act(member, () => member.press("🙋", { on }));
  for (const member of members) {
    await act(member, () => member.press("Kyoto", { on }));
    await act(member, () => member.command("paid", "30 EUR dinner"));
  }
  count("votes, and as many expenses", members.length);
  async function isRight() {
    const read = async (kind) =>
      JSON.parse(await textAt(redis, keys.roomDocument(roomOf(group.conversationId), kind, ""))).value;
    const [{ vote }, { entries }] = await Promise.all([read("group"), read("ledger")]);
    return Object.keys(vote.ballots).length === members.length && entries.length === members.length;
  }
  return { place: group, isRight };
}

async function booker(stage, index: number) {
  const person = stage.dm(`Booker ${index}`);
  await act(person, () =>
    person.command("tickets", "book a second class train ticket from Chengdu to Xi'an on 10 April"),
  );
  const on = await person.waitFor((shown) => has("Confirm")(shown) || isSetback(shown), { ever: true, ...patiently });
  if (isSetback(on)) {
    count("quotes that ended in an apology");
    return { place: person, isRight: async (bookings: string[]) => !bookings.join().includes(person.userId) };
  }
  await act(person, () => person.press("Confirm", { on }));
  const [reference] = (await person.waitFor(/[A-Z]{4}-\d{3}/, { ever: true, ...patiently })).text.match(
    /[A-Z]{4}-\d{3}/,
  );
  count("bookings");
  const isRight = async (bookings: string[]) => {
    const own = bookings.filter((row) => row.includes(person.userId));
    return own.length === 1 && own[0].includes(reference);
  };
  return { place: person, isRight };
}

async function wreakHavoc(processes, until: AbortSignal): Promise<void> {
  for (await sleep(KILL_EVERY_MS); !until.aborted; await sleep(2 * KILL_EVERY_MS * random())) {
    const victim = processes[Math.floor(random() * (processes.length + 1))];
    if (!victim && redis.status !== "ready") continue;
    count(`kills of ${victim?.role ?? "Redis"}`);
    if (!victim) process.kill(rig.redisPid(), "SIGKILL");
    else {
      await victim.running.end("SIGKILL");
      victim.start();
    }
  }
}

function keepRunning(role: string) {
  const kept = {
    role,
    running: undefined,
    start() {
      kept.running = rig.run("serve", "--role", role, ...TODAY);
      // As a supervisor would, where it gave up by itself.
      kept.running.exited.then((code) => code === 1 && count("failed starts") && kept.start());
    },
  };
  kept.start();
  return kept;
}

/** Messages that say what an earlier one in their chat said. A refusal may rightly be repeated. */
function duplicatesIn(place): number {
  const texts = place
    .seen()
    .flatMap(({ edited, text, onlyFor }) => (edited || onlyFor || !text || /again/.test(text) ? [] : [text]));
  return texts.length - new Set(texts).size;
}

try {
  const seats = join(rig.folder, "seats.csv");
  writeFileSync(seats, [HEADER, trainRow({ date: "2027-04-10", seats: 2 * BOOKINGS })].join("\n"));
  await rig.run("seats", "load", seats, ...TODAY).exited;
  const processes = ["gateway", "worker", "worker"].map(keepRunning);
  await Promise.all([...processes.map(({ running }) => running.ready)]);
  await redis.connect();
  for (const { fake } of rig.stages) {
    for (const fault of [429, 500, "drop"]) {
      function on({ kind, chat, operation }): boolean {
        if (kind === "other" || random() >= FAULT_SHARE) return false;
        count("faults of the platforms");
        if (chat) fake.board.note(chat, `(${operation}: ${fault})`);
        return true;
      }
      fake.inject({ on, fault, times: Number.POSITIVE_INFINITY });
    }
  }
  const havoc = wreakHavoc(processes, AbortSignal.timeout(KILLS_END_MS));
  const arrive = (story, total: number) =>
    Array.from({ length: total }, (_, index) =>
      sleep(random() * ARRIVALS_WITHIN_MS).then(() => story(rig.stages[index % 2], index)),
    );
  const stories = await Promise.allSettled([
    ...arrive(planner, plans),
    ...arrive(friends, GROUPS),
    ...arrive(booker, BOOKINGS),
  ]);
  await havoc;
  await Promise.all(rig.stages.map(({ fake }) => fake.heard()));
  while (!(await isQuiet(redis))) await sleep(1000);

  const bookings = (await rig.run("seats", "export", ...TODAY).child.stdout.toArray()).join("").split("\n");
  const FAILURES = ["requests with no answer", "lost or applied twice", "duplicates on discord", "apologies"];
  FAILURES.push(...PLATFORMS.map((platform) => `progress cards left on ${platform}`));
  for (const name of FAILURES) count(name, 0);
  for (const story of stories) {
    if (story.status === "rejected") {
      console.error(story.reason);
      count(FAILURES[0]);
      continue;
    }
    const { place, isRight } = story.value;
    const [isWrong, duplicates] = [!(await isRight(bookings)), duplicatesIn(place)];
    const [platform] = place.conversationId.split(":");
    count(FAILURES[1], Number(isWrong));
    count(`duplicates on ${platform}`, duplicates);
    const stale = place.messages().filter((shown) => has("Cancel")(shown) && /Planning/.test(shown.text)).length;
    count(`progress cards left on ${platform}`, stale);
    const receipts = place.messages().filter(({ text }) => text === runtimeWording.en.receipt).length;
    count(`receipts left on ${platform}`, receipts);
    count(FAILURES[3], place.seen().filter(isSetback).length);
    if (isWrong || stale || receipts || duplicates) console.error(`${place.transcript()}\n`);
  }
  for (const line of rig.logged.filter((one) => one.startsWith('{"level":"error"'))) {
    const { msg, err } = JSON.parse(line);
    count(`logged: ${msg}${err ? `: ${err.message.slice(0, 50)}` : ""}`);
  }
  console.table(Object.fromEntries(Object.entries(tally).sort()));
  if (FAILURES.some((name) => tally[name] > 0)) process.exitCode = 1;
} finally {
  redis.disconnect();
  await rig.close();
}
