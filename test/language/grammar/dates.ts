import { addDays } from "../../../src/trip/time.ts";
import { TODAY } from "../support.ts";
import { type Draw, en, type Grammar, inHan, meaning, oneOf, zh } from "./forms.ts";

function day(iso: string) {
  const [y = 0, m = 0, d = 0] = iso.split("-").map(Number);
  const name = (options: Intl.DateTimeFormatOptions) =>
    new Date(iso).toLocaleString("en", { ...options, timeZone: "UTC" });
  const th = `${d}${(d % 10 < 4 && (d < 4 || d > 20) && ["th", "st", "nd", "rd"][d % 10]) || "th"}`;
  const M = `{${name({ month: "long" })}|${name({ month: "short" })}}`;
  const W = `{${name({ weekday: "long" })}|${name({ weekday: "short" })}}`;
  const D = `{${d}|${th}}`;
  const zhD = `{${d}{日|号}|${inHan(d)}号}`;
  const [mm, dd] = [iso.slice(5, 7), iso.slice(8)];
  const zhW = `{周|星期|礼拜}${"日一二三四五六"[new Date(iso).getUTCDay()]}`;
  const cn = `{${m}月${d}{日|号}|${inHan(m)}月${inHan(d)}{日|号}}`;
  return { iso, y, m, d, mm, dd, th, M, W, D, zhD, zhW, cn, any: `{${M} ${D}|${D} ${M}|the ${th} of ${M}}` };
}

/** A trip within one month, another across two, and a date that was given up. */
function trips(draw: Draw) {
  const month = `2027-${String(draw(2, 11)).padStart(2, "0")}`;
  const [start, late] = [`${month}-${draw(13, 21)}`, `${month}-${draw(26, 28)}`];
  const [n, across] = [draw(3, 7), draw(7, 11)];
  const range = (startDate: string, days: number) => ({ startDate, endDate: addDays(startDate, days - 1), days });
  const [within, over] = [range(start, n), range(late, across)];
  const either = oneOf(draw, [within, over]);
  const [a, b, c, d] = [day(start), day(within.endDate), day(either.startDate), day(either.endDate)];
  return { n, within, either, a, b, c, d, old: day(addDays(start, -draw(8, 12))) };
}

const TO = "{-|–| - | – |—| to | till | until | til | thru | through |~| -> }";
const ZH_TO = "{-|到|至|~|—| - |～}";

