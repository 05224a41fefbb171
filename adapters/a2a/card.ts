import { A2A_PROTOCOL_VERSION, AgentCard } from "@a2a-js/sdk";
import { version } from "../../src/sources/http/wire.ts";
import { type AgentName, agentAddress, ON_BEHALF_OF } from "../../src/specialists/relay.ts";
import type { Skill } from "../skills/skill.ts";

const MODES = ["text/plain", "application/json"];
const BEARER = {
  securitySchemes: { bearer: { httpAuthSecurityScheme: { scheme: "Bearer" } } },
  securityRequirements: [{ schemes: { bearer: { list: [] } } }],
};
const KEEPS_PEOPLE_APART = {
  uri: ON_BEHALF_OF,
  description: "A message's `metadata.onBehalfOf` names the person whom it is for. Each has orders of their own.",
};

export function agentCard(name: AgentName, skill: Skill, base: string, needsToken: boolean): AgentCard {
  const { description, examples } = skill;
  const keys = Object.keys(skill.advertised.shape).join(", ");
  return AgentCard.fromJSON({
    name: `Caravan ${name}`,
    description,
    version,
    supportedInterfaces: [
      { url: agentAddress(base, name), protocolBinding: "JSONRPC", protocolVersion: A2A_PROTOCOL_VERSION },
    ],
    capabilities: { streaming: true, pushNotifications: false, extensions: [KEEPS_PEOPLE_APART] },
    defaultInputModes: MODES,
    defaultOutputModes: MODES,
    skills: [
      {
        id: skill.name,
        name: skill.name.replaceAll("_", " "),
        description: `${description} Send a sentence, or data with the keys ${keys}.`,
        tags: ["travel", name],
        examples,
      },
    ],
    ...(needsToken && BEARER),
  });
}
