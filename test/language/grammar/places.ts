import { type Draw, type Grammar, meaning } from "./forms.ts";

const CITIES =
  "Lisbon 里斯本,Vienna 维也纳,Chengdu 成都,Osaka 大阪,Chicago 芝加哥,Xiamen 厦门,Dublin 都柏林,Bangkok 曼谷,Harbin 哈尔滨,Kunming 昆明,Tianshui 天水,Nanchang 南昌,Kumamoto 熊本"
    .split(",")
    .map((pair) => pair.split(" "));

function three(draw: Draw, column: number) {
  const [first, step] = [draw(0, CITIES.length - 1), draw(1, 4)];
  const rows = [0, 1, 2].map((at) => CITIES[(first + at * step) % CITIES.length] ?? []);
  return { said: rows.map((row) => row[column]), names: rows.map(([name]) => name) };
}

export const englishPlaces: Grammar = (draw) => {
  const { said, names } = three(draw, 0);
  const [[A, B, C], [a, b, c]] = [said, names];
  return [
    ...meaning(
      { destinations: [a] },
      `{|trip to |going to |plan |visiting |heading to |off to |itinerary for }${A}
      {was gonna be|was going to be|originally|we had planned|we wanted|was thinking|plan was} ${B}{ but|, but|,} {we switched to|now it's|we changed to|we're doing|we settled on} ${A}
      ${B} {is too expensive|fell through|is out|didn't work out|got cancelled|is off the table|was sold out}, {so|let's do|going to} ${A}
      {scrap|forget|not|cancel|never mind|can't do|no longer going to} ${B}, {let's do|make it|} ${A}
      ${A}{, not| instead of| rather than} ${B}
      ${B}, {no wait|sorry|i mean|actually} ${A}
      {change|switch|swap|changed|switching} {from |}${B} to ${A}
      {did|loved|we went to|already been to|just got back from|we visited|was in} ${B} {last year|last time|in 2019}, {now|this time|next up} ${A}
      ${A}{,|} {with a layover in|connecting in|changing planes in|transiting} ${B}
      my {friend|sister|coworker} {from|in|who lives in} ${B} {recommended|suggested|says to visit} ${A}`,
    ),
    ...meaning(
      { origin: b, destinations: [a] },
      `{from |}${B} to ${A}
      {to |}${A}{,|} {from|leaving from|departing|coming from|starting from|out of|setting off from|departing from} ${B}
      {i live in|we're based in|i'm from|we're from|based in|home is|living in|i'm in|coming from} ${B}{,| and} {going to|want to visit|heading to} ${A}
      {origin|from}: ${B}, {destination|to}: ${A}
      ${A}{,|} from ${C}, {sorry|no wait|i mean} from ${B}`,
    ),
    ...meaning(
      { destinations: [a, b] },
      `${A}{ and | & | + |, then | then | and then | followed by | plus }${B}
      {first ${A} then|start in ${A} and end in|both ${A} and} ${B}
      ${B} after ${A}
      ${A} before ${B}`,
    ),
    ...meaning(
      { destinations: [a, b, c] },
      `${A}{, ${B} and |, ${B}, |/${B}/| > ${B} > | - ${B} - | then ${B} then }${C}`,
    ),
    ...meaning(
      { asks: "destination" },
      `{${A} or ${B}|either ${A} or ${B}|torn between ${A} and ${B}|${A} vs ${B}|georgetown|springfield}`,
    ),
  ];
};

export const chinesePlaces: Grammar = (draw) => {
  const { said, names } = three(draw, 1);
  const [[A, B, C], [a, b, c]] = [said, names];
  return [
    ...meaning(
      { destinations: [a] },
      `{去${A}|想去${A}玩|${A}旅游|${A}|打算去${A}|${A}自由行|到${A}玩}
      {本来想去|原计划去|原本打算去|之前说去|本来是|原定}${B}，{现在改去|改成|还是去|换成|现在想去|最后定了}${A}{|吧|了}
      ${B}{去不了|太贵了|不去了|去过了|算了|没票了|取消了|下次再说}，{就去|改去|去|那就|换}${A}{|吧}
      {不去|不是|别去}${B}{了|}，去${A}
      {去年|上次|上个月}{去了|去的|玩了}${B}，{这次|今年}{去|想去}${A}
      {把|}${B}{改成|换成}${A}
      去${A}，{在|经|从}${B}{转机|中转}
      ${B}的{朋友|同事}{推荐|说}{我去|去}${A}`,
    ),
    ...meaning(
      { origin: b, destinations: [a] },
      `{从|}${B}{到|去|出发去|出发到|出发，去}${A}{玩|旅游}
      去${A}{玩|}{，| }{从${B}{出发|走|过去}|${B}出发}
      {我在|人在|坐标|家在|我住|我们在}${B}{，| }{想去|去|打算去}${A}
      出发地{：|}${B}{，| }目的地{：|}${A}`,
    ),
    ...meaning(
      { destinations: [a, b] },
      `{去|}${A}{和|、|+|加|跟| |}${B}{|玩}
      先{去|到|玩}${A}{，|}{再去|然后去|再到|接着去|之后去}${B}
      去${B}之前先去${A}`,
    ),
    ...meaning({ destinations: [a, b, c] }, `{去|}${A}{、${B}、|、${B}和|-${B}-| ${B} |${B}}${C}`),
    ...meaning({ asks: "destination" }, `{去|}${A}{还是|或者|或}${B}`),
  ];
};
