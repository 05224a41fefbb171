import { randomUUID } from "node:crypto";
import { SendMessageRequest, Task } from "@a2a-js/sdk";
import { ClientFactory, DefaultAgentCardResolver, JsonRpcTransportFactory } from "@a2a-js/sdk/client";
import { startCaravan } from "../../cli/runtime/start.ts";
import { parseConfig } from "../../src/config.ts";
import { startRedis } from "../support/redis.ts";

export const TOKENS = { ana: "ana-0123456789abcdef", bo: "bo-0123456789abcdef" };
export const TRAIN = { kind: "train", from: "Chengdu", to: "Xi'an", date: "2027-03-05" };

/** The whole product with the sample seats, offline, on 1 March 2027. */
export async function openServer(settings = {}, { demo = true, wire = undefined } = {}) {
  const store = await startRedis();
  const values = {
    ...{ CARAVAN_OFFLINE: "1", REDIS_URL: store.url, PORT: "0", LOG_LEVEL: "silent" },
    ...{ CARAVAN_ACCESS_TOKENS: Object.values(TOKENS).join(), BOOKING_HOLDS_PER_PERSON: "0" },
    ...{ BOOKING_SEATS_PER_PERSON: "0", CARAVAN_USER_LIMIT: "0", CARAVAN_CHAT_LIMIT: "0", ...settings },
  };
  let nowMs = Date.parse("2027-03-01T04:00Z");
  const start = () =>
    startCaravan({
      config: parseConfig(values),
      clock: () => new Date(nowMs),
      demo,
      wire,
      announce() {},
    });
  let caravan = await start();
  return {
    url: () => caravan.url,
    redis: store.redis,
    advance: (ms) => (nowMs += ms),
    async restart(changed = {}) {
      Object.assign(values, changed);
      await caravan.stop();
      caravan = await start();
    },
    async stop() {
      await caravan.stop();
      await store.stop();
    },
  };
}

export const requestOf = (said, more = {}) =>
  SendMessageRequest.fromJSON({
    message: {
      messageId: randomUUID(),
      role: "ROLE_USER",
      parts: [typeof said === "string" ? { text: said } : { data: said }],
      ...more,
    },
  });

/** A task's id and state, with the text and data of its result or its question. */
export function outcomeOf(task) {
  const { id, status, artifacts } = Task.toJSON(task);
  const parts = artifacts?.[0].parts ?? status.message?.parts ?? [];
  return { id, state: status.state.replace("TASK_STATE_", ""), text: parts[0]?.text, data: parts[1]?.data };
}

/** The SDK's own client, found by its card. */
export async function agentAt(url: string, token = TOKENS.ana) {
  const fetchImpl = (target, init) =>
    fetch(target, { ...init, headers: { ...init?.headers, authorization: `Bearer ${token}` } });
  const client = await new ClientFactory({
    transports: [new JsonRpcTransportFactory({ fetchImpl })],
    cardResolver: new DefaultAgentCardResolver({ fetchImpl }),
  }).createFromUrl(url);
  return { client, say: async (said, more?) => outcomeOf(await client.sendMessage(requestOf(said, more))) };
}
