import { type Part, SendMessageRequest } from "@a2a-js/sdk";
import { ClientFactory, DefaultAgentCardResolver, JsonRpcTransportFactory } from "@a2a-js/sdk/client";
import type { Relay } from "../../src/specialists/relay.ts";

const WAIT_MS = { card: 10_000, answer: 45_000 };

const dataIn = (parts: Part[] = []): unknown =>
  parts.flatMap(({ content }) => (content?.$case === "data" ? [content.value] : [])).at(-1);

/** `address` is that of the agent or of its card. */
export async function connectToAgent(address: string, token: string | undefined) {
  const { origin } = new URL(address);
  const fetchImpl: typeof fetch = (target, init) => {
    // The card says where messages go, and must not be able to send the token elsewhere.
    const named = new URL(String(target)).origin;
    if (named !== origin) throw new Error(`Its card names ${named}, which is not the ${origin} of the setting.`);
    const headers = new Headers(init?.headers);
    if (token) headers.set("authorization", `Bearer ${token}`);
    const signal = init?.signal ?? AbortSignal.timeout(WAIT_MS.card);
    return fetch(target, { ...init, headers, signal, redirect: "error" });
  };
  const cardResolver = new DefaultAgentCardResolver({ fetchImpl });
  const card = await (address.endsWith(".json")
    ? cardResolver.resolve(address, "")
    : cardResolver.resolve(`${address}/`));
  const factory = new ClientFactory({ transports: [new JsonRpcTransportFactory({ fetchImpl })], cardResolver });
  const client = await factory.createFromAgentCard(card);

  /** Sends data as a new task, and gives the data of its question or else of its result. */
  async function send(messageId: string, data: unknown, metadata: Relay, signal: AbortSignal): Promise<unknown> {
    const request = SendMessageRequest.fromJSON({
      message: { messageId, role: "ROLE_USER", parts: [{ data, mediaType: "application/json" }], metadata },
      configuration: { historyLength: 0, acceptedOutputModes: ["application/json"] },
    });
    const reply = await client.sendMessage(request, {
      signal: AbortSignal.any([signal, AbortSignal.timeout(WAIT_MS.answer)]),
    });
    if ("messageId" in reply) return dataIn(reply.parts);
    return dataIn(reply.artifacts.flatMap(({ parts }) => parts)) ?? dataIn(reply.status?.message?.parts);
  }

  return { card, send };
}

export type RemoteAgent = Awaited<ReturnType<typeof connectToAgent>>;
