import { once } from "node:events";
import { serveMcpOnStdio } from "../../adapters/mcp/stdio.ts";
import { createSkills } from "../../adapters/skills/skills.ts";
import { schedule } from "../../src/planner/schedule.ts";
import { openRedis } from "../../src/store/open-redis.ts";
import type { CliContext } from "../context.ts";
import { servedBy } from "../wiring/protocols.ts";
import { standalone } from "../wiring/standalone.ts";
import { createTeam } from "../wiring/team.ts";
import { wireTickets } from "../wiring/tickets.ts";

/** Standard output carries the protocol and nothing else. Redis holds the seats, as it does for a running server. */
export async function serveMcp(context: CliContext): Promise<never> {
  const surroundings = standalone(context);
  const { redis, close } = await openRedis(context.config, surroundings.log, console.error);
  const team = createTeam({ ...surroundings, redis, schedule: (brief) => schedule(brief) });
  const served = servedBy(team, team.guide, wireTickets(team, { redis, demo: context.demo }));
  const left = [once(process.stdin, "end"), ...["SIGINT", "SIGTERM", "SIGHUP"].map((signal) => once(process, signal))];
  const server = serveMcpOnStdio(Object.values(createSkills(served, team)), team.log);
  await Promise.race(left);
  await server.close();
  await Promise.all([team.close(), close()]);
  process.exit(0);
}
