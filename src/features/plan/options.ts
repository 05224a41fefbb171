import type { CommandSpec } from "../../chat/controls.ts";
import { walkthroughWords } from "./wording.ts";

const TYPES = {
  request: "text",
  destination: "city",
  start: "text",
  days: "integer",
  adults: "integer",
  children: "integer",
  budget: "text",
  from: "city",
} as const;

export const PLAN_OPTIONS: CommandSpec["options"] = (Object.keys(TYPES) as (keyof typeof TYPES)[]).map((name) => ({
  name,
  type: TYPES[name],
  description: { en: walkthroughWords.en.options[name], zh: walkthroughWords.zh.options[name] },
}));
