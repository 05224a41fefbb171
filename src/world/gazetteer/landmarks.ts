import { listIn, readSheet } from "./areas.ts";

/** A sight that people name in place of the town where they stay for it. */
interface Landmark {
  names: string[];
  bases: string[];
}

let sheet: Landmark[] | undefined;

export function landmarks(): Landmark[] {
  sheet ??= readSheet<"names" | "bases">("landmarks.csv").map(({ names, bases }) => ({
    names: listIn(names.toLowerCase()),
    bases: listIn(bases),
  }));
  return sheet;
}
