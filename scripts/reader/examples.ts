import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const FOLDER = join(import.meta.dirname, "../../data/language");

export interface Example {
  meaning: string;
  text: string;
}

export function readExamples(): Example[] {
  const files = readdirSync(FOLDER, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".txt"));
  return files.sort().flatMap((file) => {
    let meaning = "";
    return readFileSync(join(FOLDER, file), "utf8")
      .split(/\r?\n/)
      .flatMap((line) => {
        if (line.startsWith("# ")) meaning = line.slice(2).trim();
        return line.trim() && !line.startsWith("# ") ? [{ meaning, text: line.trim() }] : [];
      });
  });
}

export const digestOf = (examples: Example[]): string =>
  createHash("sha256").update(JSON.stringify(examples)).digest("hex").slice(0, 16);
