import type { Payment } from "../../group/ledger.ts";
import type { Person } from "../../group/members.ts";
import { fold, hasHan, slips } from "../../world/fold.ts";

/** Who a payment is from and for, as far as its text says. `rest` has the sum and the note. */
export interface Parties extends Partial<Pick<Payment, "payer" | "shares" | "repayment">> {
  rest: string;
}

type Role = "by" | "to" | "with" | "except" | "for";

const ROLES: Record<Role, string> = {
  by: "\\b(?:paid )?by\\b|由",
  to: "\\b(?:back )?to\\b|还给|转给|还(?!有)了?",
  with: "\\b(?:(?:split|shared) )?with\\b|和|跟|与",
  except: "\\b(?:(?:for )?(?:everyone|all) (?:except|but)|except|without|not)\\b|除了|不含|不算",
  for: "\\b(?:for|(?:split )?(?:among|between)|split)\\b|分给|给|替|帮",
};
const LEAD = new RegExp(
  `(?:${Object.entries(ROLES)
    .map(([role, words]) => `(?<${role}>${words})`)
    .join("|")})[:\\s]*`,
  "g",
);
const WEIGHT = /^\s*(?:[x×*:=]\s*(\d+(?:\.\d+)?)|(\d+(?:\.\d+)?)\s*(?:shares?\b|份))|^\s+(\d\d?)(?=\s*(?:[,、]|and\b))/;
const SEPARATOR = /^\s*(?:,\s*and\b|[,、&+和跟与]|and\b)\s*/;
const TRAIL = /^\s*(?:付的?|垫付的?|平摊|均摊|分摊|分|aa\b)/;
const EVERYONE = /^(?:everyone|everybody|all|us|大家|所有人|全员)(?![a-z])/;
const SELF = ["myself", "me", "我自己", "我"];
const MOST_WEIGHT = 1e6;

interface Alias {
  words: string;
  /** More than one where a first name is shared. */
  ids: string[];
}

function aliasesOf(people: readonly Person[], self: string): Alias[] {
  const named = people.filter(({ name }) => name).map(({ id, name }) => ({ id, words: fold(name.normalize("NFKC")) }));
  const firstName = (words: string) => words.split(" ")[0] ?? words;
  const firsts = [...new Set(named.map(({ words }) => firstName(words)))].map((first) => ({
    words: first,
    ids: named.filter(({ words }) => firstName(words) === first).map(({ id }) => id),
  }));
  const whole = named.map(({ id, words }) => ({ words, ids: [id] }));
  return [...whole, ...firsts, ...SELF.map((words) => ({ words, ids: [self] }))].sort(
    (a, b) => b.words.length - a.words.length,
  );
}

/** The names and weights from `start` on. `unknown` is a word that stands where only a member's name can. */
function listAt(folded: string, start: number, aliases: Alias[], isNameDue: boolean) {
  const shares: Payment["shares"] = [];
  let end = start;
  for (let next = start, isDue = isNameDue; ; ) {
    const at = next + Number(folded[next] === "@");
    const alias = aliases.find(
      ({ words }) => folded.startsWith(words, at) && !/^[a-z][a-z'_]/.test(folded.slice(at + words.length - 1)),
    );
    const [id, other] = alias?.ids ?? [];
    if (!alias || !id || other) {
      const word = /^\p{L}[\p{L}\d_]*/u.exec(folded.slice(at))?.[0] ?? "";
      const isNear = aliases.some(({ words }) => slips(word, words) || slips(words, word));
      const isName = word && (isDue || alias || isNear || at > next);
      return { shares, end, unknown: isName ? ([at, at + word.length] as const) : undefined };
    }
    end = at + alias.words.length;
    const weighed =
      WEIGHT.exec(folded.slice(end)) ?? (shares.length > 0 ? /^\s+(\d\d?)\s*$/.exec(folded.slice(end)) : null);
    end += weighed?.[0].length ?? 0;
    const weight = Math.min(MOST_WEIGHT, Number(weighed?.slice(1).find(Boolean) ?? 1));
    if (weight > 0 && !shares.some((share) => share.id === id)) shares.push({ id, weight });
    const separator = SEPARATOR.exec(folded.slice(end))?.[0];
    next = end + (separator ?? /^\s*/.exec(folded.slice(end))?.[0] ?? "").length;
    isDue = separator !== undefined && folded.slice(next).search(LEAD) !== 0;
  }
}

/**
 * Reads "by Dana", "to Ana", "with Bo", "except Cy" and "for Bo x2, Cy". A word such as "to" that no member's name
 * follows stays in the note, as in "taxi to Gion".
 */
export function readParties(
  typed: string,
  { people, everyone, self }: { people: readonly Person[]; everyone: readonly string[]; self: string },
): Parties | { unknown: string } {
  const text = typed.normalize("NFKC");
  const folded = fold(text);
  const aliases = aliasesOf(people, self);
  const said: Partial<Record<Role, Payment["shares"]>> = {};
  let rest = "";
  let read = 0;
  for (const lead of folded.matchAll(LEAD)) {
    if (lead.index < read) continue;
    const role = (Object.keys(ROLES) as Role[]).find((one) => lead.groups?.[one]) ?? "for";
    const start = lead.index + lead[0].length;
    const all = role === "for" || role === "with" ? EVERYONE.exec(folded.slice(start))?.[0] : undefined;
    if (all) {
      said.for = everyone.map((id) => ({ id, weight: 1 }));
      rest += `${text.slice(read, lead.index)} `;
      read = start + all.length;
      continue;
    }
    // A place may follow "to" with a capital, and Chinese sets a clause about people apart with a space.
    const isNameDue = hasHan(lead[0])
      ? role === "to" || /(?:^|[\s,])$/.test(text.slice(0, lead.index))
      : role !== "to" && /^\p{Lu}\p{Ll}+\s*(?:$|[,&]|and\b|x\d)/u.test(text.slice(start));
    const { shares, end, unknown } = listAt(folded, start, aliases, isNameDue);
    if (unknown) return { unknown: text.slice(...unknown) };
    if (shares.length === 0) continue;
    said[role] = shares;
    rest += `${text.slice(read, lead.index)} `;
    read = end + (TRAIL.exec(folded.slice(end))?.[0].length ?? 0);
  }
  const payer = said.by?.[0]?.id;
  const others = said.with?.filter(({ id }) => id !== (payer ?? self));
  const own = said.with?.find(({ id }) => id === (payer ?? self)) ?? { id: payer ?? self, weight: 1 };
  const remaining = said.except && everyone.filter((id) => !said.except?.some((share) => share.id === id));
  const shares = said.to ?? remaining?.map((id) => ({ id, weight: 1 })) ?? said.for ?? (others && [own, ...others]);
  return { payer, shares, repayment: said.to && true, rest: (rest + text.slice(read)).trim() };
}
