import { createOrderAgent } from "../../agents/orders.ts";
import { createTicketAgent } from "../../agents/tickets/agent.ts";
import { createJourneys } from "../../agents/tickets/journeys.ts";
import { ownSeats, sampleSeats } from "../../src/sources/tickets/own-seats.ts";
import { liveProviders } from "../../src/sources/tickets/providers.ts";
import { timetableProvider } from "../../src/sources/tickets/timetable.ts";
import type { SpecialistFor } from "../../src/specialists/contract.ts";
import type { findTickets } from "../../src/specialists/tickets.ts";
import type { Connection } from "../../src/store/connection.ts";
import { createInventory } from "../../src/store/seats/inventory.ts";
import type { Runtime } from "../runtime/runtime.ts";
import type { Base } from "./base.ts";

/** The ticket and order specialists. With `remoteTickets`, orders ask that agent what is left. */
export function wireTickets(
  base: Base,
  { redis, demo }: Pick<Runtime, "redis" | "demo">,
  remoteTickets?: SpecialistFor<typeof findTickets>,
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
  return { tickets, orders: createOrderAgent({ tickets, inventories, config: base.config }) };
}

/** Where plans get their journeys. The operator's seats are among them wherever there is a Redis. */
export const wireJourneys = (base: Base, redis?: Connection) =>
  createJourneys(base, [
    ...(redis ? [ownSeats(createInventory("real", { ...base, redis }))] : []),
    ...liveProviders(base),
  ]);
