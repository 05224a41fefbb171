/** Replays recorded replies of real chat servers to the client, and then to a whole plan. */
import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { z } from "zod";
import { commandLineCall } from "../../cli/once/call.ts";
import { createTeam } from "../../cli/wiring/team.ts";
import { parseConfig } from "../../src/config.ts";
import { createLog } from "../../src/log/log.ts";
import { schedule } from "../../src/planner/schedule.ts";
import { memoryCache, memoryLimiter } from "../../src/sources/memory-state.ts";

const QUESTION = { instructions: "Answer.", data: "A question.", maxTokens: 400 };
const ORDER = { request: { destinations: ["Rome"], days: 2, freeWishes: ["good for sketching"] }, today: "2027-03-01" };

const messageOf = ({ response }) => response.choices?.[0].message ?? {};

function coreOn(settings) {
  const config = parseConfig({ CARAVAN_OFFLINE: "1", LOG_LEVEL: "silent", ...settings });
  const state = { cache: memoryCache(), limiter: memoryLimiter() };
  return createTeam({ config, clock: () => new Date(), log: createLog(config), ...state, schedule });
}

/** Gives the replies in turn, and the last one from then on. */
async function replaying(exchanges, work) {
  const bodies = [];
  const server = createServer(async (request, reply) => {
    bodies.push(JSON.parse(Buffer.concat(await request.toArray()).toString()));
    const { status, response } = exchanges[bodies.length - 1] ?? exchanges.at(-1);
    reply.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(response));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    await work(
      coreOn({ OPENAI_MODEL: "recorded", OPENAI_BASE_URL: `http://127.0.0.1:${server.address().port}` }),
      bodies,
    );
  } finally {
    server.close();
    server.closeAllConnections();
  }
}

async function checkDialogue(name: string, exchanges) {
  const messages = exchanges.map(messageOf);
  const called = messages.flatMap(({ tool_calls = [] }) => tool_calls.map((call) => call.function));
  const inputs = [];
  const run = async (input) => String(inputs.push(input));
  // A recording that ends in a call has its answer in that call.
  const answers = (messages.at(-1).tool_calls ?? []).map((call) => call.function.name);
  const tools = [...new Set(called.map(({ name }) => name))].map((name) => ({
    ...{ name, description: name, input: z.looseObject({}) },
    ...(!answers.includes(name) && { run }),
  }));
  await replaying(exchanges, async ({ model }, bodies) => {
    const talk = { instructions: "Answer.", messages: [{ role: "user", text: "A question." }], tools };
    const answer = await model.converse(talk, commandLineCall());
    assert.equal(answer?.text || undefined, messages.at(-1).content?.trim(), name);
    assert.deepEqual(
      [...inputs, ...(answer?.calls ?? []).map(({ input }) => input)],
      called.map((call) => JSON.parse(call.arguments)),
      name,
    );
    const sentBack = bodies.at(-1).messages.filter(({ role }) => role === "assistant");
    for (const [at, sent] of sentBack.entries()) {
      assert.equal(sent.reasoning_content, messages[at].reasoning_content, name);
    }
  });
}

async function checkValue(name: string, last) {
  const { content } = messageOf(last);
  await replaying([last], async ({ model }) => {
    const schema = z.object({ city: z.string(), country: z.string() });
    const value = await model.json({ ...QUESTION, name: "city", schema }, commandLineCall());
    assert.deepEqual(value, last.request.response_format ? JSON.parse(content) : undefined, name);
  });
}

export default async function (folder: string): Promise<string> {
  const recordings = join(folder, "replies", "llm");
  const byRule = await coreOn({}).planTrip.run(ORDER, commandLineCall());
  const names = readdirSync(recordings);
  let replies = 0;
  for (const name of names) {
    const exchanges = JSON.parse(readFileSync(join(recordings, name), "utf8"));
    await checkDialogue(name, exchanges);
    await checkValue(name, exchanges.at(-1));
    for (const exchange of exchanges) {
      await replaying([exchange], async (team, bodies) => {
        assert.deepEqual(await team.planTrip.run(ORDER, commandLineCall()), byRule, name);
        assert.ok(bodies.length > 0, `${name}: the curator did not ask`);
      });
      replies++;
    }
  }
  return `${replies} replies in ${names.length} recordings read as recorded; the plan was the rules' own under each`;
}
