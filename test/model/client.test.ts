import fc from "fast-check";
import { afterEach, describe, expect, it } from "vitest";
import { z } from "zod";
import { likelyDialect } from "../../agents/model/dialect.ts";
import { readJson } from "../../agents/model/json.ts";
import { fitted, tokensIn } from "../../agents/model/tokens.ts";
import { calling, fault, modelOn, PERSONALITIES, startModelServer } from "../support/model-server.ts";

const asker = (caller = "ana", signal = new AbortController().signal) => ({ caller, signal });
const City = z.object({ city: z.string().min(2) });
const question = { name: "city", instructions: "Name a city.", data: "Italy", schema: City, maxTokens: 60 };
const weather = {
  name: "weather",
  description: "The weather.",
  input: z.object({ city: z.string(), date: z.iso.date().optional() }),
  run: async ({ city }) => `Sunny in ${city}`,
};

let server;
async function open(personality, answer, settings?) {
  server = await startModelServer({ personality, answer });
  return modelOn(server, settings);
}
const inTurn =
  (...answers) =>
  () =>
    answers.shift();
const formats = () => server.requests.map(({ body }) => body.response_format?.type ?? "text");

afterEach(async () => {
  await server?.stop();
  expect(server?.violations ?? []).toEqual([]);
  server = undefined;
});

describe.each(Object.keys(PERSONALITIES))("on %s", (personality) => {
  it("gets a value, and is never refused twice for one thing", async () => {
    const model = await open(personality, () => ({ city: "Rome" }));
    expect(await model.json(question, asker())).toEqual({ city: "Rome" });
    expect(await model.json(question, asker())).toEqual({ city: "Rome" });
    const stepped = {
      deepseek: ["json_schema", "json_object", "json_object"],
      siliconflow: ["json_schema", "json_object", "text", "text"],
    };
    expect(formats()).toEqual(stepped[personality] ?? ["json_schema", "json_schema"]);
  });

  it("uses a tool, and streams the answer without the reasoning", async () => {
    const model = await open(personality, ({ results }) =>
      results.length ? `${results[0]}, so take a hat.` : calling(["weather", { city: "Rome" }]),
    );
    const heard = [];
    const answer = await model.text({ ...question, tools: [weather], onText: (text) => heard.push(text) }, asker());
    expect(answer).toBe("Sunny in Rome, so take a hat.");
    expect(new Set(heard).size).toBeGreaterThan(4);
    expect(heard.filter((text) => !answer.startsWith(text))).toEqual([]);
  });
});

describe("structured answers", () => {
  it.each([
    'Sure!\n```json\n{"city": "Rome"}\n```\nAnything else?',
    "{city: 'Rome',}",
    'Hmm, {"city": "Milan"}?</think>{"city":"Rome"}',
    fault("truncate", '{"city": "Rome", "because": "it is the cap'),
  ])("repairs %j without asking again", async (answer) => {
    const model = await open("ollama", () => answer);
    expect(await model.json(question, asker())).toEqual({ city: "Rome" });
    expect(server.requests).toHaveLength(1);
  });

  it("asks once for a mend, naming the fault, and then gives up", async () => {
    const model = await open("ollama", inTurn({ town: "Rome" }, { city: "Rome" }, "No.", "Still no."));
    expect(await model.json(question, asker())).toEqual({ city: "Rome" });
    expect(server.requests[1].body.messages.at(-1).content).toContain("city");
    expect(await model.json(question, asker())).toBeUndefined();
    expect(server.requests).toHaveLength(4);
  });

  it("counts step-downs and mends against the allowance", async () => {
    const model = await open("deepseek", () => "No.");
    const allowance = { calls: 2, tokens: 400, ms: 60_000 };
    expect(await model.json({ ...question, allowance }, asker())).toBeUndefined();
    expect(formats()).toEqual(["json_schema", "json_object"]);
    expect(allowance).toMatchObject({ calls: 0, tokens: 399 });
  });

  it("learns the ways of an OpenAI model that goes by another name", async () => {
    const model = await open("openai", () => ({ city: "Rome" }), { OPENAI_MODEL: "my-deployment" });
    expect(await model.json(question, asker())).toEqual({ city: "Rome" });
    expect(formats().at(-1)).toBe("json_schema");
  });

  it("spares the hosted servers what they are known to refuse", () => {
    expect(likelyDialect("https://api.deepseek.com", "deepseek-v4-flash").format).toBe("json_object");
    expect(likelyDialect("https://api.openai.com/v1", "gpt-4o").extras).toEqual({});
  });

  it("reads any JSON value back out of prose, and never throws", () => {
    const prose = fc.string().map((text) => text.replace(/[{}]/g, ""));
    const holds = fc.property(fc.string(), prose, prose, (city, before, after) => {
      const schema = z.object({ city: z.string() });
      expect(readJson(before + JSON.stringify({ city }) + after, schema)).toEqual({ value: { city } });
      readJson(`{${city}${after}`, schema);
    });
    fc.assert(holds, { seed: 1 });
  });
});

