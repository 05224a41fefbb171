import { hitsIn, part, re, type Scan, type Span } from "./scan.ts";

const MARKERS = re`(?<yes>\b(?:(?:can'?t|cannot|can not|don'?t|do not|won'?t|wouldn'?t|not|never) (?:want to |wanna |to )?(?:miss|skip|wait|mind|forget|resist|get enough)|
  (?:never|not|\w+n'?t)(?: (?:you|dare|ever|get|be|really|want to|leave|go|do|live))* (?:tired of|sick of|bored (?:of|by|with)|hate|dislike|avoid|leave out|without|say no)|complete without|
  not (?:only|just)|never (?:been|seen|tried)|nothing (?:but|beats|better)|love|loves|adores?|obsessed|give (?:me|us)|all about|big on(?<!not (?:\w+ )?big on)|enjoy|prefer|lots of|loads of|plenty of|more(?<!(?:one|no|any) more)|(?<!(?:not|n't|dont) )just|only|mostly|mainly|rather(?! not| than)|focus on|yes)\b|
  不能错过|不要错过|别错过|不得不|不错|不少|少不了|差不多|不同|不知道|不能少|怎么能没有?|不能没有?|不是不(?:喜欢|想|爱)|不排斥|不讨厌|别[忘漏]|不能不|不可少|离不开|不管|不仅|特别|别的|别墅|(?<![不没太怎么])(?:喜欢|爱|只|主要|多(?=[去逛看安]))|没有?[去吃看坐骑玩见试泡]过|有没有|要不要|能不能)|
  (?<no>\b(?:no|not|never|don'?t|doesn'?t|won'?t|can'?t|isn'?t|aren'?t|without|avoid\w*|skip\w*|hates?|dislikes?|except|(?:anything|everything) but|sick of|tired of|
  bored (?:of|by|with)|fed up|enough (?:with|already)|(?:had|seen|done) (?:enough|too many)|one more|zero|minus|less|fewer|rather than|(?<=prefer \w+ )over|instead of|already (?:seen|done|been|visited)|(?:'ve|have) (?:seen|done|been)|allergic to|nothing|drop|remove|
  nobody|none of|neither|nor|used to be|gave up|given up|quit|stopped|former(?:ly)?|steer\w* clear|(?:stay|keep \w+|keep) away|(?:done|finished) with|(?:'m|'re|am|are|so) over|had (?:my|our) fill|spare (?:me|us)|(?:go )?(?:easy|light) on|
  loathes?|detests?|despises?|ditch|nix|pass on|leave out|cut(?: out)?|exclud\w+|forget|screw|cannot|couldn'?t|wouldn'?t|hardly|minimal|uninterested|anti|apart from|other than)\b|🚫|❌|
  不|别|没|讨厌|避开|避免|拒绝|跳过|除了|少(?=[去逛点安])|[去看]过|无需|去掉|受够|(?<!麻)烦|反感|嫌|受不了|懒得|远离|排除|谢绝|免去)`;
