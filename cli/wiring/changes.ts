import type { Feature } from "../../src/conversation/feature.ts";
import type { Talk } from "../../src/conversation/talk.ts";
import { createChanges } from "../../src/features/changes/feature.ts";
import type { Team } from "./team.ts";

export const wireChanges = ({ gazetteer, sources }: Team, talk: Talk): Feature =>
  createChanges(talk, { gazetteer, sources });
