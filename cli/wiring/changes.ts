import { createChanges } from "../../src/conversation/changes/feature.ts";
import type { Feature } from "../../src/conversation/feature.ts";
import type { Talk } from "../../src/conversation/talk.ts";
import type { Core } from "./core.ts";

export const wireChanges = ({ gazetteer, sources }: Core, talk: Talk): Feature =>
  createChanges(talk, { gazetteer, sources });
