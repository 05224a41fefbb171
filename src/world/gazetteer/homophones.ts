import { createRequire } from "node:module";
import { table } from "./table.ts";

/** Loaded at first use: few names are mistyped. */
const library = (): typeof import("pinyin-pro") => createRequire(import.meta.url)("pinyin-pro");

/** Without the endings and initials that many speakers do not tell apart. */
const sound = (name: string) =>
  library()
    .pinyin(name, { toneType: "none" })
    .replace(/(?<=n)g\b|(?<=\b[zcs])h/g, "");

/** The famous city that 夏门 was meant to be: a pinyin keyboard slips to a character of the same sound. */
export function homophoneOf(key: string): string | undefined {
  const slipAt = (meant: string) => {
    const places = [...meant].flatMap((character, at) => (character === key[at] ? [] : [at]));
    return meant.length === key.length && places.length === 1 ? places[0] : undefined;
  };
  return table()
    .famousKeys()
    .find((meant) => {
      const at = slipAt(meant);
      return at !== undefined && sound(meant).split(" ")[at] === sound(key.charAt(at));
    });
}
