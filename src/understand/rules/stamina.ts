import type { DayRule, Request } from "../../trip/request.ts";
import { COUNT, numberOf } from "./numbers.ts";
import { re, type Scan } from "./scan.ts";

const CONDITION = re`\b(?:(?:${COUNT} (?:months|weeks) )?pregnant|bad (?:back|ankle|foot|leg)|(?:back|heart) (?:problems?|trouble|condition)|arthritis|rollator|(?:limited|reduced|poor) mobility|mobility (?:issues|problems)|
  (?:sprained|broken|twisted) (?:\w+ )?(?:ankle|foot|leg)|(?:can'?t|cannot) (?:stand|walk) (?:for )?(?:very |too )?long|can (?:only )?(?:walk|manage) (?:about |around )?(?:[123]|a|one|two|three) (?:miles?|km)(?: a day)?|not (?:very|too|that) mobile|(?<=(?:n'?t|not) (?:\w+ ){0,3})on (?:our|my|her|his) feet all day)\b|
  怀孕(?:${COUNT}个?多?[月周])?|孕妇|心脏病|孕[早中晚]期|(?:腰|心脏|体力)(?:不太?[好行]|比较差|差)|不能久[站走]|[站走]不了太?久|走不远|(?<=尽量)少走(?=$|[ ,。])|[腿脚]受了?伤|[腿脚]也不太?好|刚做[完了过]手术|走[得路]比?较?慢|行动不太?方?便|[拄用]着?拐杖?|脚[崴扭]了|崴了脚`;
const DENIED = re`\b(?:not|no|nobody|no one|was|isn'?t|last time)(?: is| has)?$|[没不]有?是?$`;
const STAYS_HOME = re`(?:\bnot|n'?t) coming\b|不[去来]了?,[他她]`;

/** A state of health that keeps walks short, where walking itself is not spoken of. */
export function takeCondition(scan: Scan): Pick<Request, "lessWalking"> {
  const said = scan.take(CONDITION, (hit) =>
    DENIED.test(scan.lead(hit)) || STAYS_HOME.test(scan.before(hit) + scan.trail(hit)) ? undefined : {},
  );
  return said.length > 0 ? { lessWalking: true } : {};
}

const SIGHTS_A_DAY = re`\b(?:no more than|at most|max(?:imum)?(?: of)?|up to|only) (?<count>${COUNT}) (?:things|sights|stops|places|activities|attractions) (?:a|per|each) day\b|
  \b(?<first>${COUNT}) (?:things|sights|stops|places|activities|attractions) (?:a|per|each) day,? (?:max|at most|tops)\b|
  [一每]天(?:最多|不要?超过|别超过)(?:去|逛|看|安排)?(?<zh>${COUNT})个(?:景点|地方)`;

/** "No more than 3 stops a day". */
export const takeDailyLimit = (scan: Scan): DayRule[] =>
  scan
    .take(SIGHTS_A_DAY, ({ groups: { count, first, zh } }) => {
      const mostSights = numberOf(count ?? first ?? zh);
      return mostSights >= 1 ? { mostSights } : undefined;
    })
    .slice(0, 1)
    .map(({ mostSights }) => ({ mostSights }));
