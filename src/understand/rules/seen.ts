import { endsLikeAPlace, isName } from "./names.ts";
import { hitsIn, re, type Scan } from "./scan.ts";

const SEEN = re`(?<=\b(?:(?:already|'ve|have|ive|weve)(?: already)? (?:seen|done|visited|been (?:to|up))|(?:before|twice|times) and (?:done|seen|did|saw)|already (?:saw|did|went to)|last (?:time|trip|visit),? (?:we|i) (?:saw|did|visited|went to)) )(?:(?! and (?:already )?(?:did|saw|done|seen)\b)[^.;!?\n])+|
  (?<=\b(?:saw|did|visited) )[^.;!?\n]+?(?= (?:last (?:time|trip|visit|year)|already))|
  (?<=(?<![没未]有?)(?:去过|玩过|逛过|上次去)了?)(?!了)[^,。;!?\n]{2,}|
  (?<=^|[,。;!\n ])[^,。;!?\n ]{2,40}?(?=(?:我们?|上次|之前|以前|已经|都|全|也){0,4}(?<![没未]有?)[去玩逛看]过了?(?:$|[ ,。;!就不]))`;
const LIST_ENDS = re`,? (?:so|but|before|already|last|twice|when|on|in|with|is|are|this time|(?:and )?(?:i|we|want|would|don'?t|skip|no))\b| - |了`;
const ITEM = re`(?!the |and |[ ,、和跟])(?<=^|, ?|、| and |the |[^颐雍太协共][和跟])(?:(?! and |(?<![颐雍太协共])[和跟])[^,、])+`;

/** Sights from an earlier visit. A list of nothing but cities is left for the route, which rules them out. */
export function takeSeen(scan: Scan, isCity: (name: string) => boolean): string[] {
  return scan.find(SEEN).flatMap((hit) => {
    if (/\b(?:never|not|\w+n'?t)\b/.test(scan.lead(hit)) || /[没未]/.test(hit.text)) return [];
    if (/\bagain\b|[还再]想|(?<!不想?|不用|别)再去/.test(hit.text + scan.after(hit).slice(0, 12))) return [];
    const listed = hitsIn(hit.text.split(LIST_ENDS)[0] ?? "", ITEM).map(({ start, end }) => ({
      start: hit.start + start,
      end: hit.start + end,
    }));
    const stop = listed.findIndex((span) => !isName(scan.quote(span)) && !/^\d{3}$/.test(scan.quote(span)));
    const items = stop < 0 ? listed : listed.slice(0, stop);
    if (items.every((span) => isCity(scan.quote(span)) && !endsLikeAPlace(scan.quote(span)))) return [];
    for (const span of items) scan.mask(span);
    return items.map((span) => scan.quote(span));
  });
}
