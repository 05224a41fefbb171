import { nameKey } from "../../world/fold.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import { landmarks } from "../../world/gazetteer/landmarks.ts";
import { re, type Scan } from "./scan.ts";

/** A name that no list holds, which a geocoder may yet know. */
const UNKNOWN_CITY = re`(?<=\b(?:days?|nights?|weekend|week) in |\b(?:trip|going|travel|travelling|traveling|itinerary|weather) (?:to|for|in) )(?!The\b)\p{Lu}\p{Ll}{2,}(?:[ -]\p{Lu}\p{Ll}+){0,2}|
  (?<=去|^)(?!.{0,5}(?:哪|那|这|什么|个|地方|海边|山里|国外|国内|周边|附近|外面|外地|一起|我|你|想|出|多|少|再|只|就|好|要|能|可))(?!去)[\u4e00-\u9fff]{2,6}?(?=玩[\d一两二三四五六七八九十]|旅[游行]|[\d一两二三四五六七八九十]+日游)`;
const UNKNOWN_CITY_AS_SHOWN = new RegExp(UNKNOWN_CITY, "u");

/** 想去婺源 names a town only in a message that sets out a trip; by itself it may as well name a sight. */
const GOES_TO = /(?<=去)(?!.{0,3}[哪那这什个玩看吃逛边的了山])[\u4e00-\u9fff]{2,4}?(?=$|[ ,。!▪]|需?要)/;

const UNKNOWN_ORIGIN =
  /(?<=(?:^|, |\p{Lu}\p{Ll}+ |\b(?:days|nights|fly|flying|coming|leaving|driving|travell?ing|am|are|trains?|flights?) |'m |'re )[Ff]rom )(?!The\b)\p{Lu}\p{Ll}{2,}(?:[ -]\p{Lu}\p{Ll}+){0,2}|(?<=从)(?![家这那哪酒机])[\u4e00-\u9fff]{2,5}?(?=出发)/u;

function takeUnknown(scan: Scan, gazetteer: Gazetteer, match: RegExpExecArray | null) {
  const span = match && { start: match.index, end: match.index + match[0].length };
  if (!span || scan.rest.slice(span.start, span.end).includes("▪")) return undefined;
  scan.mask(span);
  const [city] = gazetteer.misspelt(nameKey(scan.quote(span)))?.cities ?? [];
  return { ...span, name: city?.name ?? scan.quote(span), city };
}

const BEFORE_A_TRIP = /[\u4e00-\u9fff]{2,4}(?= ?(?:[\d一两三四五六七八九十]+[天日]|玩|旅[游行]|[攻功]略|天气))/;

/** 哈尔宾4天: the wrong character for the right sound, where only a city could stand. */
function takeHomophone(scan: Scan, gazetteer: Gazetteer) {
  const match = BEFORE_A_TRIP.exec(scan.text);
  const end = match ? match.index + match[0].length : 0;
  for (let start = match?.index ?? end; start < end - 1; start++) {
    const [city] = gazetteer.misspelt(scan.rest.slice(start, end))?.cities ?? [];
    if (!city) continue;
    scan.mask({ start, end });
    return { start, end, name: city.name, city };
  }
  return undefined;
}

const STAYS_AT = re`\b(?:days|nights|weeks?|weekend|trip) (?:at|in|to|around|near)(?: the)?$`;
const ZH_STAYS = re`^(?:[玩待住]?[2-9两三四五六七八九十][天日晚]|旅[游行])`;

/** "3 days at Mt Fuji": the towns where people stay for it. */
export function landmarkStay(scan: Scan, gazetteer: Gazetteer) {
  for (const { names, bases } of landmarks()) {
    for (const name of names) {
      const start = scan.text.indexOf(name);
      const span = { start, end: start + name.length };
      if (start < 0 || /^[a-z]/.test(scan.after(span))) continue;
      if (STAYS_AT.test(scan.lead(span)) || ZH_STAYS.test(scan.after(span)))
        return { span, cities: bases.flatMap((base) => gazetteer.find(base) ?? []) };
    }
  }
  return undefined;
}

export const takeUnlistedOrigin = (scan: Scan, gazetteer: Gazetteer) =>
  takeUnknown(scan, gazetteer, UNKNOWN_ORIGIN.exec(scan.shown));

export function takeUnlistedStop(scan: Scan, gazetteer: Gazetteer, isTrip: boolean) {
  const unknown = UNKNOWN_CITY_AS_SHOWN.exec(scan.shown) ?? (isTrip ? GOES_TO.exec(scan.rest) : null);
  return takeUnknown(scan, gazetteer, unknown) ?? takeHomophone(scan, gazetteer);
}
