import { isCalled, namesOf } from "../actions/stop.ts";
import type { City } from "../trip/city.ts";
import type { Place } from "../trip/place.ts";
import { Diet } from "../trip/request.ts";
import { fold, hasHan, nameKey, slips } from "../world/fold.ts";
import { placesOfKind } from "../world/match-wishes.ts";
import { isEveryday } from "./rules/everyday.ts";
import { LANDMARK } from "./rules/place-mentions.ts";
import type { Hit, Span } from "./rules/scan.ts";
import { byPosition, hitsIn } from "./rules/scan.ts";
import { INTERESTS } from "./rules/tastes.ts";
import { substance } from "./rules/unread.ts";
/** Words of a message that name a place. Several places fit where the words do not tell them apart. */
export interface PlaceWords extends Span {
  places: Place[];
  /** The words are only a hint of the name. */
  isLoose: boolean;
}

interface Match extends Span {
  place: Place;
  /** How much of a name the words are, and how telling they are. */
  score: number;
  isLoose: boolean;
}

const SMALL = new Set("the of de du des di del della la le el and at s d l a in to by for from with".split(" "));
const KIND = new RegExp(
  `^(?:${LANDMARK}|musee|museo|forest|grove|zoo|aquarium|brewery|bath|hill|hall|house|district|quarter|restaurant|cafe|bar|cruise|boat|tour|wall|gate|cemetery|studio|observatory|beach|island|lake|fort|library|stadium|ji|dera|jinja|wat)s?$`,
);
const ZH_KIND =
  /^(?:博物[馆院]|美术馆|纪念馆|公园|广场|景区|教堂|大教堂|神社|市场|夜市|水族馆|动物园|植物园|古镇|餐厅|饭店|步行街|老街|大学|中心|遗址|基地|寺庙|城堡)$/;
/** Everyday words that begin or end the names of places. */
const ZH_EVERYDAY =
  /^(?:中国|中华|人民|国家|国立|世界|国际|自然|历史|文化|艺术|现代|东方|时代|城市|中央|皇家|欢乐|火锅|小吃|烤鸭|酒店|一天|大街|商业|购物|海洋|儿童|科学|科技|生活|便宜|礼拜|长安|电影|温泉|海鲜|拉面|寿司|咖啡|素食|清真|回族|日本|美国|英国|法国|韩国|泰国|[一二三四五六七八九十百千万两]+)$/;
const MOST_ALIKE = 3;
/** Matches whose scores are closer than this are both offered. */
const CLOSE = 0.12;

const isDiet = (word: string) => Diet.safeParse(word).success;
const wordsOf = (text: string) => nameKey(text).match(/[a-z0-9]+/g) ?? [];
const singular = (word: string) => (word.length > 3 ? word.replace(/s$/, "") : word);

/** Double letters are what people most often get wrong. */
const undoubled = (word: string) => word.replace(/(.)\1/g, "$1");

function parseNames(place: Place) {
  const names = namesOf(place);
  const latin = names
    .map((name) =>
      wordsOf(name)
        .filter((word) => !SMALL.has(word))
        .map(singular),
    )
    .filter(({ length }) => length > 0);
  const pairs = latin.flatMap((name) => name.slice(1).map((_, at) => name.slice(at, at + 2)));
  return {
    latin,
    all: [...new Set(latin.flat())],
    /** "Kinkakuji" is "Kinkaku-ji". */
    joined: new Map(pairs.map((pair) => [pair.join(""), pair])),
    han: names.flatMap((name) => fold(name).match(/[\u4e00-\u9fff]{2,}/g) ?? []),
    about: new Set(wordsOf(`${place.why?.en ?? ""} ${place.tags.join(" ")}`).map(singular)),
  };
}

const parsed = new WeakMap<Place, ReturnType<typeof parseNames>>();
function namesIn(place: Place) {
  const known = parsed.get(place) ?? parseNames(place);
  parsed.set(place, known);
  return known;
}

