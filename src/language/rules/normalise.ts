import { slips } from "../fold.ts";

/** The longest message that Telegram delivers. Anything beyond it is said back as unread. */
export const LONGEST_MESSAGE = 4096;

const SHORT_FORMS: Record<string, string> = {
  tomorrow: "tmrw tmr tmw tmrow tomoz 2moro 2morrow tomorow tommorow tommorrow",
  today: "2day tdy",
  next: "nxt",
  people: "ppl peeps pax peple poeple persons personas personen personnes persone pers",
  with: "w w/ wth",
  without: "w/o",
  weekend: "wknd wkend",
  week: "wk",
  weeks: "wks",
  nights: "nts nites nigths nighs nihgts noches nuits notti",
  night: "nite nigth",
  days: "dys dayz dyas días dias giorni jours tage",
  from: "frm",
  please: "pls plz",
  you: "u",
  wife: "esposa moglie",
  husband: "esposo marido marito",
  and: "n",
  weather: "wether waether weater wheather",
  budget: "budjet buget bugdet",
  flights: "flihgts fligths flites",
  flight: "fligth flite",
  trains: "trians",
  train: "trian",
  adults: "adlts adutls",
  april: "apirl",
  august: "agust augst",
  museums: "musuems museams",
  museum: "musuem museam",
};
const LONG_FORMS = new Map(
  Object.entries(SHORT_FORMS).flatMap(([long, forms]) => forms.split(" ").map((form) => [form, long] as const)),
);

/** Long enough that no other everyday word is a slip away. */
const OFTEN_MISSPELT = `january february september october november december tuesday wednesday thursday saturday
  itinerary vegetarian wheelchair restaurant restaurants attractions accommodation honeymoon nightlife`.split(/\s+/);
const RIGHT_AS_IT_IS = /^(attractive|attraction|vegetation|accommodat|itinera(nt|ries)|remember|vegetarians)/;

function spelt(word: string): string {
  const lower = word.toLowerCase();
  if (lower.length < 6) return (word.length > 1 || word === lower ? LONG_FORMS.get(lower) : undefined) ?? word;
  if (OFTEN_MISSPELT.includes(lower) || RIGHT_AS_IT_IS.test(lower)) return word;
  return LONG_FORMS.get(lower) ?? OFTEN_MISSPELT.find((meant) => slips(lower, meant)) ?? word;
}

const UNITS = ["days", "nights", "weeks", "people", "adults"];
const letters = (word: string) => [...word].sort().join("");

/** After a number, letters in the wrong order can only be a unit. */
const unit = (word: string) => UNITS.find((meant) => meant[0] === word[0] && letters(meant) === letters(word)) ?? word;

/** One spelling for what keyboards and thumbs write in many ways. */
export function normalise(message: string): string {
  return message
    .slice(0, LONGEST_MESSAGE)
    .replace(/(?<=\d)[\u00a0\u202f\u2009](?=\d{3}\b)/g, "")
    .normalize("NFKC")
    .slice(0, LONGEST_MESSAGE)
    .replace(/https?:\/\/\S+|<[@#][^<>\s]{1,40}>|(?<![\w.])@[a-z]\w*|[▪*_`]|\p{Cf}/giu, " ")
    .replace(/\ufe0f/g, "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”「」『』《》]/g, '"')
    .replace(/[–−‐‑〜~]|(?<=\d)—+(?=\d)/g, "-")
    .replace(/->|=>|[→➡⇒]/g, ">")
    .replace(/\s+/g, (gap) => (gap.includes("\n") ? "\n" : " "))
    .replace(
      /(?<=\d) (?=000\b)|(?<=(?:budget|[€$£]) ?\d\d?) (?=\d00\b)|(?<=(?:^|[,:] |max |under )\d\d?) (?=\d{3} ?[€$£])/gi,
      "",
    )
    .replace(/(?<![\w'.])(?:w\/o\b|w\/|2?[a-zí]+(?![\w.]\w|\w))/gi, (word) => spelt(word) + (word === "w/" ? " " : ""))
    .replace(/(?<=\d ?)[a-z]{4,6}\b/g, unit)
    .replace(/(?<=\d)-?ish\b/g, "")
    .replace(/(?<=\b(?:for a|one) )weak\b/g, "week")
    .replace(/ {2}/g, " ")
    .trim();
}
