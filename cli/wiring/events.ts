import { createEventCoordinator } from "../../agents/events/graph.ts";
import type { Feature } from "../../src/conversation/feature.ts";
import type { Talk } from "../../src/conversation/talk.ts";
import { createEvents } from "../../src/features/events/feature.ts";
import type { SpecialistFor } from "../../src/specialists/contract.ts";
import type { findTickets } from "../../src/specialists/tickets.ts";
import type { Services } from "./services.ts";

export const wireEvents = (services: Services, talk: Talk, tickets: SpecialistFor<typeof findTickets>): Feature =>
  createEvents(talk, createEventCoordinator({ ...services, tickets }));
