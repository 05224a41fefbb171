import { existsSync, realpathSync, renameSync, writeFileSync } from "node:fs";
import { isDeepStrictEqual, parseEnv } from "node:util";
import { ENV_FILE, parseConfig, readEnvFile, type Setting } from "../../src/config.ts";

/** Undefined removes a setting. */
export type Changes = Partial<Record<Setting, string>>;

export function withSetting(text: string, name: string, value?: string): string {
  const { [name]: _, ...others } = parseEnv(text);
  const lines = text.split(/\r?\n/).filter((line, index, all) => line !== "" || index < all.length - 1);
  const isIts = (line: string) => new RegExp(`^\\s*(export\\s+)?${name}\\s*=`).test(line);
  const place = lines.some(isIts) ? lines.findIndex(isIts) : lines.length;
  const rest = lines.filter((line) => !isIts(line));
  // The format has no escapes, so the quotes that serve are found by reading the result back.
  const written = ["", "'", '"', "`"]
    .map((quote) => (value === undefined ? rest : rest.toSpliced(place, 0, `${name}=${quote}${value}${quote}`)))
    .map((all) => all.map((line) => `${line}\n`).join(""))
    .find((all) =>
      isDeepStrictEqual({ ...parseEnv(all) }, value === undefined ? others : { ...others, [name]: value }),
    );
  if (written === undefined) throw new Error(`${name} cannot be written without harm to ${ENV_FILE}. Edit it by hand.`);
  return written;
}

/** Keeps the file's comments and order, and leaves it readable by its owner alone. A bad value changes nothing. */
export function saveSettings(changes: Changes): void {
  parseConfig(changes);
  const text = Object.entries(changes).reduce((all, [name, value]) => withSetting(all, name, value), readEnvFile());
  const file = existsSync(ENV_FILE) ? realpathSync(ENV_FILE) : ENV_FILE;
  const draft = `${file}.${process.pid}`;
  writeFileSync(draft, text, { mode: 0o600, flag: "wx", flush: true });
  renameSync(draft, file);
}
