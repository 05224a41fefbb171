import { z } from "zod";
import { Language } from "../trip/language.ts";

/** An A2A agent whose card lists this extension keeps apart the people whom one token speaks for. */
export const ON_BEHALF_OF = "urn:caravan:a2a:on-behalf-of:1";

/** What the metadata of an A2A message says of its call. */
export const Relay = z.object({
  language: Language.optional(),
  /** It grows with each agent that passes it on, so the limit also ends a circle of agents. */
  onBehalfOf: z.string().min(1).max(200).optional(),
});
export type Relay = z.infer<typeof Relay>;

/** The A2A agents, by the last part of their address. */
export const AGENT_NAMES = ["planner", "weather", "tickets", "orders"] as const;
export type AgentName = (typeof AGENT_NAMES)[number];

export const AGENT_CARD = ".well-known/agent-card.json";

/** With the closing slash, a client finds the card below it. */
export const agentAddress = (base: string, name: AgentName): string => `${base}/a2a/${name}/`;
