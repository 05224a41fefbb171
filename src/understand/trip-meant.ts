import type { Translations } from "../trip/language.ts";
import { fold, hasHan } from "../world/fold.ts";

const NAMES_A_TRIP = /^ ?(?:trip|plan|itinerary|holiday|vacation|one)\b|^的?(?:那[个趟次]|行程|之行|旅行)/;
const BEFORE_IT = /\b(?:the|my|our|that)(?: \w+)? $|(?:trip|plan|itinerary) (?:to|for|in) $/;
const THE_ONE_BEFORE =
  /\b(?:previous|other|earlier) (?:trip|plan|one)\W*$|(?:上一个|之前的?那?个?|刚才的?那个)(?:行程|计划)/;

const NAME_AFTER =
  /(?:\b(?:open|show|delete|remove|share|export)(?: me)?(?: the| my| our)? |打开|看看|查看|删除|删掉|分享)$/;

interface Listed {
  id: string;
  cities: Translations[];
  name?: string;
}

/** The id of the latest trip with that name, or else to that city. */
export function tripCalled(words: string, trips: Listed[]): string | undefined {
  const isIt = (name?: string) => name !== undefined && fold(name) === fold(words);
  return (
    trips.findLast(({ name }) => isIt(name)) ??
    trips.findLast(({ cities }) => cities.some((names) => Object.values(names).some(isIt)))
  )?.id;
}

/** The id of another trip than the current one, if a message speaks of it: "my Kyoto trip", 北京那个. */
export function tripMeant(message: string, trips: Listed[], current?: string): string | undefined {
  const text = fold(message);
  const isNamed = (name: string) => {
    const at = text.indexOf(fold(name));
    const [before, after] = [text.slice(0, at), text.slice(at + name.length)];
    return (
      at >= 0 &&
      (hasHan(name)
        ? NAMES_A_TRIP.test(after)
        : BEFORE_IT.test(before) && (NAMES_A_TRIP.test(after) || /\b(?:my|our) trip/.test(before)))
    );
  };
  const byName = trips.findLast(({ name }) => {
    const at = name ? text.indexOf(fold(name)) : -1;
    return name && at >= 0 && (isNamed(name) || NAME_AFTER.test(text.slice(0, at)));
  });
  if (byName) return byName.id === current ? undefined : byName.id;
  const named = trips.filter(({ cities }) =>
    cities.some((names) => Object.values(names).some((name) => name && isNamed(name))),
  );
  if (named.some(({ id }) => id === current)) return undefined;
  return (named.at(-1) ?? (THE_ONE_BEFORE.test(text) ? trips.findLast(({ id }) => id !== current) : undefined))?.id;
}
