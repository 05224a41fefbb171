import { parseEnv } from "node:util";
import { closest } from "fastest-levenshtein";
import {
  ENV_FILE,
  isInEnvironment,
  isLive,
  isSecret,
  loadConfig,
  readEnvFile,
  SETTINGS,
  type Setting,
} from "../../src/config.ts";
import { scrub } from "../../src/log/scrub.ts";
import { saveSettings } from "./env-file.ts";
import { openPrompt } from "./prompt.ts";

function settingNamed(typed: string): Setting {
  const name = SETTINGS.find((known) => known === typed.toUpperCase());
  if (name) return name;
  // What follows an equals sign may be a secret.
  const [shown = ""] = typed.split("=");
  const hint = typed.includes("=")
    ? "Put a space between the name and the value."
    : `Did you mean ${closest(shown.toUpperCase(), SETTINGS)}?`;
  throw new Error(`That is not the name of a setting. ${hint}`);
}

/** Those that were given, or every one. */
export function showSettings(all: boolean): string {
  const config = loadConfig();
  const inFile = parseEnv(readEnvFile());
  const lines = SETTINGS.flatMap((name) => {
    const from = isInEnvironment(name) ? "environment" : name in inFile ? ENV_FILE : undefined;
    if (!from && !all) return [];
    const value = String(config[name] ?? "");
    return [`${name}=${value && isSecret(name) ? "[hidden]" : scrub(value)}${from ? `  # from ${from}` : ""}`];
  });
  return lines.join("\n") || "Every setting has its default. `caravan config --all` lists them.";
}

function change(name: Setting, value?: string): string {
  saveSettings({ [name]: value });
  const done = `${name} is ${value === undefined ? "no longer" : "saved"} in ${ENV_FILE}.`;
  if (isInEnvironment(name)) return `${done} The environment also sets it, and that wins.`;
  return `${done} ${isLive(name) ? "A Caravan running in this folder picks that up by itself." : "Restart Caravan to apply that."}`;
}

export async function setSetting(typed: string, given?: string): Promise<string> {
  const name = settingNamed(typed);
  const prompt = given === undefined ? openPrompt() : undefined;
  const value = given?.trim() ?? (await prompt?.ask(name, { secret: isSecret(name) }).finally(prompt.close));
  if (!value) throw new Error(`No value was given. To remove it: caravan config unset ${name}`);
  return change(name, value);
}

export const unsetSetting = (typed: string): string => change(settingNamed(typed));
