import type { Action, ActionOf, GuideTopic } from "../actions/action.ts";
import { fold } from "../world/fold.ts";
import { AGREES } from "./consent.ts";
import { takeOrdinal } from "./rules/extras.ts";
import { Scan } from "./rules/scan.ts";
import { readSetting } from "./settings.ts";
import { renamingIn } from "./trip-name.ts";
import { readCount } from "./values.ts";

const guide = (topic: GuideTopic): Action => ({ type: "lookUp", topic, details: {} });
const language = (value: string): Action => ({ type: "settings", name: "language", value });

/** Whole messages that need no reading, and so no model. They are in lower case, without punctuation or "please". */
const PHRASES: [Action, string][] = [
  [{ type: "undo" }, "undo|undo that|undo it|revert|撤销|撤回"],
  [
    { type: "cancel" },
    "cancel|cancel that|cancel it|stop|never mind|nevermind|forget it|取消|算了|算了吧|不用了|停|停止",
  ],
  [{ type: "help" }, "help|what can you do|帮助"],
  [{ type: "remark", kind: "greeting" }, "hi|hello|hey|你好|您好"],
  [
    { type: "remark", kind: "thanks" },
    "thanks|thank you|thx|bye|goodbye|bye bye|good night|see you|谢谢|再见|拜拜|晚安",
  ],
  [
    { type: "plan", details: {}, steps: ["destination", "days", "startDate", "adults", "interests"] },
    "new trip|a new trip|start over|start again|重新开始|从头开始|新行程|新建行程",
  ],
  [{ type: "show" }, "my trip|our trip|the plan|show my trip|行程|我的行程"],
  [
    { type: "today" },
    "what's next|whats next|what is next|what next|next stop|下一站|接下来去哪|接下来去哪儿|接下来呢",
  ],
  [{ type: "trips" }, "my trips|our trips|所有行程|全部行程"],
  [{ type: "delete" }, "delete this trip|删除行程"],
  [{ type: "share" }, "share|分享"],
  [{ type: "bookings" }, "my bookings|my tickets|my orders|我的订单|我的预订|我的票"],
  [{ type: "memory" }, "what do you know about me|你记得我什么"],
  [{ type: "settings" }, "settings|my settings|设置"],
  [{ type: "forget" }, "forget me|delete my data|删除我的数据"],
  [language("en"), "speak english|in english|reply in english|answer in english|说英文|用英文|说英语|用英语"],
  [language("zh"), "speak chinese|in chinese|reply in chinese|answer in chinese|说中文|用中文|讲中文"],
  [guide("attractions"), "things to do|activities|景点|景点玩法"],
  [guide("weather"), "weather|天气"],
  [guide("food"), "food|food and customs|food & customs|美食|美食与习俗"],
  [guide("packing"), "packing|packing list|行李清单"],
  [guide("stays"), "stays|hotels|other hotels|住宿|酒店"],
  [guide("bookahead"), "reservations|提前预约"],
  [guide("notes"), "tips|notes|贴士|避坑贴士"],
  [guide("photos"), "photos|pictures|照片|图片"],
  [guide("links"), "useful links|实用链接"],
];

