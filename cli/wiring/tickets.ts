import { createOrderAgent } from "../../agents/orders.ts";
import { createTicketAgent } from "../../agents/tickets/agent.ts";
import { createJourneys } from "../../agents/tickets/journeys.ts";
import { ownSeats, sampleSeats } from "../../src/sources/tickets/own-seats.ts";
import { liveProviders } from "../../src/sources/tickets/providers.ts";
import { timetableProvider } from "../../src/sources/tickets/timetable.ts";
import type { Connection } from "../../src/store/connection.ts";
import { createInventory } from "../../src/store/seats/inventory.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { remoteAgents } from "./remote.ts";
import type { Services } from "./services.ts";

/** The ticket and order specialists. Orders ask the ticket agent what is left, even a remote one. */
export function wireTickets(
  services: Services,
  { redis, demo }: Pick<Runtime, "redis" | "demo">,
  remoteTickets = remoteAgents(services).tickets,
) {
  const store = { ...services, redis };
  const inventories = { real: createInventory("real", store), sample: createInventory("sample", store) };
  const providers = [
    ownSeats(inventories.real),
    timetableProvider(services.sources),
    ...liveProviders(services),
    ...(demo ? [sampleSeats(inventories.sample, services)] : []),
  ];
  const tickets = remoteTickets ?? createTicketAgent(services, providers);
  const orders = remoteAgents(services).orders ?? createOrderAgent({ tickets, inventories, config: services.config });
  return { tickets, orders };
}

/** Where plans get their journeys. The operator's seats are among them wherever there is a Redis. */
export const wireJourneys = (services: Services, redis?: Connection) =>
  createJourneys(services, [
    ...(redis ? [ownSeats(createInventory("real", { ...services, redis }))] : []),
    ...liveProviders(services),
  ]);
