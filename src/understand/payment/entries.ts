import type { Action } from "../../actions/action.ts";
import { fold } from "../../world/fold.ts";
import { normalise } from "../rules/normalise.ts";
import { re } from "../rules/scan.ts";
import { isOnlyASum } from "./told.ts";

/** An entry of the accounts, as far as it can be spoken of. */
export interface NotedEntry {
  number: number;
  note: string;
}

const DELETES = re`^(?:please )?(?:delete|remove|scrap) (?:the |my |that )?(?<en>.+?)(?: (?:payment|expense|entry))?[.!]?$|
  ^(?:删掉|删除|撤销)(?<zh>.+?)的?(?:那一?笔账?|的账)?$|^把(?<fronted>.+?)的?(?:那一?笔账?|的账)?删[了掉]了?$`;
const CORRECTS = re`^(?:(?:actually|sorry|oops|correction|wait|no|my bad)[,:]? )+(?:the |my )?(?<en>.+?) (?:was|were|cost|came to) (?:actually )?(?<sum>.+?)(?:,? not [\d.]+)?[.!]?$`;
const CORRECTS_LATE = re`^(?:the |my )?(?<en>.+?) (?:was|were) (?=actually|.* not \d)(?:actually )?(?<sum>.+?)(?:,? not [\d.]+)?[.!]?$`;
const CORRECTS_ZH = re`^(?:(?:记错了|说错了|不对|更正)[,:]? ?|其实)?(?<zh>.+?)(?:其实是|应该是|改成|(?<=(?:错了|不对|更正|其实).+)是)(?<sum>.+?)(?:,?不是\d+)?。?$`;
const LONGEST = 100;

/**
 * What is said of an entry by its note. "Actually dinner was 66" corrects it, and "delete the taxi" shows it with the
 * button that does so. Where several have that note, each is an option, the latest first.
 */
export function aboutEntries(typed: string, entries: readonly NotedEntry[]): Action[] {
  const text = typed.length > LONGEST ? "" : fold(normalise(typed)).trim();
  const said = [CORRECTS, CORRECTS_LATE, CORRECTS_ZH, DELETES].map((form) => form.exec(text)?.groups).find(Boolean);
  if (!said || (said.sum && !isOnlyASum(said.sum))) return [];
  const note = said.en ?? said.zh ?? said.fronted;
  return entries
    .filter((entry) => fold(entry.note) === note)
    .toReversed()
    .map(({ number }) => ({ type: "tell", topic: "paid", text: `#${number} ${said.sum ?? ""}`.trim() }));
}
