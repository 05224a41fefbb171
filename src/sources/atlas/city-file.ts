import { IANAZone } from "luxon";
import { City } from "../../trip/city.ts";
import { type Report, readText } from "./table.ts";

const lineAt = (text: string, position: number): number => text.slice(0, Math.max(0, position)).split("\n").length;

/** The line of the last key on a path, found by looking for each key after the one before. */
export const lineOfKey = (text: string, path: PropertyKey[]): number =>
  lineAt(
    text,
    path.reduce<number>((from, key) => Math.max(from, text.indexOf(`"${String(key)}"`, from)), 0),
  );

let zones: Set<string> | undefined;

/** Asking for a zone by name is slow, so that is left for the aliases that the list lacks. */
function isZone(name: string): boolean {
  zones ??= new Set(Intl.supportedValuesOf("timeZone"));
  return zones.has(name) || IANAZone.isValidZone(name);
}

export function parseJson(text: string, report: Report): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as SyntaxError;
    // Node gives either a position or the ten characters before the fault.
    const [, position, excerpt = ""] = /position (\d+)|\.{3}"(.{10})/s.exec(message) ?? [];
    const line = lineAt(text, position ? Number(position) : text.indexOf(excerpt) + excerpt.length);
    return void report(line, `it is not JSON: ${message.replace(/\s+/g, " ")}`);
  }
}

export function readCityFile(file: string, report: Report): City | undefined {
  const text = readText(file, report);
  if (text === undefined) return undefined;
  const json = parseJson(text, report);
  if (json === undefined) return undefined;
  const { data: city, error } = City.safeParse(json);
  for (const { path, message } of error?.issues ?? []) report(lineOfKey(text, path), `${path.join(".")}: ${message}`);
  if (!city || isZone(city.timezone)) return city && { ...city, country: city.country.toUpperCase() };
  return void report(lineOfKey(text, ["timezone"]), `timezone "${city.timezone}": expected one such as Europe/Paris`);
}