interface Word extends Hit {
  key: string;
  isCommon: boolean;
}

const isSameWord = ({ key, isCommon }: Word, known: string) =>
  key === known ||
  (key.length > 3 && known === `${key}en`) ||
  (!isCommon &&
    key.length > 3 &&
    (slips(undoubled(key), undoubled(known)) !== undefined || (key.length > 4 && known.startsWith(key))));

/** The longest run of words from `at` that a place's names, or else its description, account for. */
function latinMatch(
  place: Place,
  words: Word[],
  at: number,
  cityWords: Set<string>,
  isPlanned: boolean,
): Match | undefined {
  const { latin, all, joined, about } = namesIn(place);
  const run: { word: Word; known: string[] }[] = [];
  for (let next = at, word = words[at]; word && run.length < 8; word = words[++next]) {
    if (next > at && word.start - (words[next - 1]?.end ?? 0) > 2) break;
    if (SMALL.has(word.key) && next > at) continue;
    const typed = word;
    const known = joined.get(word.key) ?? all.filter((one) => isSameWord(typed, one));
    const isBeside = next === at || words[next - 1] === run.at(-1)?.word;
    const describes =
      isBeside &&
      (KIND.test(word.key)
        ? run.length > 0 && !run.some((one) => KIND.test(one.word.key))
        : next === at && about.has(word.key));
    if (known.length === 0 && !describes) break;
    run.push({ word, known });
  }
  const [first, last] = [run[0]?.word, run.at(-1)?.word];
  if (!first || !last) return undefined;

  const said = new Set(run.flatMap(({ known }) => known));
  const cover = Math.max(0, ...latin.map((name) => name.filter((word) => said.has(word)).length / name.length));
  const own = run.filter(({ word }) => !KIND.test(word.key) && !cityWords.has(word.key));
  const named = own.filter(({ known }) => known.length > 0);
  const kinds = run.filter(({ word }) => KIND.test(word.key));
  const isRare = named.some(({ word }) => !word.isCommon);
  // "The big aquarium" and "Lisbon castle" point as "the castle" does.
  const hasThe =
    [words[at - 1], kinds[0] && words[at - 2]].some((word) => word?.key === "the") ||
    cityWords.has(words[at - 1]?.key ?? "");
  // In "Aya Sofya" and "Lotus Pier Hotel" the name goes on, and is another's.
  const goesOn = [words[at - 1], words[words.indexOf(last) + 1]].some(
    (word) =>
      word &&
      (word.start - last.end === 1 || first.start - word.end === 1) &&
      !cityWords.has(word.key) &&
      (!word.isCommon || /^(?:hotel|inn|hostel)$/.test(word.key)),
  );
  // "Central Park" is not the Central Market, though "the gold temple" is the Golden Pavilion.
  const strays = kinds.some(({ word, known }) => known.length === 0 && !about.has(word.key));
  const isWhole =
    cover === 1 &&
    run.some(({ word }) => !cityWords.has(word.key)) &&
    (run.length > 1 || isRare || hasThe || first.text !== first.text.toLowerCase());
  const isPartial =
    (isRare && (place.kind !== "food" || cover >= 0.5 || named.length > 1)) ||
    (named.some(({ word }) => word.key.length > 2) && run.length > 1 && (hasThe || !strays)) ||
    (own.length === 0 && kinds.length > 0 && said.size > 1);
  const isDescribed = own.length > named.length && kinds.length > 0 && !strays && (hasThe || said.size > 0);
  // "The castle" is the plan's, or else the city's best known. "The bamboo" is only ever the plan's.
  const isTheKind = kinds.length > 0 && first.text.toLowerCase() === first.key;
  const isTheOne =
    hasThe &&
    run.length === 1 &&
    said.size > 0 &&
    place.kind === "sight" &&
    !cityWords.has(first.key) &&
    (isTheKind || (isPlanned && first.key.length > 4));
  if (
    (strays && named.length === 0) ||
    (goesOn && run.length === 1 && !isWhole && (!isRare || /^\p{Lu}/u.test(first.text)))
  )
    return undefined;
  if (!isWhole && !isPartial && !isDescribed && !isTheOne) return undefined;
  // "Halal" and "sushi" are what is eaten, though they stand in names.
  if (place.kind === "food" && run.length === 1 && !hasThe && (place.tags.includes(first.key) || isDiet(first.key)))
    return undefined;
  const isLoose =
    !isWhole &&
    ((goesOn && run.length === 1) || (!isRare && (isDescribed || (isTheOne && (kinds.length === 0 || !isPlanned)))));
  return {
    place,
    start: first.start,
    end: last.end,
    isLoose,
    score:
      (isTheOne && !isWhole ? 0.3 * Number(isPlanned) : cover) +
      0.6 * said.size +
      (strays ? -0.2 : 0.6) * (run.length - said.size),
  };
}

