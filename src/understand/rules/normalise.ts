import { distance } from "fastest-levenshtein";
import { slips } from "../../world/fold.ts";
import { isWord } from "./everyday.ts";
import { paraphrase } from "./paraphrases.ts";

/** The longest message that Telegram delivers. Anything beyond it is said back as unread. */
export const LONGEST_MESSAGE = 4096;

const SHORT_FORMS: Record<string, string> = {
  tomorrow: "tmrw tmr tmw tmrow tomoz 2moro 2morrow tomorow tommorow tommorrow",
  today: "2day tdy",
  next: "nxt",
  people: "ppl peeps pax peple poeple persons personas pessoas personen personnes persone pers",
  with: "w w/ wth",
  without: "w/o",
  weekend: "wknd wkend",
  week: "wk",
  weeks: "wks",
  nights: "nts nites nighs noches nuits notti",
  night: "nite",
  days: "dys dayz dais daze días dias giorni jours tage",
  from: "frm",
  just: "jus jst",
  please: "pls plz",
  you: "u",
  wife: "esposa moglie",
  husband: "esposo marido marito",
  and: "n nd",
  something: "smth sth",
  somewhere: "smwhere somewere sumwhere",
  about: "abt",
  between: "btwn",
  leaving: "leavin",
  tonight: "tonite 2nite 2night",
  weather: "wether wheather",
  budget: "budjet buget bugdet",
  flights: "flites",
  flight: "flite",
  april: "aprl apri",
  august: "agust augst",
  museums: "museams musems",
  museum: "museam",
};
const LONG_FORMS = new Map(
  Object.entries(SHORT_FORMS).flatMap(([long, forms]) => forms.split(" ").map((form) => [form, long] as const)),
);

/** Long enough that no other everyday word is a slip away. */
const OFTEN_MISSPELT = `january february september october november december tuesday wednesday thursday saturday
  itinerary vegetarian wheelchair restaurant restaurants attractions accommodation honeymoon nightlife`.split(/\s+/);
const RIGHT_AS_IT_IS = /^(attractive|attraction|vegetation|accommodat|itinera(nt|ries)|remember|vegetarians)/;

/** Shorter words, for which only the commonest slips are safe to mend. */
const KEY_WORDS =
  `with from week weeks weekend days night nights people adults wife husband kids children friend friends parents budget total each person trip plan
  march april june july august monday friday sunday tomorrow train trains flight flights ticket tickets weather forecast concert museum museums history shopping
  beaches hiking vegan halal relaxed starting leaving daughter girlfriend boyfriend architecture`.split(/\s+/);

/** Two letters swapped, one doubled or, in a long word, one dropped. */
const slipsOf = (word: string) =>
  [...word].flatMap((letter, at) => {
    const [head, tail] = [word.slice(0, at), word.slice(at + 1)];
    const swapped = head + tail.charAt(0) + letter + tail.slice(1);
    return at === 0 ? [] : [swapped, head + letter + letter + tail, ...(word.length > 6 ? [head + tail] : [])];
  });
const SLIPS = new Map(
  KEY_WORDS.flatMap((word) =>
    slipsOf(word).flatMap((slip) => (KEY_WORDS.includes(slip) ? [] : [[slip, word] as const])),
  ),
);

function spelt(word: string): string {
  const lower = word.toLowerCase();
  const meant = SLIPS.get(lower);
  if (meant && !isWord(lower)) return meant;
  if (lower.length < 6) return (word.length > 1 || word === lower ? LONG_FORMS.get(lower) : undefined) ?? word;
  if (OFTEN_MISSPELT.includes(lower) || RIGHT_AS_IT_IS.test(lower)) return word;
  return LONG_FORMS.get(lower) ?? OFTEN_MISSPELT.find((meant) => slips(lower, meant)) ?? word;
}

const UNITS = ["days", "nights", "weeks", "people", "adults"];
const letters = (word: string) => [...word].sort().join("");

/** After a number, what is no word and a slip away from a unit can only be that unit. */
function unit(word: string): string {
  const isNear = (meant: string) => letters(meant) === letters(word) || distance(meant, word) === 1;
  const meant = UNITS.find((meant) => meant[0] === word[0] && isNear(meant));
  return meant && !meant.startsWith(word) && !isWord(word) ? meant : word;
}

/** One spelling for what keyboards and thumbs write in many ways. */
export function normalise(message: string): string {
  const tidy = message
    .slice(0, LONGEST_MESSAGE)
    .replace(/(?<=\d)[\u00a0\u202f\u2009](?=\d{3}\b)/g, "")
    .replace(/(?<=\d)，(?=\d)(?!\d00(?!\d))/g, ", ")
    .normalize("NFKC")
    .slice(0, LONGEST_MESSAGE)
    .replace(/https?:\/\/\S+|<[@#][^<>\s]{1,40}>|(?<![\w.])@[a-z]\w*|[▪*_`]|\p{Cf}/giu, " ")
    .replace(/\ufe0f/g, "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”「」『』《》]/g, '"')
    .replace(/[–−‐‑〜~]|(?<=\d|\d(?:st|nd|rd|th)|[日号])—+(?=\d)/g, "-")
    .replace(/->|=>|[→➡⇒]/g, ">")
    .replace(/\s+/g, (gap) => (gap.includes("\n") ? "\n" : " "))
    .replace(
      /(?<=\d) (?=000\b)|(?<=(?:budget|[€$£]) ?\d\d?) (?=\d00\b)|(?<=(?:^|[,:] |max |under )\d\d?) (?=\d{3} ?[€$£])/gi,
      "",
    )
    .replace(/(?<=\b(?:dias|noites) )n[oa]\b/gi, "in")
    .replace(/(?<=\d)(?=(?:pax|ppl|nts|wks?)\b)/gi, " ")
    .replace(
      /(?<![\w'.À-ž])(?:w\/o\b|w\/|2?[a-zí]+(?![\w.]\w|[\wÀ-ž]))/gi,
      (word) => spelt(word) + (word === "w/" ? " " : ""),
    )
    .replace(/(?<=\d ?)[a-z]{4,7}\b/g, unit)
    .replace(/(?<=\d)-?ish\b/g, "")
    .replace(/(?<=\b(?:for a|one) )weak\b/g, "week");
  return paraphrase(tidy).replace(/ {2}/g, " ").trim().slice(0, LONGEST_MESSAGE);
}
