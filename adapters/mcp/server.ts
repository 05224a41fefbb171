import { randomUUID } from "node:crypto";
import { McpServer, type ServerContext, type StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import { z } from "zod";
import type { Log } from "../../src/log/log.ts";
import { version } from "../../src/sources/http/wire.ts";
import type { Call } from "../../src/specialists/contract.ts";
import { Language } from "../../src/trip/language.ts";
import { agentWords } from "../../src/wording/agents.ts";
import { languageOf } from "../../src/wording/language-of.ts";
import { TooManyCalls } from "../skills/limits.ts";
import { describeProgress } from "../skills/progress.ts";
import { callerOf, Fields, type Skill } from "../skills/skill.ts";

const INSTRUCTIONS =
  "Caravan plans trips from real places, and finds and books tickets. Read each result's `status`: with `needs_input`, " +
  "ask the traveller its `message` and call again. Confirm a quote only after the traveller has agreed to its price. " +
  "Money is `{amount}` in a plan, and elsewhere `{minor}`: cents, fen or whole yen.";

const Speech = z.object({
  language: Language.optional().describe("Of messages and advice. By default that of `text`, or English."),
  text: z.string().optional(),
});

/** zod spells out a date's pattern and an integer's bounds, which tell a model nothing and cost it tokens. */
function trim({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (jsonSchema.format) delete jsonSchema.pattern;
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
}

/** Checks by one schema and publishes another, which is worked out once: over HTTP each request has a new server. */
function publishing(checked: z.ZodType, shown: z.ZodType, io: "input" | "output"): StandardSchemaWithJSON {
  const reused = io === "input" ? "inline" : "ref";
  const json = { type: "object", ...z.toJSONSchema(shown, { io, reused, override: trim }) };
  return { "~standard": { ...checked["~standard"], jsonSchema: { input: () => json, output: () => json } } };
}

function reporter({ mcpReq }: ServerContext): Call["progress"] {
  const progressToken = mcpReq._meta?.progressToken;
  let progress = 0;
  return (report) => {
    if (progressToken === undefined) return;
    const params = { progressToken, progress: ++progress, message: describeProgress(report) };
    // A client that has left needs no progress.
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  };
}

/** Gives the maker of a server for the holder of one access token. */
export function mcpServers(skills: Skill[], log: Log): (holder: string) => McpServer {
  const language = Speech.pick({ language: true });
  const tools = skills.map((skill) => ({
    skill,
    terms: {
      description: skill.description,
      inputSchema: publishing(skill.input.and(language), skill.advertised.extend(language.shape), "input"),
      outputSchema: publishing(skill.output, skill.output, "output"),
      annotations: { readOnlyHint: !skill.changesThings },
    },
  }));

  async function serve(skill: Skill, given: unknown, holder: string, context: ServerContext) {
    const { text = "", language = languageOf(text) ?? "en" } = Speech.parse(given);
    const { signal } = context.mcpReq;
    const call = { id: randomUUID(), caller: callerOf(holder), language, signal, progress: reporter(context) };
    try {
      const answer = await skill.run(skill.input.parse(given), call);
      return {
        content: [{ type: "text" as const, text: JSON.stringify(answer) }],
        structuredContent: Fields.parse(answer),
        isError: answer.status === "error",
      };
    } catch (err) {
      const refusal = err instanceof TooManyCalls ? err.message : undefined;
      if (!refusal && !signal.aborted) log.error({ err, tool: skill.name }, "An MCP tool failed");
      return { content: [{ type: "text" as const, text: refusal ?? agentWords[language].failed }], isError: true };
    }
  }

  return (holder) => {
    const server = new McpServer({ name: "caravan", version }, { instructions: INSTRUCTIONS });
    for (const { skill, terms } of tools)
      server.registerTool(skill.name, terms, (given, context) => serve(skill, given, holder, context));
    return server;
  };
}
