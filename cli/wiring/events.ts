import { createEventCoordinator } from "../../agents/events/graph.ts";
import { createEvents } from "../../src/conversation/events/feature.ts";
import type { Feature } from "../../src/conversation/feature.ts";
import type { Talk } from "../../src/conversation/talk.ts";
import type { SpecialistFor } from "../../src/specialists/contract.ts";
import type { findTickets } from "../../src/specialists/tickets.ts";
import type { Base } from "./base.ts";

export const wireEvents = (base: Base, talk: Talk, tickets: SpecialistFor<typeof findTickets>): Feature =>
  createEvents(talk, createEventCoordinator({ ...base, tickets }));
