import { agentsCard } from "../../src/features/agents/feature.ts";
import { plainText } from "../../src/render/plain-text.ts";
import type { CliContext } from "../context.ts";
import { directoryOf } from "../wiring/protocols.ts";

export const listAgents = ({ config }: CliContext): void =>
  console.log(plainText(agentsCard(directoryOf(config), "en")));