/** The longest stretch of the text that is part of one of a place's names, or three characters that shorten it. */
function hanMatch(place: Place, text: string, cityWords: Set<string>, isPlanned: boolean): Match[] {
  return namesIn(place).han.flatMap((name): Match[] => {
    const found: Match[] = [];
    for (let start = 0; start < text.length - 1; start++) {
      if (!name.includes(text.charAt(start))) continue;
      let end = start + 1;
      while (end < text.length && name.includes(text.slice(start, end + 1))) end++;
      const words = text.slice(start, end);
      const own = [...cityWords].reduce((rest, city) => rest.replace(city, ""), words);
      const isKind = ZH_KIND.test(own);
      if (
        words === name
          ? own.length > 0
          : own.length > 1 &&
            !ZH_EVERYDAY.test(own) &&
            (own.length > 2 || isPlanned || place.kind !== "food") &&
            (!isKind || own !== words || (isPlanned && name.endsWith(words)))
      ) {
        const isEdge = name.startsWith(words) || name.endsWith(words);
        found.push({
          place,
          start,
          end,
          isLoose: words !== name && words.length < 3 && !isEdge,
          score: words.length / name.length + 0.4 * words.length,
        });
        start = end - 1;
      } else if (name.length > 4 && words.length === 1 && name.startsWith(words)) {
        const [second, third] = [
          name.indexOf(text.charAt(start + 1) || "?", 1),
          name.lastIndexOf(text.charAt(start + 2) || "?"),
        ];
        if (second > 0 && third > second) found.push({ place, start, end: start + 3, isLoose: false, score: 1.5 });
      }
    }
    return found;
  });
}

