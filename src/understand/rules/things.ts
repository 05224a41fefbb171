import { RELATION } from "./companions.ts";
import { isEveryday } from "./everyday.ts";
import { isRefused } from "./polarity.ts";
import { HAN, type Hit, hitsIn, part, READ, re, type Scan, type Span } from "./scan.ts";
import { isAThing, WISH } from "./unread.ts";

const MOST_THINGS = 8;
/** A request of more characters than this is a pasted text. */
const MOST_READ = 800;

const SMALL_WORD = part`(?:an?|the|and|or|but|so|if|as|at|in|on|to|for|from|with|by|of|up|out|is|are|was|be|would|will|could|sounds?|seems?|looks?|that|which|where|when|while|because|before|after|
  i|we|it|you|they|he|she|my|our|your|her|his|their|me|us|there|here|too|also|please|obviously|maybe|lol|one|each|every|near|around|over|though|then|no|not|somewhere|something|\w+'(?:d|ll|re|m|ve|t))(?![a-z'-])`;
const WORD = part`(?!${SMALL_WORD})[a-z][a-z'-]+`;
/** "Helicopter ride", "Jack the Ripper walk", "swim in a lake". */
const PHRASE = part`${WORD}(?:(?: (?:of the|the|of|de|e|al|[io]n an?|(?<=ing )in the))? ${WORD}){0,3}`;
const SOME = part`(?:an?|the|some|one|(?:a )?(?:lots?|loads|tons?|bit|plenty) of) `;
const PRAISE = part`(?:(?:really|proper|good|great|nice|real|decent|cute|cool|big|little|authentic|famous|few|quick) )*`;
const DOES = part`wants?|(?<=(?:'d|would|we|i|really) )(?:like|love)|loves|fancy|(?:do|tak|catch|try|eat|drink|watch|hear|rid|buy|tast|see|find|explor|experienc)(?:e|ing)?|(?<=(?:to|and|,) )(?:have|get|book|go(?: for| on| to)?|hit)|
  (?:learn\w*|mad|crazy) about|(?:shop\w*|hoping|here|looking) for|forward to|(?:dream|priority|list) is|keen on|(?:fit|squeeze) in|settle for|insists? on|recommended|interest(?:ed)? in|(?:obsessed|in love) with|into|thinking|(?<='m |'re )after|skip|avoid|[a-z]{3,}ing(?= an? )`;
const THING = re`(?:\b${DOES} ${SOME}?|(?<=^|[,.:;-] |\b(?:and|or|plus|also|maybe|then|so) )${SOME}|(?<=▪,? (?:and|or|plus) )|(?<=▪, )(?=[a-z]+ing (?:in|on) the ))${PRAISE}(?<thing>${PHRASE})(?![a-z'-]|(?: ${WORD})* ?▪)|
  (?<=\b(?:is|are|an?|big|huge) )(?<adored>${WORD}(?: ${WORD})?)(?=[ -](?:mad|crazy|fans?|nuts?|obsessed|lovers?)\b(?! about| of| with))|
  (?<=^|[,.:;] |\b(?:and|plus) )(?<judged>${PHRASE})(?= (?:(?:is|are) (?:a must|on (?:my|our|the) (?:bucket )?list)|would be (?:a dream|perfect|nice|great|amazing|lovely|fun|cool)|sounds? (?:fun|good|great)|if (?:there|we can|possible)))`;

const ZH_DOES = part`(?:喜欢|想(?![学做泡爬拜穿骑拍坐听体感打了品尝带])|体验|感受|打卡|了解|品?尝|[吃喝看听坐逛买学做泡爬拜穿骑拍走]|带[点些]|玩(?=一[次场])|冲着|为了)(?:[看逛尝听]|一?[下个次场顿碗杯回点些趟]|几[个家])?(?:正宗|地道|当地|本地)?的?`;
const ZH_WORD = part`(?:(?![想要去在到和跟再还的了就都也是不没有我你他她们很太吃喝看逛买得把给能或但吧呢啊呀])${HAN}){2,7}?`;
const ZH_END = part`(?=(?:[去来]的|试试|看看|尝尝|什么的|之类的?|[都也](?:要|想|得).{0,2}|就[行好])?(?:$|[ ,。;!、和跟吃喝看逛买]))`;
const ZH_THING = re`(?:${ZH_DOES}|(?<=▪[、和]))(?<thing>${ZH_WORD})${ZH_END}|
  (?<=^|[ ,。、和▪])(?<judged>${ZH_WORD})(?=(?:一个)?[都也是]?(?:(?:必须|一定|肯定)[要得]?(?:安排|[吃去看喝])|得来|必[吃看]|不能少|重点|都要)|[、和]▪)`;

