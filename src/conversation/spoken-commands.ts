import { readCount } from "../understand/values.ts";
import type { Command } from "./feature.ts";

const DAY = /^(?:show(?: me)? |open |what'?s on )?day (\w+)$|^(?:看看|查看)?第(.{1,3})天(?:的?(?:行程|安排))?$/;
const SETTING = /^(?:change|set|switch) (?:my |the )?(language|currency|units|time ?zone|home(?: city)?) to (.+)$/;
const LANGUAGE = /^(?:(?:speak|reply in|answer in|in) (english|chinese)|请?[说用讲](中文|英文|英语)(?:回答|回复)?)$/;
const SECOND_THOUGHT = /^(?:(?:no|wait|actually|oops|sorry|ok|okay|hm+|just|can you|could you) )+|^(?:等等|不对|帮我)/;
/** Whoever it is for is not coming along. */
const PASSES_IT_ON =
  /^(?:share|send) (?:it|this|the (?:plan|trip)) (?:with|to) (?:my|our) \w+$|^(?:把行程)?(?:分享|发)给(?!我$)[^\s给]{1,5}$/;
const ACKNOWLEDGEMENT =
  /^(?:ok(?:ay)?|k|sure|fine|good|great|nice|cool|perfect|lovely|got it|hm+|yes|yeah|yep|no|nah|nope|lol|(?:ha)+h?|哈+|(?:looks|sounds) (?:good|great)|(?:good)?bye|再见|拜拜|嗯*好的?|行|嗯+|哦|可以|不错|就这样吧?|没问题|挺好的?|收到|知道了|\p{Extended_Pictographic}[^\p{L}\p{N}]*)$/u;

const plain = (text: string) =>
  text
    .toLowerCase()
    .replace(/\bplease\b|[.,!?。，！？]/g, "")
    .trim();

/** The command that a sentence is in all but the slash. */
export function spokenCommand(sentence: string, commands: Command[]): { name: string; text: string } | undefined {
  const words = plain(sentence).replace(SECOND_THOUGHT, "").replace(PASSES_IT_ON, "share");
  const name = commands.find(({ spoken }) => spoken?.test(words))?.name;
  if (name) return { name, text: "" };
  const setting = SETTING.exec(words);
  if (setting) return { name: "settings", text: `${setting[1]} ${setting[2]}` };
  const language = LANGUAGE.exec(words);
  if (language) return { name: "settings", text: `language ${language[1] ?? language[2]}` };
  const [, inEnglish, inChinese = ""] = DAY.exec(words) ?? [];
  const day = readCount(inEnglish ?? inChinese);
  return day ? { name: "trip", text: String(day) } : undefined;
}

export const isAcknowledgement = (sentence: string): boolean => ACKNOWLEDGEMENT.test(plain(sentence));
