import { createOrderAgent } from "../../agents/orders.ts";
import { createTicketAgent } from "../../agents/tickets/agent.ts";
import { createJourneys } from "../../agents/tickets/journeys.ts";
import { ownSeats, sampleSeats } from "../../src/sources/tickets/own-seats.ts";
import { liveProviders } from "../../src/sources/tickets/providers.ts";
import { timetableProvider } from "../../src/sources/tickets/timetable.ts";
import type { Connection } from "../../src/store/connection.ts";
import { createInventory } from "../../src/store/seats/inventory.ts";
import type { Runtime } from "../runtime/runtime.ts";
import type { Base } from "./base.ts";
import { remoteAgents } from "./remote.ts";

/** The ticket and order specialists. Orders ask the ticket agent what is left, even a remote one. */
export function wireTickets(
  base: Base,
  { redis, demo }: Pick<Runtime, "redis" | "demo">,
  remoteTickets = remoteAgents(base).tickets,
) {
  const store = { ...base, redis };
  const inventories = { real: createInventory("real", store), sample: createInventory("sample", store) };
  const providers = [
    ownSeats(inventories.real),
    timetableProvider(base.sources),
    ...liveProviders(base),
    ...(demo ? [sampleSeats(inventories.sample, base)] : []),
  ];
  const tickets = remoteTickets ?? createTicketAgent(base, providers);
  const orders = remoteAgents(base).orders ?? createOrderAgent({ tickets, inventories, config: base.config });
  return { tickets, orders };
}

/** Where plans get their journeys. The operator's seats are among them wherever there is a Redis. */
export const wireJourneys = (base: Base, redis?: Connection) =>
  createJourneys(base, [
    ...(redis ? [ownSeats(createInventory("real", { ...base, redis }))] : []),
    ...liveProviders(base),
  ]);
