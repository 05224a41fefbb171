import { createRequire } from "node:module";
import { table } from "./table.ts";

/** Loaded at first use: few names are mistyped. */
const library = (): typeof import("pinyin-pro") => createRequire(import.meta.url)("pinyin-pro");

/** The famous city that 夏门 was meant to be: a pinyin keyboard slips to a character of the same sound. */
export function homophoneOf(key: string): string | undefined {
  const differsByOne = (meant: string) =>
    meant.length === key.length && [...meant].filter((character, at) => character !== key[at]).length === 1;
  const sound = (name: string) => library().pinyin(name, { toneType: "none" });
  return table()
    .famousKeys()
    .find((meant) => differsByOne(meant) && sound(meant) === sound(key));
}
