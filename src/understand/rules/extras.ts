import type { Reading } from "../reading.ts";
import { COUNT, ORDINAL, ordinalOf } from "./numbers.ts";
import { firstKey, re, type Scan } from "./scan.ts";

const SEAT_CLASSES = {
  business: re`\bbusiness\b(?! (?:trip|travel|meeting))(?<!(?:on|for) business)|商务[座舱]|公务舱`,
  first: re`\b(?:first|1st)[ -]class\b|一等座|头等舱`,
  second: re`\b(?:second|2nd|standard)[ -]class\b|二等座|硬座`,
  economy: re`\beconomy\b|经济舱`,
  sleeper: re`\b(?:sleeper|couchette)\b|[硬软动]卧|卧铺`,
  standing: re`\bstanding\b|无座|站票`,
};
const TIMES_OF_DAY = {
  night: re`\b(?:night (?:train|flight)s?|overnight|red[ -]?eye|at night)\b|夜[里间车]|半夜|红眼`,
  morning: re`\bmorning\b|早上|上午|早班|[明今一]早`,
  afternoon: re`\bafternoon\b|下午|中午`,
  evening: re`\b(?:evening|tonight)\b|晚上|傍晚|晚班|[明今]晚`,
};

export const ticketDetails = ({ text }: Scan): Partial<Reading> => ({
  seatClass: firstKey(SEAT_CLASSES, text),
  highSpeed: /高铁|动车|\b(?:high[ -]speed|bullet|shinkansen|tgv)\b/.test(text) || undefined,
  timeOfDay: firstKey(TIMES_OF_DAY, text),
});

const ARTIST = re`(?:(?:\btickets?|▪) (?:for|to)(?: see)?|\b(?:see|is|are)) (?<after>[a-z][\w'&. ]{1,30}?)(?= (?:in|at|on|playing|touring|live|concert|next|this|▪)|[?.!,]|$)|
  (?<before>(?:[a-z][\w'&.]* ){1,4}?)(?:concerts?|tickets?|gigs?|tour)\b|(?<zh>[\u4e00-\u9fffa-z]{2,12}?)[▪在的有开 ]*(?:演唱会|巡演|音乐会)`;
const NOT_AN_ARTIST = re`\b(?:any|are|is|there|some|the(?= *$)|a|an|good|live|music|find|me|us|book|buy|get|what|which|show|cheap|upcoming|for|of|in|to|i|we|want|need|concerts?|gigs?|tickets?|left|still|available|adult|anyone|playing|on|and|train|flight|bus|please|can|you|whats|what's|who|also)\b|
  有没有|有什么|有啥|有哪些|最近|帮我|[查看买订抢]一?下?|[我想要有的去在开张场]|什么|门票`;
const GENRE = re`\b(?:jazz|rock|pop|classical|blues|soul|funk|latin|salsa|reggae|hip[ -]?hop|r&b|country(?= music)|folk|metal|punk|indie|disco|electronic|techno|house(?= music)|bossa nova|opera|string quartet)\b|爵士|摇滚|流行|古典|民谣|电音|说唱|蓝调`;
const GENRES_IN_ENGLISH: Record<string, string> = {
  爵士: "jazz",
  摇滚: "rock",
  流行: "pop",
  古典: "classical",
  民谣: "folk",
  电音: "electronic",
  说唱: "hip hop",
  蓝调: "blues",
  "string quartet": "classical",
};

export function takeMusic(scan: Scan): string | undefined {
  const [genre] = scan.take(GENRE, ({ text }) => ({ name: GENRES_IN_ENGLISH[text] ?? text }));
  return genre?.name;
}

export function takeArtist(scan: Scan): string | undefined {
  for (const hit of scan.find(ARTIST)) {
    const words = hit.groups.after ?? hit.groups.before ?? hit.groups.zh ?? "";
    const own = words
      .split(NOT_AN_ARTIST)
      .map((piece) => piece.trim())
      .findLast((piece) => piece.length > 1);
    if (!own) continue;
    const start = hit.start + hit.text.lastIndexOf(own);
    scan.mask(hit);
    return scan.quote({ start, end: start + own.length });
  }
  return undefined;
}

const OCCASIONS = {
  wedding: re`\b(?:wedding|married|elope)\b|婚`,
  birthday: re`\bbirthday\b|\b(?:my|his|her|\w+'s) \d\d(?:st|nd|rd|th)\b|生日|寿`,
  offsite: re`\b(?:off-?site|retreat|team building|company)\b|团建|年会`,
  party: re`\bparty\b|派对|聚会`,
};

export const occasionOf = ({ text }: Scan): Reading["occasion"] => firstKey(OCCASIONS, text);

const CLIMATES = {
  warm: re`\b(?:warm(?:er|th)?|(?<!too )hot|sunny|sun|sunshine|tropical)\b|暖和|温暖|避寒|过冬|热带|晒太阳`,
  cold: re`\b(?:cold|snowy?|ski(?:ing)?|wintry)\b|看雪|滑雪|有雪|冰雪|下雪`,
  mild: re`\b(?:mild|cool(?:er)?|not too (?:hot|cold))\b|凉快|凉爽|避暑|不冷不热`,
};
const NEAR = re`\b(?:near(?:by)?|close(?: by)?|not (?:too )?far|short (?:flight|hop|haul))\b|周边|附近|近一?点|不太?远`;

export function takeSeeking(scan: Scan, ruledOut: string[]): Reading["seeking"] {
  const climate = /not too (?:hot|cold)/.test(scan.text) ? "mild" : firstKey(CLIMATES, scan.text);
  const near = scan.skip(NEAR);
  for (const pattern of Object.values(CLIMATES)) scan.skip(pattern);
  return { ...(climate && { climate }), ...(near && { near }), ...(ruledOut.length > 0 && { not: ruledOut }) };
}

const CHOICE = re`\b(?:the )?(?<nth>${ORDINAL}) (?:one|option|train|flight|choice)\b(?! (?:from|to) )|^(?:(?:book|take|pick) )?the (?<alone>${ORDINAL})(?<!\d\w\w)\W*$|(?:\b(?:option|number|no\.) ?|#)(?<number>\d\d?)\b|
  第(?<zh>${COUNT})[个班趟条项家]|(?<last>最后)一?[个班趟条]`;

/** "The second one" is 2, and "the last one" -1. */
export function takeOrdinal(scan: Scan): number | undefined {
  const [choice] = scan.take(CHOICE, ({ groups }) => {
    const ordinal = ordinalOf(Object.values(groups).find(Boolean) ?? "");
    return ordinal && !/个(?:周|星期|礼拜)/.test(scan.text) ? { ordinal } : undefined;
  });
  return choice?.ordinal;
}
