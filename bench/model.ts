/** Times what a simulated model adds to a plan, and what the client itself costs with each provider. */
import { cpus, loadavg } from "node:os";
import { z } from "zod";
import { commandLineCall } from "../cli/once/call.ts";
import { createTeam } from "../cli/wiring/team.ts";
import { parseConfig } from "../src/config.ts";
import { createLog } from "../src/log/log.ts";
import { schedule } from "../src/planner/schedule.ts";
import { memoryCache, memoryLimiter } from "../src/sources/memory-state.ts";
import { fault, modelOn, saying, startModelServer } from "../test/support/model-server.ts";

const SPEED = { startMs: 500, tokensASecond: 50 };
const WISHES = ["somewhere good for sketching", "some live jazz"];
const PICKS = { picks: [1, 2].map((wish) => ({ wish, good: [3, 8, 12, 17, 21, 30].map((at) => at + wish), bad: [] })) };
const CASES = [
  { name: "no wish in free text", freeWishes: [] },
  { name: "two wishes in free text", answer: PICKS },
  { name: "the model writes nonsense", answer: "And another thing. ".repeat(20) },
  { name: "the model hangs", answer: fault("hang") },
];
const MESSAGES = 50;
const EXCHANGE = {
  instructions: "Help the traveller. ".repeat(600),
  messages: Array.from({ length: 21 }, (_, at) => ({ role: at % 2 ? "assistant" : "user", text: "word ".repeat(50) })),
  tools: Array.from({ length: 20 }, (_, at) => ({
    name: `tool_${at}`,
    description: "Does a thing. ".repeat(15),
    input: z.object({
      stop: z.int(),
      day: z.int().optional(),
      date: z.iso.date().optional(),
      why: z.string().optional(),
    }),
  })),
  onText() {},
};

async function timePlan({ name, freeWishes = WISHES, answer }) {
  const server = await startModelServer({ ...SPEED, answer: () => answer });
  const config = parseConfig({ CARAVAN_OFFLINE: "1", LOG_LEVEL: "silent", ...server.settings });
  const state = { cache: memoryCache(), limiter: memoryLimiter() };
  const team = createTeam({ config, clock: () => new Date(), log: createLog(config), ...state, schedule });
  const order = { request: { destinations: ["Rome"], days: 3, freeWishes }, today: "2027-03-01" };
  const started = performance.now();
  await team.planTrip.run(order, commandLineCall());
  const seconds = Number(((performance.now() - started) / 1000).toFixed(1));
  await server.stop();
  return { name, seconds, calls: server.requests.length };
}

/** Processor time, the stand-in's included. */
async function timeClient(personality: string) {
  const answer = () => saying("Done. ".repeat(60), ["tool_1", { stop: 1 }]);
  const server = await startModelServer({ personality, answer });
  const model = modelOn(server);
  async function msEach(times: number) {
    const before = process.cpuUsage();
    for (let done = 0; done < times; done++)
      if (!(await model.converse(EXCHANGE, commandLineCall()))) throw new Error(model.logged());
    const { user, system } = process.cpuUsage(before);
    return Math.round((user + system) / 1000 / times);
  }
  const [firstMs, laterMs] = [await msEach(1), await msEach(MESSAGES)];
  await server.stop();
  return { personality, tokens: server.requests[0].billed, firstMs, laterMs };
}

const clients = [];
for (const personality of ["compatible", "openai", "anthropic", "gemini", "ollama"])
  clients.push(await timeClient(personality));
const plans = [];
for (const each of CASES) plans.push(await timePlan(each));
console.log(`${cpus().length} cores, ${cpus()[0]?.model}, load ${loadavg()[0].toFixed(1)}`);
console.table(clients);
console.table(plans);