const WORD =
  /[a-z\u00c0-\u024f]+(?:'(?!s\b)[a-z]+)?|(?<![\d:.,€$£¥])\d{3}(?![\d:.,]| ?(?:元|块|eur|dollar|pound|yen|quid|bucks))/;

/** Finds the places that a text names: whole, in part, misspelt or described. One of the plan wins a near tie. */
export function spotPlaces(
  shown: string,
  places: Place[],
  planned: Set<string>,
  cities: City[],
  isACity: (words: string) => boolean,
): PlaceWords[] {
  const text = fold(shown);
  const cityWords = new Set(
    cities.flatMap(namesOf).flatMap((name) => (hasHan(name) ? [fold(name)] : wordsOf(name).map(singular))),
  );
  const words = hitsIn(text, WORD).map((hit): Word => {
    const key = singular(nameKey(hit.text));
    return {
      ...hit,
      text: shown.slice(hit.start, hit.end),
      key,
      isCommon: key.length < 3 || isEveryday(hit.text) || isEveryday(key) || hit.text.includes("'"),
    };
  });
  const matches = places.flatMap((place) => {
    const isPlanned = planned.has(place.id);
    const latin = words.flatMap((word, at) =>
      SMALL.has(word.key) ? [] : (latinMatch(place, words, at, cityWords, isPlanned) ?? []),
    );
    const worth = 0.2 * Number(isPlanned) + 0.25 * Number(place.kind === "sight") + 0.1 * (place.rank ?? 0);
    return [...latin, ...(hasHan(text) ? hanMatch(place, text, cityWords, isPlanned) : [])].map((match) => ({
      ...match,
      score: match.score + worth,
    }));
  });

  const taken: (PlaceWords & { score: number })[] = [];
  for (const { place, ...match } of matches.sort((a, b) => b.score - a.score)) {
    const said = text.slice(match.start, match.end);
    // 京都 is a city, though it is part of a name in Tokyo.
    if (!isCalled(place, said) && isACity(said)) continue;
    const rival = taken.find(({ start, end }) => start < match.end && match.start < end);
    // The "ji" of "Ryoan-ji" is not To-ji.
    const rivalSaid = rival ? text.slice(rival.start, rival.end) : "";
    if (rivalSaid.length > said.length && rival?.places.some((named) => isCalled(named, rivalSaid))) continue;
    if (!rival) taken.push({ ...match, places: [place] });
    else if (
      (rival.score - match.score < CLOSE ||
        (planned.has(place.id) && rival.end - rival.start === said.length && KIND.test(said))) &&
      rival.places.length < MOST_ALIKE &&
      !rival.places.some(({ id, dayTrip }) => id === place.id || id === place.dayTrip || dayTrip === place.id)
    )
      rival.places.push(place);
  }
  const stops = places.filter(({ id }) => planned.has(id));
  return taken.sort(byPosition).map((one) => {
    const said = text.slice(one.start, one.end);
    if (!KIND.test(said)) return one;
    // "The temple" is any of the plan's temples, and "the aquarium" surely the only one.
    const isOnly = matches.filter(({ start, end }) => start === one.start && end === one.end).length === 1;
    const alike = placesOfKind(said, stops).filter(
      (stop) => INTERESTS.religious.test(said) || namesIn(stop).about.has(singular(said)),
    );
    const isPlanned = one.places.some(({ id }) => planned.has(id));
    const fitting = isPlanned ? [...new Set([...one.places, ...alike])].slice(0, MOST_ALIKE) : one.places;
    return { ...one, places: fitting, isLoose: one.isLoose && !isOnly };
  });
}

/** Pairs of Chinese characters, and English words that say something. */
const cluesIn = (text: string) => [
  ...[...text.matchAll(/(?=([\u4e00-\u9fff]{2}))/g)].flatMap(([, pair = ""]) => (ZH_EVERYDAY.test(pair) ? [] : pair)),
  ...wordsOf(text)
    .map(singular)
    .filter((word) => word.length > 2 && substance(word) > 0),
];

/** The one place that a text best describes without naming it: "the hill with the monkeys", 猫缆. It is only ever a guess. */
export function describedPlace(text: string, places: Place[]): Place | undefined {
  const clues = [...new Set(cluesIn(text))];
  const weights = places.map((place) => {
    const { all, han, about } = namesIn(place);
    const shortens = ([first = "", second = ""]: string) =>
      han.some((name) => name.startsWith(first) && name.includes(second, 1));
    return clues.map((clue): number => {
      if (!hasHan(clue)) return all.includes(clue) ? 2 : Number(about.has(clue));
      return han.some((name) => name.includes(clue))
        ? 2
        : Number(shortens(clue) || (place.why?.zh?.includes(clue) ?? false));
    });
  });
  // A clue that fits many places tells little.
  const fits = clues.map((_, at) => weights.filter((own) => own[at]).length);
  const scores = weights.map((own) => own.reduce((sum, weight, at) => sum + weight / (fits[at] || 1), 0));
  const best = Math.max(...scores);
  return best >= 1 ? places[scores.indexOf(best)] : undefined;
}