export const englishDates: Grammar = (draw) => {
  const { n, within, either, a, b, c, d, old } = trips(draw);
  const ahead = draw(2, 6);
  const soon = { startDate: addDays(TODAY, 7 * ahead), endDate: addDays(TODAY, 7 * ahead + n - 1), days: n };
  const length = `{${en(n)} days|${en(n - 1)} nights}`;
  return [
    ...meaning(
      within,
      `{from |}${a.M} ${a.D}${TO}${b.D}{|, 2027| 2027}
      {from |}${a.D}${TO}${b.D} ${a.M}{| 2027| '27}
      {from |}the ${a.th} {to|till|until|through} the ${b.th} of ${a.M}
      {from |}${a.M} the ${a.th} {to|till|until} the ${b.th}
      {from |}${a.th} {of |}${a.M} {to|till|until} {the |}${b.th}
      between {${a.M} ${a.D} and ${b.D}|the ${a.th} and {the |}${b.th} of ${a.M}|${a.D} and ${b.D} ${a.M}}
      ${a.W} ${a.D}${TO}${b.W} ${b.D} ${a.M}
      ${a.W} ${a.M} ${a.D}${TO}${b.W} {the |}${b.th}
      {${a.M}${a.d}-${b.d}|${a.d}-${b.d}${a.M}}
      {${a.d}-${b.d}/${a.m}|${a.d}-${b.d}/${a.mm}/{27|2027}|${a.d}.-${b.d}.${a.mm}.{|2027}|${a.m}/${a.d}-${b.d}|${a.d} - ${b.d}/${a.mm}}
      in ${a.M}{,|} {from |}the ${a.th} {to|till} the ${b.th}
      {arriving|arrive|landing|getting in|in} {on |}${a.any}{,| and} {leaving|leave|departing|out|home|back|flying home} {on |}the ${b.th}
      {arriving|arrive} {on |}the ${a.th}{,| and} {leaving|back} {on |}${b.any}
      {from|starting|starting on|beginning|arriving|leaving|on|first day is|start date} ${a.any}{ for|,} ${length}
      ${length}{,|} {from|starting|beginning|starting from} ${a.any}
      ${length}{,|} {ending|ending on|until|finishing|finishing on|up to|last day is|last day|final day is|back on|home on|flying home|must be back by|checking out|wrapping up on|end date} ${b.any}
      ${length}, ${b.any} {is|being} {the|our|my} last day
      {was gonna be|was going to be|originally|we had planned|it was meant to be|we said|was} ${old.M} ${old.d}-${old.d + 2}{ but|, but|,} {we moved it to|now it's|now|changed to|pushed to|it's been rescheduled to|we switched to} ${a.M} ${a.d}-${b.d}
      ${old.M} ${old.d}-${old.d + 2} {doesn't work|is out|fell through|is no good|won't work}, {so|make it|let's do|try} ${a.M} ${a.d}-${b.d}
      ${a.M} ${a.d}-${b.d}{, not| instead of| rather than| (not} ${old.M} ${old.d}-${old.d + 2}
      ${length} from ${old.any}, {sorry|no wait|i mean|actually|make that} ${a.any}
      {exams end|i get paid} ${old.any}, leaving {on |}the ${a.th} for ${length}
      {moved|pushed|postponed} from ${old.any} to ${a.any}, ${length}
      {my exams end|i get paid|visa arrives|my birthday is|booked it} {on |}${old.any}, {so going|going|trip is} ${a.M} ${a.d}-${b.d}`,
    ),
    ...meaning(
      either,
      `{from |}${c.M} ${c.D}${TO}${d.M} ${d.D}{|, 2027}
      {from |}${c.D} ${c.M}${TO}${d.D} ${d.M}{| 2027}
      ${c.any} {to|until|-} ${d.any}
      {${c.d}${c.M}-${d.d}${d.M}|${c.M}${c.d}-${d.M}${d.d}}
      ${c.W}{,|} ${c.any} {-|to|until} ${d.W}{,|} ${d.any}
      ${c.M} ${c.D}{,|} 2027${TO}${d.M} ${d.D}{,|} 2027
      ${c.any} (${c.W}) {-|to} ${d.any} (${d.W})
      between ${c.any} and ${d.any}
      {${c.d}/${c.m}${TO}${d.d}/${d.m}|${c.m}/${c.d}${TO}${d.m}/${d.d}|${c.dd}/${c.mm}/2027${TO}${d.dd}/${d.mm}/2027|${c.m}/${c.d}/27${TO}${d.m}/${d.d}/27}
      {${c.dd}.${c.mm}{.|}{-| - | to }${d.dd}.${d.mm}{.|.2027|}|${c.iso}{ - | to |~|/}${d.iso}|${c.dd}-${c.mm}-2027 to ${d.dd}-${d.mm}-2027}
      {arrive|arriving|check in|check-in|in|land|fly in|start|first day} ${c.any}{,| and|;} {depart|leaving|check out|checkout|out|return|fly back|end|last day} ${d.any}
      {back|home|returning} ${d.any}, {leaving|setting off|flying out} ${c.any}`,
    ),
    ...meaning(
      soon,
      `{leaving|starting|going} in ${en(ahead)} weeks{ for|,} ${length}
      ${en(ahead)} weeks from {now|today}{ for|,} ${length}`,
    ),
    ...meaning(
      { days: n, month: a.m },
      `{in|early|mid|mid-|late|end of|sometime in|around|beginning of} ${a.M}{| 2027}{,| for} ${length}
      ${length} {in|in early|in late|at the end of|this|during} ${a.M}
      {was going to be|originally} {in |}january but {now it's|we moved it to} ${a.M}, ${length}
      ${length} in ${a.M}, not january`,
    ),
    ...meaning(
      { days: n, asks: "startDate" },
      `${length} {from|starting} {either |}${old.any} or ${a.any}
      ${length} {from|starting} ${a.M} ${a.D} or ${b.D}
      ${length} {from|starting} {the |}${a.th} or ${b.th} {of |}${a.M}`,
    ),
    ...meaning({ asks: "startDate" }, `${old.M} ${old.d}-${old.d + 2} or ${a.M} ${a.d}-${b.d}`),
  ];
};

