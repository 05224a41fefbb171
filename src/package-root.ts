import { createRequire } from "node:module";
import { dirname, join } from "node:path";

// Resolved by package name, because sources and compiled files lie at different depths.
const manifest = createRequire(import.meta.url).resolve("caravan-bot/package.json");

/** The path of a file that ships with Caravan, such as `shipped("data", "atlas")`. */
export const shipped = (...parts: string[]): string => join(dirname(manifest), ...parts);
