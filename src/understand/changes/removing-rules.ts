import { stated } from "../rules/facts.ts";
import { part, re } from "../rules/scan.ts";
import type { Edit, StopRef } from "./edit.ts";
import { cityIn, hotelIn, momentIn, stopIn, stopsIn } from "./mentions.ts";
import { match, NAMED, type Phrase } from "./phrase.ts";
import { moved } from "./placing-rules.ts";
import { isBareDay, isKind, isStop, NOTHING, type Rule } from "./rule.ts";

const CHEAPER = re`\b(?:cheaper|less expensive|more affordable|budget[ -]friendly)\b|便宜|实惠`;
const BETTER = re`\b(?:nicer|better|fancier|posher|more (?:luxurious|upscale|comfortable)|upgrade)\b|好一?[点些]|更好|高档|高级|升级`;
const priceIn = ({ text }: Phrase) => (CHEAPER.test(text) ? -1 : BETTER.test(text) ? 1 : undefined);

const SWAP_VERB = part`swap(?:ping)?|replac(?:e|ing)|switch(?:ing)?|chang(?:e|ing)|exchange|trade|substitute`;
const SWAPS = [
  re`^${SWAP_VERB}(?: out)?(?<old> .+?)??(?: out)? (?:for|with|to|by|into|in(?= an? ))(?<next> .+)$`,
  re`^(?:swap|switch|exchange|(?=\w+ the order)\w+)(?: the order of)? (?<old>.+?) and (?<next>.+?)(?: a?round)?$`,
  re`^(?:go to|visit|see|do) (?<next>.+?) (?<!rather )than (?<old>.+)$`,
  re`^instead of (?<old>.+?) (?:(?:can we |let'?s )?(?:do|go to|visit|see|add)) (?<next>.+)$`,
  re`^(?:do|go to|visit|see|add|put|have|eat at)?(?<next>.+?) (?:instead of|in place of|rather than) (?<old>.+)$`,
  re`^[把将]?(?<old>.+?)[和跟与](?<next>.+?)(?:的?顺序)?(?:对调|互换|调换|交换|[换调])(?:一?[个下]?(?:顺序|位置))?$`,
  re`^[把将]?(?<old>.*?)(?:换成|换为|替换[成为]?|改成|改为|改去|改吃|改住|换去|换(?=一?[个家].))(?<next>.+)$`,
  re`^不去(?<old>.+?)了?改?去(?<next>.+)$`,
  re`^用(?<next>.+?)(?:代替|替换|替代)(?<old>.+)$`,
  re`^${SWAP_VERB}(?: out)?(?<old> .+?)?(?: out)?$`,
  re`^(?:(?:find|suggest|pick|give|show|get|want|is there|are there|any)(?: me| us)? )?(?:an? |some )?(?:similar|alternatives?|substitute|replacement|something (?:else|similar|different)|somewhere (?:else|cheaper|nicer))\b(?:.*?\b(?:to|for|than) (?<old>.+))?`,
  re`^(?:(?:find|get|pick|want|is there|i want|we want)(?: me| us)? )?(?:an? )?(?:different|another|cheaper|nicer|better|fancier|upgrade (?:the|our)) (?<old>(?:hotel|restaurant|lunch|dinner|place (?:for|to stay)).*)$`,
  re`^(?<old>(?:lunch|dinner) somewhere (?:cheaper|nicer|else).*)$`,
  re`^(?:make )?(?<old>(?:the )?(?:hotel|lunch|dinner).*?) (?:is |looks )?(?:cheaper|nicer|too (?:expensive|pricey|far(?: out| away)?))$`,
  re`^[把将]?(?<old>.*?)(?:换掉|换一?[个家]?|太贵了?|(?<=酒店)太[远偏]了?)$`,
  re`^[把将]?(?<old>.*[午晚][饭餐])(?:换个?|吃)(?:便宜|好)一?[点些]的?$`,
  re`^(?:住|找)?(?:个|一?家)?(?:便宜|好)一?[点些]的?(?<old>酒店)$`,
  re`^(?<old>酒店|住宿|住的?)(?:再|要|换个?)?(?:便宜|好)一?[点些]的?$`,
];
const VAGUE = re`\b(?:similar|else|same (?:type|kind)|alternatives?|substitute|different|another)\b|别的|其[他它]|类似`;
const A_MONTH = re`^(?:明年)?(?:下个?|[\d一二三四五六七八九十]{1,2})月[份初中底]?(?:去|出发|吧)*$|
  ^(?:next month|january|february|march|april|may|june|july|august|september|october|november|december)$`;