/** Who one is, is with, or where something is had. */
const NO_WISH_LEAD = re`\b(?:with|me and|my|our|${RELATION}|(?:i'm|i am|we're|is|[io]n|at)(?: an?)?|called|from|near)$`;
const RUN = re`(?<![\w'-])${PHRASE}`;

const isRare = (word: string) =>
  word.length > 3 && !/'|(?:ed|er|est|ous|ful|able|y)$/.test(word) && !isEveryday(word) && isAThing(word);

/** Whatever leads to them, words that are not everyday English name something: "the archipelago", "haggis". */
const rareThings = (scan: Scan): Span[] =>
  scan.find(RUN).flatMap((run) => {
    const first = hitsIn(run.text, /[a-z'-]+/).find(({ text }) => isRare(text));
    const span = { start: run.start + (first?.start ?? 0), end: run.end };
    // What leads to a thing that was read is its verb or its sort: "cuddle a koala".
    const isModifier = /^ (?:an? |the )?▪/.test(scan.rest.slice(run.end, run.end + 6));
    return first && !isModifier && !NO_WISH_LEAD.test(scan.lead(span)) ? [span] : [];
  });

const WISHING = re`${WISH.source}|\b(?:dream|mad|fancy|must|insists?|hope|(?:we|i) like)\b|冲着|为了|期待|[吃喝看]`;
const A_COMPANION = re`(?<![a-z])${RELATION}s?(?![a-z])`;

/** Only a sentence that wishes for something lists things to do. */
function isAmongWishes(scan: Scan, { start }: Span, beforeWishes: string): boolean {
  const stops = hitsIn(scan.text, /[.!?\n。]/);
  const from = stops.findLast((stop) => stop.end <= start)?.end ?? 0;
  const to = stops.find((stop) => stop.start > start)?.start;
  return scan.rest.slice(from, to) !== beforeWishes.slice(from, to) || WISHING.test(scan.text.slice(from, to));
}

function thingIn({ start, text, groups }: Hit): Span {
  const words = Object.values(groups).find(Boolean) ?? "";
  const at = start + text.lastIndexOf(words);
  return { start: at, end: at + words.length };
}

/**
 * What grammar alone shows to be wished for or refused, though no rule knows the words: "a helicopter ride", 学做扎染.
 * A city's places may suit it, and otherwise it is said back, so that no wish is lost in silence.
 */
export function findOtherThings(scan: Scan, beforeWishes: string, known: string[]) {
  if (scan.text.length > MOST_READ) return { liked: [], refused: [] };
  const led = scan.find(scan.chinese ? ZH_THING : THING).map(thingIn);
  const rare = scan.chinese ? [] : rareThings(scan);
  const things = [...led, ...rare.filter(({ start, end }) => !led.some((one) => one.start < end && start < one.end))]
    .filter((span) => {
      const words = scan.text.slice(span.start, span.end);
      // Beside the trip's dates or party stands no wish.
      const isBesideFacts = scan.chinese && /▪[、和]$/.test(beforeWishes.slice(0, span.start));
      const isBeforeFacts =
        scan.chinese &&
        beforeWishes
          .slice(span.end)
          .replace(/^[、和]/, "")
          .startsWith(READ);
      return (
        isAThing(words) &&
        !A_COMPANION.test(words) &&
        !isBesideFacts &&
        !isBeforeFacts &&
        !known.some((other) => other.includes(scan.quote(span))) &&
        isAmongWishes(scan, span, beforeWishes)
      );
    })
    .slice(0, MOST_THINGS);
  const refused = things.filter((span) => isRefused(scan, span));
  return {
    liked: things.filter((span) => !refused.includes(span)).map((span) => scan.quote(span)),
    refused: refused.map((span) => scan.quote(scan.clause(span))),
  };
}