const NO = part`(?:an? )?(?:(?:hard|big|definite|firm|absolutely|definitely|hell|god|big fat) )?(?:no(?: thanks| thank you| way)?|nope|nah|not(?: so much| really| at all| for (?:me|us))?|pass|never|meh|ugh|yuck)`;
/** A verdict that follows the thing: "shopping is a hard pass", 购物免了. */
const NO_AFTER = re`^(?:\w+ ){0,2}(?:(?:'?s|is|are)(?:n'?t| not| just not) (?:my|our|for|really|needed|necessary|required|important|a priority|of interest)|
  (?:'s|is|are) (?:so |really |just )?(?:too (?:crowded|busy|touristy|far|expensive|pricey)|boring|dull|out|off|overrated|a waste|an? (?:rip[ -]?off|tourist trap|scam)|${NO}$)|(?:bore|scare|upset|terrif(?:y|ie))s? |(?:do|does)(?:n'?t| not) (?:interest|appeal|do it)|(?:do|does) nothing for|leaves? (?:me|us) cold|
  (?:not|no longer) (?:needed|necessary|required|interested|(?:my|our) thing)|no thanks|(?:so )?no need(?: for (?:that|it))?$|anymore|any more|(?:i|we) (?:can|could) (?:skip|do without|live without))|^[:=-]? ?${NO}$|^(?:❌|👎|🚫)|
  ^(?:[爬走]不动|来不及|没时间)就不去|^懒得|^.{0,3}不敢.$|^就?不(?:用[上进]去|[爬坐玩上买泡骑进走]了)|^的?票?没[抢约买订][到上]|^(?:(?![不别没])[^喜爱想要, ]){0,8}(?:[没无](?:啥|什么|多大)?兴趣|兴趣不大|不太?感(?:兴趣|冒)|就?算了|就?免了|免谈|(?:坚决|绝对|一律)不.$|就?不(?:去|看|逛|用|要|吃|必|考虑|需要|想去|想看|想逛)了?(?:安排|排)?了?[吧哈啊]?$|
  别(?:安排|排|加|去|了)了?$|不太?喜欢$|去过了?$|[看逛去吃][腻够]了|无感|过敏|跳过$|pass|达咩|拉倒|退退退|没(?:啥|什么)?意思|太?无聊|不是我的菜)`;
/** The same as a clause of its own: "churches? no thanks". */
const NO_NEXT = re`^(?:\? ?|\.{2,} ?| - )${NO}(?=$|[.,;!])|^(?: but|,) not any ?more|^[?,] ?(?:不了|算了|免了|没兴趣)(?=$|[ ,。!])`;
const LEAVES = re`(?<!(?:n'?t|not|never) )\b(?:leave|cut|keep|take|rule)(?: the| any| all)*$`;
/** A denial reaches this many characters of plain words. */
const REACH = 40;

/** Whether the writer speaks against the thing at `span`. */
export function isRefused(scan: Scan, span: Span): boolean {
  if (/^out\b/.test(scan.trail(span)) && LEAVES.test(scan.lead(span))) return true;
  if (/可.可不|[去看]不[去看]都/.test(scan.trail(span))) return false;
  if (NO_AFTER.test(scan.trail(span)) || NO_NEXT.test(scan.after(span))) return true;
  const lead = scan.unreadLead(span);
  const last = hitsIn(lead, MARKERS).at(-1);
  if (!last?.groups.no) return false;
  // The denial was of something else, which another rule has read.
  if (/^ ?▪/.test(lead.slice(last.end)) && !/\b(?:n?or|and)\b|[、和或]/.test(lead.slice(last.end))) return false;
  const since = lead.slice(last.end).replaceAll("▪", "");
  return (
    since.length < (/[不别没]/.test(last.text) ? 12 : REACH) &&
    !/\b(?:and|so) (?:\w+ )?(?:want|like|into|need|see|keep|make|take)\b|[a-z] so (?!much|many)|.{3}[想要]/.test(since)
  );
}

const REFUSED_LIST = re`\b(?:no|avoid|skip|without|hate|(?:\w+n'?t|not) (?:like|want|eat|into|interested in|bother with|care about))(?: [\w'-]+){1,3}(?:,(?: [\w'-]+){1,2})*(?:, |,? n?or )$`;
const LIST_ENDS_IN_OR = re`^(?:, \w+(?: \w+)?)*,? n?or `;

/** The same for each of a run of things, where "no clubs, bars or pubs" carries its "no" over the commas. */
export const refusals = (scan: Scan, spans: Span[]): boolean[] =>
  spans.map((span) => {
    const inList = /\bn?or$/.test(scan.lead(span)) || LIST_ENDS_IN_OR.test(scan.after(span));
    return (inList && REFUSED_LIST.test(scan.before(span))) || isRefused(scan, span);
  });