const IN_GROUPS: [ActionOf<"group">["step"], string][] = [
  [
    "start",
    "we should go somewhere|let's go somewhere|let's plan together|let's plan a trip together|一起规划|一起出去玩吧|我们一起出去玩吧",
  ],
  ["join", "i'm in|im in|i am in|count me in|我参加|我也参加|我也去|我去|算我一个|加我一个"],
  [
    "leave",
    "i'm out|im out|i am out|count me out|i can't come|i can't make it|i have to drop out|i'm dropping out|i have to pull out|i can't come any more|i can't come anymore|i can't come after all|我不去了|我去不了|我去不了了|我退出|我不参加了",
  ],
  [
    "show",
    "who's winning|who is winning|what's winning|show the vote|show the votes|现在几票|投票结果|who hasn't voted|who hasn't voted yet|who has voted|who's voted|who's in|who is in|who's coming|who is coming|谁还没投票|还有谁没投票|都有谁去",
  ],
  [
    "entries",
    "expenses|show expenses|show all expenses|show the expenses|list expenses|list all expenses|list the expenses|all expenses|show all payments|show payments|list payments|what have we paid|账单|账目|明细|看看账单|所有账目",
  ],
  ["plan", "close the vote|end the vote|结束投票|plan it|ok plan it|let's plan it|开始规划|开始规划吧"],
  [
    "balance",
    "who owes what|who owes whom|what do i owe|how much do i owe|settle up|let's settle up|balance|谁欠谁钱|谁欠谁|算账|算一下账|结算|结账",
  ],
];

const VERDICT =
  /^(?:(?:ok|okay|yes|no|fine) )?(?:(?<accepts>accept|approve)|decline|reject)(?:e?d| it| that| the proposal)?$|^(?:(?<agrees>同意|接受|采纳)|拒绝)这[个条]?提议$/;
const DAY = /^(?:show(?: me)? |open )?day (\w+)$|^(?:看看|查看)?第(.{1,3})天(?:的?(?:行程|安排))?$/;
const SETTING = /^(?:change|set|switch) (?:my |the )?((?:language|currency|units|time ?zone|home(?: city)?) )to (.+)$/;

const plain = (text: string) =>
  fold(text)
    .replace("’", "'")
    .replace(/\bplease\b|^请|[.,!?。，！？]/g, "")
    .trim();

export function exactPhrase(text: string, isGroup: boolean): Action | undefined {
  const words = plain(text);
  const says = ([, phrases]: [unknown, string]) => phrases.split("|").includes(words);
  const step = isGroup ? IN_GROUPS.find(says)?.[0] : undefined;
  if (step) return { type: "group", step };
  const verdict = isGroup ? VERDICT.exec(words)?.groups : undefined;
  if (verdict) return { type: "decide", verdict: verdict.accepts || verdict.agrees ? "accepted" : "declined" };
  const [, name, value] = SETTING.exec(words) ?? [];
  if (name) return readSetting(`${name}${value}`);
  const [, inEnglish, inChinese = ""] = DAY.exec(words) ?? [];
  const day = readCount(inEnglish ?? inChinese);
  return day ? { type: "show", day } : (PHRASES.find(says)?.[0] ?? renamingIn(text));
}

/** Whether one clause of a longer message would by itself leave the group: "sorry all, I'm out, no time off". */
export const leavesAmongOtherWords = (text: string): boolean =>
  text.split(/[,.;!，。！]| - |\b(?:sorry|guys|but|so|because|unfortunately)\b/i).some((clause) => {
    const action = exactPhrase(clause, true);
    return action?.type === "group" && action.step === "leave";
  });

const ORDINAL_ALONE =
  /^(?:(?:ok|yes|i'?ll take|take|go with|let'?s do|let'?s go with|plan) )*(?:the )?\w+(?: one| option)?$|^(?:就|要|选|就要|就选)?(?:第.{1,2}|最后一)个吧?$/;

/** Which of some buttons a message chooses: by its label, by its place in the list, or by "yes" to the only one. */
export function typedChoice(text: string, labels: string[]): number | undefined {
  const labelled = labels.findIndex((label) => plain(label) === plain(text));
  if (labelled >= 0) return labelled;
  if (labels.length === 1 && AGREES.test(text.trim()) && !/^(?:ok|好)/i.test(text.trim())) return 0;
  const ordinal = ORDINAL_ALONE.test(plain(text)) ? takeOrdinal(new Scan(text)) : undefined;
  const at = ordinal && (ordinal > 0 ? ordinal - 1 : labels.length + ordinal);
  return at !== undefined && ordinal && labels[at] !== undefined ? at : undefined;
}
