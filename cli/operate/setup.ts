import { type Config, ENV_FILE, isInEnvironment, isSecret, parseConfig, type Setting } from "../../src/config.ts";
import { hideSecretsOf } from "../../src/log/scrub.ts";
import type { CliContext } from "../context.ts";
import { type Check, checkContact, checkDiscord, checkModel, checkTelegram, failed } from "./checks.ts";
import { type Changes, saveSettings } from "./env-file.ts";
import { openPrompt } from "./prompt.ts";

interface Step {
  guide: string;
  /** An empty answer to the first skips the step. */
  settings: Setting[];
  check: Check;
}

const STEPS: Step[] = [
  {
    guide:
      "Discord: make an application at https://discord.com/developers/applications, and copy the token from its Bot page.",
    settings: ["DISCORD_TOKEN"],
    check: checkDiscord,
  },
  {
    guide: "Telegram: send /newbot to https://t.me/BotFather, and copy the token.",
    settings: ["TELEGRAM_BOT_TOKEN"],
    check: checkTelegram,
  },
  {
    guide:
      "A language model, which Caravan can do without. Leave the URL empty for OpenAI, and the key for a local server.",
    settings: ["OPENAI_MODEL", "OPENAI_BASE_URL", "OPENAI_API_KEY"],
    check: checkModel,
  },
  {
    guide:
      "Your e-mail address or web page. It is sent to the open data sources, and with it Wikimedia allows 20 times the requests.",
    settings: ["CARAVAN_CONTACT"],
    check: checkContact,
  },
];

type Prompt = ReturnType<typeof openPrompt>;

async function askFor(settings: Setting[], config: Config, prompt: Prompt): Promise<Changes | undefined> {
  const answers: Changes = {};
  for (const name of settings) {
    const answer = await prompt.ask(`  ${name}${config[name] ? ", now set" : ""}`, { secret: isSecret(name) });
    if (answer) answers[name] = answer;
    else if (name === settings[0]) return undefined;
  }
  return answers;
}

async function tryOut(answers: Changes, { settings, check }: Step, context: CliContext) {
  const given = parseConfig(answers);
  const changed = settings.filter((name) => name in answers).map((name) => [name, given[name]]);
  const config = { ...context.config, ...Object.fromEntries(changed) };
  hideSecretsOf(config);
  return check({ ...context, config });
}

/** Answers that work, or that the operator wants although they did not. */
async function settle(step: Step, context: CliContext, prompt: Prompt): Promise<Changes | undefined> {
  const answers = await askFor(step.settings, context.config, prompt);
  if (!answers) return undefined;
  const { state, says } = await tryOut(answers, step, context).catch(failed);
  console.error(`  ${says}`);
  if (state === "ok" || /^y/i.test(await prompt.ask("  Save it all the same? (y/N)"))) return answers;
  return settle(step, context, prompt);
}

/** Each step is saved as it ends, so leaving halfway loses nothing. */
export async function setUp(context: CliContext): Promise<string> {
  const prompt = openPrompt();
  const saved: Setting[] = [];
  console.error("Press Enter to skip a step, or to keep what is set.");
  try {
    for (const step of STEPS) {
      console.error(`\n${step.guide}`);
      const answers = await settle(step, context, prompt);
      if (!answers) continue;
      saveSettings(answers);
      saved.push(...step.settings.filter((name) => name in answers));
    }
  } finally {
    prompt.close();
  }
  if (saved.length === 0) return "\nNothing was changed.";
  return [
    `\nSaved in ${ENV_FILE}, which only you can read: ${saved.join(", ")}.`,
    ...saved.filter(isInEnvironment).map((name) => `The environment also sets ${name}, and that wins.`),
    "Start Caravan in this folder with `caravan`, or in a clone with `npm start`.",
  ].join("\n");
}
