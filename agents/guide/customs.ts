import { distinct } from "../../src/fields.ts";
import type { Custom } from "../../src/world/customs.ts";
import { customsOf } from "../../src/world/customs.ts";
import type { Visit } from "./visit.ts";
/** A city's customs, with their sources added to the visit's credits. */
export function creditedCustoms({ city, call, credits }: Visit): Custom[] {
  const customs = customsOf(city, call.language);
  credits.push(...distinct(customs.map(({ source }) => ({ text: source }))));
  return customs;
}
