import type { ActionOf, SettingName } from "../actions/action.ts";
import type { Gazetteer } from "../world/gazetteer/gazetteer.ts";
import { firstKey } from "./rules/scan.ts";
import { currencyNamed } from "./values.ts";

const NAMES: Record<SettingName, RegExp> = {
  language: /^(?:language|lang|语言)/i,
  currency: /^(?:currency|货币|币种)/i,
  units: /^(?:units?|单位)/i,
  timezone: /^(?:time ?zone|zone|tz|时区)/i,
  home: /^(?:home(?: city)?|city|常住城市|常住地|城市)/i,
};
const AUTOMATIC = /^(?:auto(?:matic)?|none|reset|default|自动|默认|无)$/i;
const LANGUAGES = { en: /^(?:en|english|英[语文])$/i, zh: /^(?:zh|chinese|(?:简体)?中文|汉语)$/i };
const UNITS = { metric: /^(?:metric|km|celsius|公制)$/i, imperial: /^(?:imperial|miles|fahrenheit|英制)$/i };

/** "currency EUR". Undefined where no setting is named. */
export function readSetting(text: string): ActionOf<"settings"> | undefined {
  const name = firstKey(NAMES, text.trim());
  const value =
    name &&
    text
      .trim()
      .replace(NAMES[name], "")
      .replace(/^[\s:=：]+/, "")
      .slice(0, 200);
  return name && { type: "settings", name, value: value || undefined };
}

function zoneNamed(text: string, gazetteer: Gazetteer): string | undefined {
  if (/^(?:utc|gmt) ?(?:[+-](?:0?\d|1[0-4])(?::[03]0|:45)?)?$/i.test(text)) {
    return FixedOffsetZone.parseSpecifier(`UTC${text.slice(3).trim()}`).name;
  }
  if (!text.includes("/")) return gazetteer.find(text.replace(/ ?(?:time|时间)$/i, ""))?.timezone;
  if (!IANAZone.isValidZone(text)) return undefined;
  return new Intl.DateTimeFormat("en", { timeZone: text }).resolvedOptions().timeZone;
}

/** A setting's value as it is stored: null to clear it, and undefined where the text is none. */
export function readSettingValue(name: SettingName, typed: string, gazetteer: Gazetteer): string | null | undefined {
  const text = typed.trim();
  if (AUTOMATIC.test(text)) return null;
  return {
    language: () => firstKey(LANGUAGES, text),
    currency: () => currencyNamed(text),
    units: () => firstKey(UNITS, text),
    timezone: () => zoneNamed(text, gazetteer),
    home: () => gazetteer.find(text)?.name,
  }[name]();
}

/** Anything longer, or with a number of days in it, is a new request and no mistyped value. */
export const mayBeMistyped = (text: string): boolean => text.length <= 24 && !/\d [a-z]|\d天/i.test(text);

import { FixedOffsetZone, IANAZone } from "luxon";
