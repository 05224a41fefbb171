import { needsToken } from "../../adapters/http/access.ts";
import type { Served } from "../../adapters/skills/skills.ts";
import type { Config } from "../../src/config.ts";
import type { Feature } from "../../src/conversation/feature.ts";
import { createAgentList, type Directory } from "../../src/features/agents/feature.ts";
import type { Guide } from "../../src/specialists/guide-set.ts";
import { AGENT_CARD, AGENT_NAMES } from "../../src/specialists/relay.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { remoteAgents } from "./remote.ts";
import type { Services } from "./services.ts";
import type { Team } from "./team.ts";

function once<Value>(make: () => Promise<Value>): () => Promise<Value> {
  let made: Promise<Value> | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

/** A process that does not listen, such as a mere worker, goes by the settings. */
export const directoryOf = (config: Config, url?: string): Directory => ({
  base: url ?? config.PUBLIC_URL ?? `http://localhost:${config.PORT}`,
  remote: remoteAgents({ config }),
  needsToken: needsToken(config),
});

export const servedBy = (team: Team, guide: Guide, ticketing: Pick<Served, "tickets" | "orders">): Served => ({
  planner: team.planTrip,
  weather: guide.weather,
  places: guide.attractions,
  ...ticketing,
});

/** Serves the specialists over MCP and A2A, each loaded at its first request, and gives the chat `/agents`. */
export function wireProtocols(services: Services, runtime: Runtime, served: Served): Feature {
  const { app, redis } = runtime;
  const skills = once(async () => (await import("../../adapters/skills/skills.ts")).createSkills(served, services));

  const mcp = once(async () => {
    const { createMcpEndpoint } = await import("../../adapters/mcp/http.ts");
    return createMcpEndpoint(Object.values(await skills()), services.log);
  });
  app.all("/mcp", async (c) => (await mcp())(c.req.raw, c.get("caller")));

  for (const name of AGENT_NAMES) {
    const agent = once(async () => {
      const { createAgentEndpoint } = await import("../../adapters/a2a/endpoint.ts");
      return createAgentEndpoint(name, (await skills())[name], { ...services, redis });
    });
    const cards = [`/a2a/${name}/${AGENT_CARD}`, ...(name === "planner" ? [`/${AGENT_CARD}`] : [])];
    app.on("GET", cards, async (c) => (await agent()).card(c));
    app.on("POST", [`/a2a/${name}`, `/a2a/${name}/`], async (c) => (await agent()).answer(c));
  }
  return createAgentList(() => directoryOf(services.config, runtime.url()));
}
