import type { Card } from "../../chat/card.ts";
import type { Feature } from "../../conversation/feature.ts";
import { orderTickets } from "../../specialists/orders.ts";
import { planTrip } from "../../specialists/plan-trip.ts";
import { AGENT_CARD, AGENT_NAMES, type AgentName, agentAddress } from "../../specialists/relay.ts";
import { findTickets } from "../../specialists/tickets.ts";
import { getWeather } from "../../specialists/weather.ts";
import type { Language } from "../../trip/language.ts";
import { agentWords } from "../../wording/agents.ts";

const SKILLS = { planner: planTrip, weather: getWeather, tickets: findTickets, orders: orderTickets };

export interface Directory {
  base: string;
  /** Their addresses are the operator's business, and are not shown. */
  remote: Partial<Record<AgentName, unknown>>;
  needsToken: boolean;
}

export function agentsCard({ base, remote, needsToken }: Directory, language: Language): Card {
  const words = agentWords[language];
  const sections = AGENT_NAMES.map((name) => ({
    heading: `${name} · ${SKILLS[name].name}`,
    lines: [words.does[name], agentAddress(base, name) + AGENT_CARD, ...(remote[name] ? [words.remote] : [])],
  }));
  return {
    title: words.title,
    sections,
    footer: [words.mcp(`${base}/mcp`), ...(needsToken ? [words.needsToken] : [])],
  };
}

export const createAgentList = (directory: () => Directory): Feature => ({
  commands: [
    {
      name: "agents",
      description: { en: "The agents that other programs can call", zh: "可供其他程序调用的智能体" },
      response: "private",
      handle: (turn) => turn.reply(agentsCard(directory(), turn.language)),
    },
  ],
});