export const chineseDates: Grammar = (draw) => {
  const { n, within, either, a, b, c, d, old } = trips(draw);
  const length = `{玩|待|呆|一共|}{${zh(n)}天|${zh(n)}天${zh(n - 1)}{晚|夜}}`;
  const back = "{回|回来|返程|返回|回程|结束|离开|回家|往回走|飞回来}";
  return [
    ...meaning(
      within,
      `{从|}{2027年|27年|今年|}${a.m}月${a.d}{日|号|}${ZH_TO}${b.d}{日|号}
      ${inHan(a.m)}月${inHan(a.d)}{日|号|}{到|至}${inHan(b.d)}{日|号}
      ${a.m}月${a.d}${ZH_TO}${b.d}
      ${a.m}{.|/}${a.d}{-|~|到}${b.d}{|号}
      ${a.cn}{出发|走|去|到|过去|动身}{，| |}${b.zhD}{|晚上|下午}${back}
      ${a.cn}{到|抵达|落地}{，| }${b.zhD}走
      ${a.m}月份{，| |的}${a.d}号到${b.d}号
      {${a.cn}|${a.m}.${a.d}|${a.m}/${a.d}}{出发|开始|起|走}{，| |}${length}
      ${a.cn}{（${a.zhW}）|${a.zhW}| ${a.zhW}}出发，${length}
      ${length}{，| }${b.cn}{${back}|是最后一天}
      ${length}{，| }{最后一天是|玩到|待到|返程是|回程}${b.cn}
      {本来|原定|原计划|之前说的|本来打算}${old.cn}{出发|走|}{，| }{现在改到|改成|推迟到|延到|挪到|改|现在是|换成}${a.cn}{，| }${length}
      ${old.cn}{去不了|不行|没空|走不开}{，| }{就|那就|改|}${a.cn}{出发|走}{吧|}，${length}
      ${old.cn}出发，{不对|说错了|哦不}，{是|}${a.cn}，${length}
      ${old.cn}{考完试|放假|发工资}，${a.cn}出发，${length}`,
    ),
    ...meaning(
      either,
      `{从|}${c.cn}${ZH_TO}${d.cn}
      ${c.m}月${c.d}${ZH_TO}${d.m}月${d.d}
      {${c.m}.${c.d}${ZH_TO}${d.m}.${d.d}|${c.m}/${c.d}${ZH_TO}${d.m}/${d.d}|${c.mm}.${c.dd}-${d.mm}.${d.dd}|${c.m}.${c.d}号到${d.m}.${d.d}号}
      {2027年${c.cn}${ZH_TO}{2027年|}${d.cn}|2027.${c.m}.${c.d}${ZH_TO}{2027.|}${d.m}.${d.d}|2027/${c.m}/${c.d}-2027/${d.m}/${d.d}}
      ${c.cn}{（${c.zhW}）|${c.zhW}}{到|至|-}${d.cn}{（${d.zhW}）|${d.zhW}}
      {${c.cn}|${c.m}.${c.d}}{出发|去|走}{，| }{${d.cn}|${d.m}.${d.d}}${back}
      {去程|出发|入住}{：|}${c.cn}{，| }{回程|返程|退房}{：|}${d.cn}`,
    ),
    ...meaning(
      { days: n, month: a.m },
      `{${a.m}|${inHan(a.m)}}月{份|初|底|中旬|下旬|}{，| }${length}
      {本来|原计划}1月{去|}，{改到|推迟到|现在改成}${a.m}月{了|}，${length}`,
    ),
    ...meaning({ days: n, asks: "startDate" }, `${a.cn}{或|或者|还是}{${b.cn}|${b.zhD}}出发，${length}`),
  ];
};

