import { FixedOffsetZone, IANAZone } from "luxon";
import { type Button, type Card, inRows, textCard } from "../../chat/card.ts";
import { cityName, type Desk } from "../../conversation/desk.ts";
import { awaitAnswer, noteDialogue } from "../../conversation/dialogue.ts";
import type { Feature } from "../../conversation/feature.ts";
import type { Turn } from "../../conversation/turn.ts";
import { personalWords } from "../../wording/personal.ts";
import { changeSettings, currencyNamed, type Settings, settingsOf } from "./settings.ts";

type Key = keyof Settings;

const NAMES: Record<Key, RegExp> = {
  language: /^(?:language|lang|语言)/i,
  currency: /^(?:currency|货币|币种)/i,
  units: /^(?:units?|单位)/i,
  timezone: /^(?:time ?zone|zone|tz|时区)/i,
  home: /^(?:home(?: city)?|city|常住城市|常住地|城市)/i,
};
const KEYS = Object.keys(NAMES) as Key[];
/** Anything longer is a new request, not a mistyped value. */
const LONGEST_VALUE = 24;
const AUTOMATIC = /^(?:auto(?:matic)?|none|reset|default|自动|默认|无)$/i;
const PRESETS: Record<Key, string[]> = {
  language: ["English", "中文"],
  currency: ["USD", "EUR", "GBP", "CNY", "JPY"],
  units: ["metric", "imperial"],
  timezone: [],
  home: [],
};

function zoneNamed(text: string, { gazetteer }: Desk): string | undefined {
  if (/^(?:utc|gmt) ?(?:[+-](?:0?\d|1[0-4])(?::[03]0|:45)?)?$/i.test(text)) {
    return FixedOffsetZone.parseSpecifier(`UTC${text.slice(3).trim()}`).name;
  }
  if (!text.includes("/")) return gazetteer.find(text.replace(/ ?(?:time|时间)$/i, ""))?.timezone;
  if (!IANAZone.isValidZone(text)) return undefined;
  return new Intl.DateTimeFormat("en", { timeZone: text }).resolvedOptions().timeZone;
}

function settingFrom(key: Key, text: string, desk: Desk): Partial<Settings> | undefined {
  if (AUTOMATIC.test(text)) return { [key]: undefined };
  const firstMatch = (patterns: Record<string, RegExp>) =>
    Object.keys(patterns).find((name) => patterns[name]?.test(text));
  const readers: Record<Key, () => string | undefined> = {
    language: () => firstMatch({ en: /^(?:en|english|英[语文])$/i, zh: /^(?:zh|chinese|(?:简体)?中文|汉语)$/i }),
    currency: () => currencyNamed(text),
    units: () =>
      firstMatch({ metric: /^(?:metric|km|celsius|公制)$/i, imperial: /^(?:imperial|miles|fahrenheit|英制)$/i }),
    timezone: () => zoneNamed(text, desk),
    home: () => desk.gazetteer.find(text)?.name,
  };
  const value = readers[key]();
  return value ? { [key]: value } : undefined;
}

async function settingsCard(desk: Desk, turn: Turn): Promise<Card> {
  const words = personalWords[turn.language];
  const { language, currency, units, timezone, home } = await settingsOf(turn);
  const shown: Record<Key, string | undefined> = {
    language: language && { en: "English", zh: "中文" }[language],
    currency,
    units: words.units[units],
    timezone,
    home: home && cityName(desk, home, turn.language),
  };
  const buttons = KEYS.map((key) => ({ label: words.setting[key], action: "setting", args: [key] }));
  return {
    title: words.settingsTitle,
    sections: [{ lines: KEYS.map((key) => [{ bold: words.setting[key] }, ` · ${shown[key] ?? words.unset[key]}`]) }],
    buttons: inRows(buttons, 3),
  };
}

export function createSettingsCommand(desk: Desk): Feature {
  async function set(turn: Turn, key: Key, text: string): Promise<boolean> {
    const change = settingFrom(key, text.trim(), desk);
    if (change) await changeSettings(turn, change);
    turn.language = change?.language ?? turn.language;
    return change !== undefined;
  }

  async function prompt(turn: Turn, key: Key): Promise<Card> {
    const words = personalWords[turn.language];
    const { isGroup } = turn.conversation;
    // In a group a typed answer would be there for all to read.
    if (!isGroup) await awaitAnswer(turn, "setting", key);
    const choice = (value: string, label: string): Button => ({ label, action: "setting", args: [key, value] });
    const presets = PRESETS[key].map((value) =>
      choice(value, value === "metric" || value === "imperial" ? words.units[value] : value),
    );
    const buttons = inRows(key === "units" ? presets : [...presets, choice("auto", words.unsetButton)], 3);
    return { ...textCard(words.ask[key], ...(isGroup ? [words.typeCommand(key)] : [])), buttons };
  }

  const { en, zh } = personalWords;
  return {
    commands: [
      {
        name: "settings",
        spoken: /^(?:my )?settings$|^设置$/,
        description: { en: en.settingsCommand, zh: zh.settingsCommand },
        response: "private",
        options: [{ name: "change", description: { en: en.changeOption, zh: zh.changeOption }, type: "text" }],
        async handle(turn, { text }) {
          const typed = text.trim();
          const key = KEYS.find((name) => NAMES[name].test(typed));
          if (!key) {
            if (typed) turn.reply(textCard(personalWords[turn.language].whichSetting));
            return turn.reply(await settingsCard(desk, turn));
          }
          const value = typed.replace(NAMES[key], "").replace(/^[\s:=：]+/, "");
          if (!value) return turn.reply(await prompt(turn, key));
          const isSet = await set(turn, key, value);
          turn.reply(isSet ? await settingsCard(desk, turn) : textCard(personalWords[turn.language].badValue[key]));
        },
      },
    ],
    actions: [
      {
        name: "setting",
        response: "private",
        async handle(turn, { args: [name, value] }) {
          const key = KEYS.find((known) => known === name);
          if (key && value) {
            await set(turn, key, value);
            await noteDialogue(turn, { awaiting: undefined });
          }
          const card = key && !value ? await prompt(turn, key) : await settingsCard(desk, turn);
          turn[turn.conversation.isGroup ? "reply" : "replace"](card);
        },
      },
    ],
    answers: {
      async setting(turn, text, context) {
        const [name, missedOnce] = context.split(" ");
        const key = KEYS.find((known) => known === name);
        if (!key) return false;
        if (await set(turn, key, text)) turn.reply(await settingsCard(desk, turn));
        else if (missedOnce || text.length > LONGEST_VALUE || /\d [a-z]|\d天/i.test(text)) return false;
        else {
          turn.reply(textCard(personalWords[turn.language].badValue[key]));
          await awaitAnswer(turn, "setting", `${key} again`);
        }
        return true;
      },
    },
  };
}
