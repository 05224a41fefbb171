import { A2A_VERSION_HEADER, AgentCard } from "@a2a-js/sdk";
import {
  DefaultExecutionEventBusManager,
  DefaultRequestHandler,
  JsonRpcTransportHandler,
  ServerCallContext,
  validateVersion,
} from "@a2a-js/sdk/server";
import type { Context } from "hono";
import { streamSSE } from "hono/streaming";
import type { Config } from "../../src/config.ts";
import type { Log } from "../../src/log/log.ts";
import type { AgentName } from "../../src/specialists/relay.ts";
import type { Connection } from "../../src/store/connection.ts";
import { type HttpEnv, needsToken } from "../http/access.ts";
import type { Ear } from "../skills/sentences.ts";
import type { Skill } from "../skills/skill.ts";
import { agentCard } from "./card.ts";
import { createExecutor } from "./executor.ts";
import { createTaskStore } from "./task-store.ts";

interface Dependencies extends Ear {
  config: Config;
  log: Log;
  redis: Connection;
}

/** A task that waits for input lives in Redis alone, so any gateway can carry it on. */
const NOTHING_WAITS_IN_MEMORY = { keepBusAliveStates: [] };

/** One agent over JSON-RPC. */
export function createAgentEndpoint(name: AgentName, skill: Skill, dependencies: Dependencies) {
  const { config, log, redis, clock } = dependencies;
  const store = createTaskStore(redis, name, clock);
  const executor = createExecutor(skill, dependencies, log);
  const buses = new DefaultExecutionEventBusManager();
  const cardFor = (c: Context) =>
    agentCard(name, skill, config.PUBLIC_URL ?? new URL(c.req.url).origin, needsToken(config));

  async function answer(c: Context<HttpEnv>): Promise<Response> {
    const card = cardFor(c);
    const none = undefined;
    const transport = new JsonRpcTransportHandler(
      new DefaultRequestHandler(card, store, executor, buses, none, none, none, none, NOTHING_WAITS_IN_MEMORY),
    );
    const context = new ServerCallContext({
      requestedVersion: c.req.header(A2A_VERSION_HEADER),
      user: { isAuthenticated: true, userName: c.get("caller") },
    });
    const body = await c.req.text();
    try {
      validateVersion(context.requestedVersion, card, "JSONRPC");
      const reply = await transport.handle(body, context);
      if (!(Symbol.asyncIterator in reply)) return c.json(reply);
      // What is wrong with a request shows at its first event, while a plain error can still be sent.
      const first = await reply.next();
      return streamSSE(c, async (stream) => {
        // Reading on after the client has left is what stores the task's result.
        for (let event = first; !event.done; event = await reply.next())
          await stream.writeSSE({ data: JSON.stringify(event.value) });
      });
    } catch (error) {
      const id = await c.req.json().then(
        (request) => request?.id ?? null,
        () => null,
      );
      return c.json({ jsonrpc: "2.0", id, error: JsonRpcTransportHandler.mapToJSONRPCError(error) });
    }
  }

  return { answer, card: (c: Context): Response => Response.json(AgentCard.toJSON(cardFor(c))) };
}
