/**
 * A strict stand-in for an OpenAI-compatible chat server, written from the servers' documentation and recorded replies.
 *
 *   const server = await startModelServer({ personality: "ollama", answer: ({ name, data }) => ({ city: "Rome" }) });
 *   const model = modelOn(server);          // or openStage(platform, { settings: server.settings })
 *
 * `answer` gets { name, instructions, data, results, tools, body }, where `name` is that of the schema and `results`
 * are the tools'. It returns text, a value to send as JSON, `calling(...)`, `fault(...)`, or a promise of one.
 */
import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { createModel } from "../../agents/model/model.ts";
import { parseConfig } from "../../src/config.ts";
import { createLog } from "../../src/log/log.ts";
import { memoryLimiter } from "../../src/sources/memory-state.ts";

const KEY = "sk-standin0123456789abcdefWXYZ";
const THOUGHTS = 'The user may want {"secret": "thoughts"}. ';
const OPENAI_KEYS = "model messages max_tokens max_completion_tokens response_format tools stream stream_options";

function isLoose(node) {
  if (typeof node !== "object" || node === null) return false;
  const keys = Object.keys(node.properties ?? {});
  if (
    node.type === "object" &&
    (node.additionalProperties !== false || keys.some((key) => !node.required?.includes(key)))
  )
    return true;
  return Object.values(node).some(isLoose);
}

/** `refuses` gives the text of a 400. `thinks` says whether reasoning comes, and `field` where. */
export const PERSONALITIES = {
  openai: {
    model: "gpt-5-mini",
    needsKey: true,
    refuses(body) {
      const unknown = Object.keys(body).find((key) => !`${OPENAI_KEYS} reasoning_effort`.split(" ").includes(key));
      if (unknown) return `Unknown parameter: '${unknown}'.`;
      if (body.max_tokens)
        return "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.";
      const shape = body.response_format?.json_schema;
      return shape?.strict && isLoose(shape.schema) && "Invalid schema for response_format.";
    },
  },
  ollama: { model: "qwen3", field: "reasoning", thinks: (body) => body.reasoning_effort !== "none", context: 4096 },
  deepseek: {
    model: "deepseek-v4-flash",
    needsKey: true,
    field: "reasoning_content",
    thinks: (body) => body.thinking?.type !== "disabled",
    refuses: (body) => body.response_format?.type === "json_schema" && "This response_format type is unavailable now",
  },
  siliconflow: {
    model: "Qwen/Qwen3-8B",
    needsKey: true,
    field: "reasoning_content",
    thinks: () => true,
    bareErrors: true,
    refuses: (body) => body.response_format && "Json mode is not supported for this model.",
  },
  "llama.cpp": { model: "local.gguf", field: "content", thinks: () => true, context: 4096 },
};

class Special {}
const special = (fields) => Object.assign(new Special(), fields);
export const calling = (...calls: [name: string, input: unknown][]) => special({ calls });
/** "hang", "reset", "nonsense" or a status; or, after `text`, "truncate", "stall" or "break". */
export const fault = (kind: string | number, text = "") => special({ kind, text });

/** About four letters or one Chinese character each. */
const tokensOf = (text: string) => text.match(/[\n -~]{1,4}|[^\n -~]/gu) ?? [];

function violationIn(body, { context = Number.POSITIVE_INFINITY, field, thinks }) {
  const { messages, tools, response_format } = body;
  const limit = body.max_tokens ?? body.max_completion_tokens;
  const prompt = messages.map(({ content, ...rest }) => content + JSON.stringify(rest)).join() + JSON.stringify(tools);
  if (!limit) return "no limit on the answer";
  if (tokensOf(prompt).length + limit > context) return "the prompt overflows the context";
  if (response_format && !/json/i.test(prompt)) return "JSON is not asked for in the prompt";
  if (body.tool_choice || tools?.length === 0) return "tool_choice, or an empty list of tools";
  if (body.stream_options && !body.stream) return "stream_options without a stream";
  const callers = messages.filter(({ tool_calls }) => tool_calls);
  const answered = messages.map(({ tool_call_id }) => tool_call_id);
  if (callers.some(({ tool_calls }) => tool_calls.some(({ id }) => !answered.includes(id))))
    return "a tool call has no result";
  const owesReasoning = field === "reasoning_content" && thinks(body);
  return owesReasoning && callers.some((caller) => !caller.reasoning_content) && "reasoning_content was not sent back";
}