describe("the context", () => {
  it.each(["word ", "故宫", "12,3 "])("is never overrun by %j, with tools and a mend", async (unit) => {
    const data = unit.repeat(20_000);
    const model = await open("ollama", ({ name, tools }) =>
      name ? data : tools.length ? calling(["weather", { city: "A" }], ["weather", { city: "B" }]) : "Done.",
    );
    const tools = Array.from({ length: 40 }, () => ({ ...weather, run: async () => data }));
    await model.json({ ...question, data, maxTokens: 400 }, asker());
    expect(await model.text({ ...question, data, tools, maxTokens: 400 }, asker())).toBe("Done.");
    expect(server.requests).toHaveLength(5);
  });

  it("fits any text", () => {
    const holds = fc.property(
      fc.string({ unit: "grapheme", maxLength: 300, size: "max" }),
      fc.integer({ min: 9, max: 99 }),
      (text, tokens) => tokensIn(fitted(text, tokens)) <= tokens,
    );
    fc.assert(holds, { seed: 1 });
  });
});

describe("a server in trouble", () => {
  it.each(["hang", "reset", "nonsense", 500, 404])("leaves it to the rules on %s, and is then rested", async (kind) => {
    const model = await open("ollama", () => fault(kind));
    for (let tries = 0; tries < 3; tries++) {
      const allowance = { calls: 5, tokens: 400, ms: kind === "hang" ? 350 : 30_000 };
      expect(await model.json({ ...question, allowance }, asker())).toBeUndefined();
    }
    expect(model.isReady()).toBe(false);
    server.answer = () => ({ city: "Rome" });
    expect(await model.json(question, asker())).toBeUndefined();
    model.advance(31_000);
    expect(await model.json(question, asker())).toEqual({ city: "Rome" });
  });

  it("marks an answer that was cut off", async () => {
    const model = await open("ollama", inTurn(fault("truncate", "Take a"), fault("break", "Take the")));
    expect(await model.text({ ...question, onText() {} }, asker())).toBe("Take a…");
    expect(await model.text({ ...question, onText() {} }, asker())).toBe("Take the…");
  });

  it("stops a stream at once when the work is cancelled", async () => {
    const model = await open("ollama", () => fault("stall", "Take a"));
    const stop = new AbortController();
    await expect(model.text({ ...question, onText: () => stop.abort() }, asker("ana", stop.signal))).rejects.toThrow();
    expect(model.isReady()).toBe(true);
  });

  it("answers without tools where the model has none", async () => {
    const model = await open("ollama", () => "Sunny, I think.");
    server.traits.refuses = (body) => body.tools && "gemma3 does not support tools";
    expect(await model.text({ ...question, tools: [weather] }, asker())).toBe("Sunny, I think.");
  });

  it("logs no part of a refused key, and takes a new one without a restart", async () => {
    const model = await open("openai", () => ({ city: "Rome" }), { OPENAI_API_KEY: "sk-wrong000000000000000QRST" });
    expect(await model.json(question, asker())).toBeUndefined();
    expect(model.logged()).toContain("OPENAI_API_KEY was refused");
    expect(model.logged()).not.toMatch(/sk-wr|QRST/);
    Object.assign(model.config, server.settings, { OPENAI_MODEL: "gpt-5-nano" });
    expect(await model.json(question, asker())).toEqual({ city: "Rome" });
    expect(server.requests.at(-1).body.model).toBe("gpt-5-nano");
  });
});

describe("settings", () => {
  it("names the model, or says why there is none", async () => {
    const model = await open("ollama", () => "");
    expect(model.describe()).toMatch(/^Model: qwen3 at 127\.0\.0\.1:\d+$/);
    expect(modelOn(server, { OPENAI_MODEL: "" }).describe()).toContain("OPENAI_MODEL is not set");
    expect(modelOn(server, { OPENAI_BASE_URL: "" }).describe()).toContain("OPENAI_API_KEY");
  });

  it("caps each caller and everyone, by what was really used", async () => {
    const caps = { MODEL_DAILY_TOKENS_PER_USER: "1000", MODEL_DAILY_TOKENS: "1500" };
    const model = await open("ollama", () => ({ city: "Rome" }), caps);
    async function answersFor(caller) {
      let answers = 0;
      while (await model.json(question, asker(caller))) answers++;
      return answers;
    }
    const [ana, bo, cy] = [await answersFor("ana"), await answersFor("bo"), await answersFor("cy")];
    expect([ana > bo, bo > 0, cy]).toEqual([true, true, 0]);
    const used = server.requests.reduce(
      (sum, { body, written }) => sum + JSON.stringify(body.messages).length / 4 + written,
      0,
    );
    expect(used).toBeGreaterThan(1100);
    expect(used).toBeLessThanOrEqual(1500);
  });
});