const swap: Rule = (clause, setting) => {
  const found = match(clause, ...SWAPS);
  if (!found) return undefined;
  const { old = NOTHING, next = NOTHING } = found;
  // 改成6月 moves the trip, and no stop.
  if (/^(?:it)?$/.test(old.text) && A_MONTH.test(next.text)) return undefined;
  const price = /too (?:expensive|pricey)|太贵/.test(clause.text) ? -1 : priceIn(clause);
  const from = stopIn(old, setting);
  const to: StopRef = isBareDay(from) && /^\d\d?$/.test(next.text) ? { day: Number(next.text) } : stopIn(next, setting);
  const isNamed = next.text.includes(NAMED) || !(price || VAGUE.test(next.text));
  const name = isNamed ? to.name : undefined;
  const isHotel = to.hotel || /place to stay|改住/.test(clause.text) || (!old.text && /hotel|酒店/.test(next.text));
  const stop = isHotel ? { hotel: true } : name ? stated({ day: to.day, ...from }) : from;
  if (isBareDay(from) && isBareDay(to) && from.day && to.day) return [{ type: "swapDays", days: [from.day, to.day] }];
  if (!isStop(stop, old) || (name && !isStop(to, next))) return undefined;
  const isMoment =
    !to.name && !to.nth && (to.day !== undefined || to.time || to.part) && !VAGUE.test(next.text) && !price;
  if (isMoment) return moved(old, next, setting);
  const [drop, add] = [cityIn(from.name, setting), cityIn(name, setting)];
  if (add && drop && setting.cities.includes(drop)) return [{ type: "city", drop, add }];
  // "Change to Lyon" is another trip, and a bare "too expensive" is about this one.
  if (Object.keys(stop).length === 0 && (add || (!old.text && /^太贵/.test(clause.text)))) return undefined;
  if (stop.hotel && name) return /star|星/.test(name) ? undefined : [{ type: "hotel", name: hotelIn(next) }];
  return [{ type: "swap", stop, ...stated({ name, price }) }];
};

const GONE = [
  re`^(?:.*?\b(?:looks like|seems(?: that| like)?|saw that|noticed that|heard(?: that)?|found out(?: that)?|checked.*? and) )?(?<old>.+?) (?:is|are|will be) (?:\w+ )?(?:closed|shut|sold out|booked out|(?<=(?:fully|completely) )booked)\b`,
  re`\bno tickets left for (?<old>.+?)(?: on that day)?$`,
  re`^(?<old>.+?)(?:那天|当天)?(?:闭馆|关门了|不开放?|没票|约满|订满|约不上|在维修)了?$`,
];

const gone: Rule = (clause, setting) => {
  const { old } = match(clause, ...GONE) ?? {};
  return old && [{ type: "swap", stop: stopIn(old, setting) }];
};

const DROPS = [
  re`^(?:drop(?:ping)?|remov(?:e|ing)|skip(?:ping)?|delete|cut(?: out)?|cancel|ditch|scrap|scratch(?! that)|lose|exclude|get rid of|take out|leave out|forget(?: about)?) (?<old>.+)$`,
  re`^(?<old>(?:the )?${NAMED}+) (?:isn'?t|is not) (?:for us|for me|our thing|my thing)$`,
  re`^(?:take|leave|cross) (?<old>.+?) (?:out|off)\b`,
  re`^(?:(?:i|we)(?:'m|'re| am| are)? )?(?:(?:don'?t|do not) (?:really )?(?:want|need|like|fancy|care (?:about|for))|not (?:interested in|keen on|going to)|no need (?:to|for)|(?:'ve| ?have)? ?(?:already )?(?:been to|seen|visited)) (?<old>.+?)(?: already| before)?$`,
  re`^(?:no|not|without) (?<old>(?:the )?${NAMED}+.*|\w+s on .+)$`,
  re`^[把将]?(?<old>.*?)(?:去掉|删掉|删除|删了|取消掉?|拿掉|划掉|就?不想?去了?|不要了|就算了|跳过|我?们?去过了?)$`,
  re`^(?<at>.{0,8}?)(?:去掉|删掉|删除|取消|跳过|不想?去|别去|不要去?|别安排|不用去|不看|不逛)(?<old>.+?)了?$`,
];

const drop: Rule = (clause, setting) => {
  const { old, at = NOTHING } = match(clause, ...DROPS) ?? {};
  if (
    !old ||
    (/^不要|want|like|need/.test(clause.text) &&
      !old.text.includes(NAMED) &&
      !/^(?:to (?:go|see|visit)|the |it$)/.test(old.text))
  )
    return undefined;
  const { when } = momentIn(at, setting);
  const stops = stopsIn(old, setting).map((stop) => ({ ...when, ...stop }));
  if (stops.some((stop) => !isStop(stop, old) || (isKind(stop.name) && !stop.day))) return undefined;
  return stops.map((stop): Edit => {
    const city = cityIn(stop.name, setting);
    if (city && setting.cities.includes(city)) return { type: "city", drop: city };
    if (isBareDay(stop) && stop.day && !/\b(?:it|that)\b/.test(old.text)) return { type: "dropDay", day: stop.day };
    const all = isKind(stop.name) || (!stop.name && !stop.nth && /morning|afternoon|evening/.test(stop.part ?? ""));
    return { type: "drop", stop: all ? { ...stop, all } : stop };
  });
};

export const REMOVING_RULES: Rule[] = [gone, swap, drop];