export const englishLengths: Grammar = (draw) => {
  const [n, other] = [draw(3, 7), draw(9, 12)];
  return [
    ...meaning(
      { days: n },
      `{for |about |roughly |just |only |max |}${en(n)} {full |whole |}days
      {for |staying |}${en(n - 1)} nights
      {${n}d|${n}days|${n - 1}n|${n - 1}nts|${n}D${n - 1}N|${n - 1}N/${n}D|${n}d/${n - 1}n|${n}-day trip|a ${en(n)} day trip|${n - 1}-night stay}
      ${en(n)} days{ and |, | / | }${en(n - 1)} nights
      ${en(n - 1)} nights{ and |, | / | }${en(n)} days
      {days|duration|length}: ${n}{| days}
      {was gonna be|was going to be|originally|we wanted|i'd love|we planned|was} {${en(other)} days|2 weeks}{ but|, but} {now it's|we cut it to|we only have|can only do|it's down to|now only} ${en(n)} days
      {${en(other)} days|two weeks} {is too long|is too much|won't work|isn't possible}, {make it|so|let's do|say|just} ${en(n)} days
      {can't do|not|don't have} ${en(other)} days, {only|just} ${en(n)}{| days}
      ${en(other)} days, {no wait|sorry|actually|make that|i mean} ${en(n)}{| days}
      ${en(n)} days{, not| instead of} ${en(other)}{| days}
      {i have|got} ${en(other)} days {off|of leave|of pto}{ but|, } {want to spend|only want|will use} ${en(n)} days
      {last time we had|last year i did} ${en(other)} days, {this time|now} ${en(n)} days`,
    ),
    ...meaning({ days: 7 }, "{a week|one week|1 week|1wk|a full week|a whole week|week-long|7 days|for the week}"),
    ...meaning({ days: 14 }, "{two weeks|2 weeks|2wks|a fortnight|a couple of weeks|2-week trip}"),
    ...meaning({ days: 7 + n - 1 }, `{a|one|1} week {and|plus|+} ${en(n - 1)} days`),
    ...meaning(
      { days: undefined },
      `{${n}{-|/| to | or }${n + 1} {days|nights}|${n} days or {maybe |}${n + 1}{| days}|between ${n} and ${n + 1} days|a week or two}`,
    ),
  ];
};

export const chineseLengths: Grammar = (draw) => {
  const [n, other] = [draw(3, 7), `{${zh(draw(9, 12))}天|半个月|两周}`];
  return [
    ...meaning(
      { days: n },
      `{玩|待|呆|玩个|大概|一共|为期|逛|停留|}${zh(n)}{天|整天}{|左右|时间}
      {${zh(n)}日游|${zh(n)}天${zh(n - 1)}{晚|夜}|${zh(n - 1)}晚${zh(n)}天|住${zh(n - 1)}{晚|个晚上|宿}}
      ${other}{去不了|太长了|太久|不行|请不下来|不现实}，{就玩|就|那就|改成|只能玩|还是}${zh(n)}天{吧|}
      {本来想玩|原计划|本来是|之前说}${other}，{现在只有|改成|缩短到|但只能玩|结果只有}${zh(n)}天
      {不是|玩不了}${other}，{是|就}${zh(n)}天
      {有|请了|放}${other}{假|年假}，{想玩|打算玩|玩}${zh(n)}天`,
    ),
    ...meaning({ days: 7 }, "{玩|待|}{一周|一个星期|一个礼拜|一星期|1周|一整周}"),
    ...meaning({ days: undefined }, `{玩|}{三四天|${n}{-|到|、}${n + 1}天|${n}天{或|或者|还是}${n + 1}天|十来天}`),
  ];
};
