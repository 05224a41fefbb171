import { hitsIn, re, type Scan, type Span } from "./scan.ts";

const MARKERS = re`(?<yes>\b(?:(?:can'?t|cannot|can not|don'?t|do not|won'?t|not|never) (?:want to |wanna |to )?(?:miss|skip|wait|mind|forget|resist|get enough)|
  not (?:only|just)|never (?:been|seen|tried)|love|loves|enjoy|prefer|lots of|loads of|plenty of|more(?<!(?:one|no|any) more)|just|only|mostly|mainly|rather(?! not| than)|focus on|yes)\b|
  不能错过|不要错过|别错过|不得不|不错|不少|少不了|差不多|不同|不知道|不管|不仅|特别|别的|别墅|(?<![不没太怎么])(?:喜欢|爱|只|主要|多(?=[去逛看安]))|没[去吃看]过|有没有|要不要|能不能)|
  (?<no>\b(?:no|not|never|don'?t|doesn'?t|won'?t|can'?t|isn'?t|aren'?t|without|avoid\w*|skip\w*|hates?|dislikes?|except|(?:anything|everything) but|sick of|tired of|
  bored (?:of|by|with)|fed up|had enough|one more|zero|minus|less|fewer|rather than|(?<=prefer \w+ )over|instead of|already (?:seen|done|been|visited)|(?:'ve|have) (?:seen|done|been)|allergic to|nothing|drop|remove)\b|
  不|别|没|讨厌|避开|避免|拒绝|跳过|除了|少(?=[去逛点安])|[去看]过|无需|去掉)`;
const NO_AFTER = re`^(?:\w+ ){0,2}(?:(?:is|are)(?:n'?t| not) (?:my|our|for|really|needed|necessary)|(?:is|are) (?:boring|out|a no|overrated)|bores? |not (?:needed|necessary|required)|no thanks|anymore|any more)|^(?:no|nope)$|
  ^[^喜爱想要,]{0,8}(?:没啥?兴趣|没什么兴趣|不太?感兴趣|就算了|就免了|就?不(?:去|看|逛|用|要|吃)了?(?:安排)?了?$|不太?喜欢$|去过了?$|无感|过敏)`;
/** A denial reaches this many characters of plain words. */
const REACH = 40;

/** Whether the writer speaks against the thing at `span`. */
export function isRefused(scan: Scan, span: Span): boolean {
  if (NO_AFTER.test(scan.trail(span))) return true;
  const lead = scan.unreadLead(span);
  const last = hitsIn(lead, MARKERS).at(-1);
  if (!last?.groups.no) return false;
  // The denial was of something else, which another rule has read.
  if (/^ ?▪/.test(lead.slice(last.end)) && !/\b(?:n?or|and)\b|[、和或]/.test(lead.slice(last.end))) return false;
  const since = lead.slice(last.end).replaceAll("▪", "");
  return (
    since.length < (/[不别没]/.test(last.text) ? 12 : REACH) &&
    !/\b(?:and|so) (?:\w+ )?(?:want|like|into|need|see|keep|make|take)\b|.{3}[想要]/.test(since)
  );
}

/** The same for each of a run of things, where "no clubs, bars or pubs" carries its "no" over the commas. */
export function refusals(scan: Scan, spans: Span[]): boolean[] {
  const refused: boolean[] = [];
  spans.forEach((span, at) => {
    const previous = spans[at - 1];
    const continues = previous && /^(?:, ?|,? n?or )$/.test(scan.text.slice(previous.end, span.start).slice(0, 8));
    const inList = continues && (/\bn?or$/.test(scan.lead(span)) || /^(?:, \w+)*,? n?or /.test(scan.after(span)));
    refused.push(inList ? (refused[at - 1] ?? false) : isRefused(scan, span));
  });
  return refused;
}
