import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const PACKAGE_FOLDER = /^[^\0].*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;
/** These ask only that their notice goes with the code. A package under any other belongs in `dependencies`. */
const PERMISSIVE = /^(MIT|ISC|Apache-2\.0|BSD-[23]-Clause|BlueOak-1\.0\.0|Unlicense)$/;

function noticeOf(folder: string): string {
  const read = (file: string) => readFileSync(join(folder, file), "utf8").trim();
  const { name, version, license, author } = JSON.parse(read("package.json"));
  if (!PERMISSIVE.test(license)) throw new Error(`${name} may not be bundled: its licence is ${license}.`);
  const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const heading = [`${name} ${version}`, license, author?.name ?? author].filter(Boolean).join(", ");
  return [heading, ...texts.map(read)].join("\n\n");
}

/** Writes the licence of each package that one of the modules lies in. */
export function writeLicences(modules: string[], file: string): void {
  const folders = new Set(modules.flatMap((path) => path.match(PACKAGE_FOLDER)?.[0] ?? []));
  const notices = [...folders].sort().map(noticeOf);
  writeFileSync(file, `${notices.join(`\n\n${"-".repeat(80)}\n\n`)}\n`);
}