export async function startModelServer({
  personality = "ollama",
  answer = (_asked) => "",
  startMs = 0,
  tokensASecond = 0,
} = {}) {
  const traits = { ...PERSONALITIES[personality] };
  const writing = (tokens: number) => tokensASecond && sleep((1000 * tokens) / tokensASecond);

  async function serve(request, response) {
    const body = JSON.parse(Buffer.concat(await request.toArray()).toString());
    const send = (status, value) => {
      response.writeHead(status, { "content-type": "application/json" });
      response.end(JSON.stringify(value));
    };
    const refuse = (status, message) =>
      send(status, traits.bareErrors ? { code: 20024, message } : { error: { message } });
    const textOf = (role) => body.messages.filter((message) => message.role === role).map(({ content }) => content);
    const [instructions = ""] = textOf("system");
    const asked = {
      name: body.response_format?.json_schema?.name ?? /schema "(\w+)"/.exec(instructions)?.[1],
      instructions,
      data: textOf("user")[0],
      results: textOf("tool"),
      tools: (body.tools ?? []).map((tool) => tool.function.name),
      body,
      written: 0,
    };
    stand.requests.push(asked);
    const key = request.headers.authorization?.replace("Bearer ", "") ?? "";
    if (traits.needsKey && key !== KEY)
      return refuse(401, `Incorrect API key provided: ${key.slice(0, 8)}***${key.slice(-4)}.`);
    const violation = request.url === "/v1/chat/completions" ? violationIn(body, traits) : `no route ${request.url}`;
    if (violation) stand.violations.push(violation);
    const refusal = violation || traits.refuses?.(body);
    if (refusal) return refuse(400, refusal);

    const [given] = await Promise.all([stand.answer(asked), startMs && sleep(startMs)]);
    const {
      kind,
      calls,
      text = "",
    } = given instanceof Special ? given : { text: typeof given === "string" ? given : JSON.stringify(given) };
    if (kind === "hang" || (kind === "stall" && !body.stream)) return;
    if (kind === "reset") return request.socket.resetAndDestroy();
    if (kind === "nonsense") return send(200, { surprise: true });
    if (typeof kind === "number") return refuse(kind, text || "Something went wrong");

    const thoughts = traits.thinks?.(body) ? THOUGHTS : "";
    const isInline = traits.field === "content";
    const whole = tokensOf(isInline ? `<think>${thoughts}</think>\n\n${text}` : text);
    const tokens = whole.slice(0, body.max_tokens ?? body.max_completion_tokens);
    const toolCalls = calls?.map(([name, input], index) => ({
      index,
      id: `call_${stand.requests.length}_${index}`,
      type: "function",
      function: { name, arguments: JSON.stringify(input) },
    }));
    const finish_reason = calls
      ? "tool_calls"
      : kind === "truncate" || tokens.length < whole.length
        ? "length"
        : "stop";
    const head = { role: "assistant", ...(thoughts && !isInline && { [traits.field]: thoughts }) };
    const usage = { prompt_tokens: tokensOf(JSON.stringify(body.messages)).length, completion_tokens: tokens.length };
    asked.written = tokens.length;
    if (!body.stream) {
      await writing(tokens.length);
      const message = { ...head, content: tokens.join("") || null, tool_calls: toolCalls };
      return send(200, { object: "chat.completion", choices: [{ index: 0, message, finish_reason }], usage });
    }

    response.writeHead(200, { "content-type": "text/event-stream" });
    const event = (value) =>
      response.write(`data: ${JSON.stringify({ object: "chat.completion.chunk", ...value })}\n\n`);
    const piece = (delta, finish = null) => event({ choices: [{ index: 0, delta, finish_reason: finish }] });
    piece(head);
    for (const content of tokens) {
      await writing(1);
      piece({ content });
    }
    for (const call of toolCalls ?? []) {
      piece({ tool_calls: [{ ...call, function: { name: call.function.name, arguments: "" } }] });
      for (const part of tokensOf(call.function.arguments))
        piece({ tool_calls: [{ index: call.index, function: { arguments: part } }] });
    }
    if (kind === "stall") await new Promise((resume) => stand.stalled.push(resume));
    if (kind === "break") return response.end();
    piece({}, finish_reason);
    if (body.stream_options?.include_usage) event({ choices: [], usage });
    response.end("data: [DONE]\n\n");
  }

  const server = createServer((request, response) =>
    serve(request, response).catch((error) => {
      if (!request.socket.destroyed) stand.violations.push(error.message);
      response.destroy();
    }),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stand = {
    settings: {
      OPENAI_MODEL: traits.model,
      OPENAI_BASE_URL: `http://127.0.0.1:${server.address().port}/v1`,
      ...(traits.needsKey && { OPENAI_API_KEY: KEY }),
    },
    /** These two may be changed while it runs. */
    answer,
    traits,
    requests: [],
    /** Requests that no server should be sent. A test should expect none. */
    violations: [] as string[],
    /** Each lets a stalled stream end. */
    stalled: [],
    async stop() {
      server.close();
      server.closeAllConnections();
      await once(server, "close");
    },
  };
  return stand;
}

/** The real client on that server, with its `config`, what it `logged()`, and a clock to `advance`. */
export function modelOn(server, settings = {}) {
  const config = parseConfig({ ...server.settings, LOG_LEVEL: "debug", ...settings });
  const lines = [];
  let nowMs = 0;
  const log = createLog(config, { write: (line) => lines.push(line) });
  return {
    ...createModel({ config, log, limiter: memoryLimiter(), clock: () => new Date(nowMs) }),
    config,
    logged: () => lines.join(""),
    advance(ms: number) {
      nowMs += ms;
    },
  };
}
