import { read } from "../../src/understand/read.ts";
import { createGazetteer } from "../../src/world/gazetteer/gazetteer.ts";

/** A Saturday. */
export const TODAY = "2027-01-02";
export const gazetteer = createGazetteer([]);
export const reading = (text: string, today = TODAY) => read(text, { today, gazetteer });

/** The reading's values for the keys of `expected`, so that an expected `undefined` asserts absence. */
export function fieldsOf(text: string, expected: object) {
  const all = reading(text);
  return Object.fromEntries(Object.keys(expected).map((key) => [key, all[key]]));
}
