import { en, type Grammar, meaning, zh } from "./forms.ts";

export const englishParty: Grammar = (draw) => {
  const [n, k] = [draw(3, 6), draw(2, 3)];
  const [N, K] = [en(n), en(k)];
  const one = "{wife|husband|partner|gf|boyfriend|mum|dad|sister|best friend|buddy|fiancé|colleague|cousin|other half}";
  const name = "{austin|florence|sydney|charlotte|victoria|paris|dallas|sofia|tom|priya|savannah|orlando|jordan}";
  const kids = "{kids|children|little ones|teens|boys|daughters}";
  return [
    ...meaning(
      { adults: 1 },
      `{solo|just me|jus me|only me|by myself|on my own|alone|travelling solo|1 adult|one person|party of one|me only|1 pax|going by myself|it's just me}
      {was going with|was meant to go with} my ${one} but {now it's just me|i'm going alone|now solo}
      {my ${one} {can't come|bailed|dropped out|is staying home}|without my ${one}}, {so just me|going solo}`,
    ),
    ...meaning(
      { adults: 2 },
      `{me and|me &|me +|with|w/|taking|myself and|just me and} my ${one}
      {my |the }{wife|husband|missus} {and|&} {i|me}
      {the two of us|us two|both of us|a couple|as a couple|2 of us|for two|zu zweit|just us 2|2pax|x2 adults|2 ppl|we're a couple}
      my {buddy|friend|sister|coworker|gf|roommate|pal} ${name} and {i|me}
      {me and|with} my {buddy|friend|sister|coworker|gf|roommate|pal} ${name}
      ${name} and {i|me} are going`,
    ),
    ...meaning(
      { adults: n },
      `{for |}${N} {adults|people|ppl|pax|persons|travellers|grown-ups|friends|colleagues}
      {${N} of us|the ${N} of us|we're ${N}|we are ${N}|there are ${N} of us|there'll be ${N} of us|us ${N}|{group|party} of ${N}|adults: ${n}|pax: ${n}|adults x${n}|headcount ${n}|${n}x adults}
      {me and|me +|me plus|with|myself and} {my |}${en(n - 1)} {friends|mates|colleagues|cousins|others|other people|buddies}
      ${en(n - 1)} {friends|mates|of my friends} {and|+} {me|i|myself}
      {${N} people|${N} of us} {including|incl} me
      {me|myself} {and|plus|+} ${en(n - 1)} {people|adults}
      ${en(n - 1)} {people|adults} {plus|and|+} me
      {was gonna be|originally|we were|it was} ${en(n + 2)} {people|of us|adults}{ but|,} {now it's|now|now we're|we're down to} ${N}{| people| of us| adults}
      ${en(n + 2)} {people|adults}, {sorry|no wait|actually|make that} ${N}{| people| adults}
      ${N} {people|adults}, not ${en(n + 2)}`,
    ),
    ...meaning(
      { adults: 3 },
      "{me and my parents|with my mum and dad|me, my wife and her sister|my parents and i|me, tom and priya|zu dritt}",
    ),
    ...meaning(
      { adults: 4 },
      "{two couples|2 couples|me, my wife and my parents|my husband and i plus his parents|my wife and i and another couple|2 men and 2 women|2 guys 2 girls}",
    ),
    ...meaning(
      { adults: 2, children: k },
      `{2|two} adults{ and|,| +|| &| with| plus} ${K} {kids|children|teens|toddlers}
      ${K} {kids|children}{ and|,| +|} {2|two} adults
      {2a${k}c|2A ${k}C|2a+${k}k|adults: 2, {kids|children}: ${k}|adults 2 {kids|children} ${k}}
      {me, my wife|my husband and i|me and my partner|wife and i} {and|with|plus|+} our ${K} ${kids}
      family of ${en(k + 2)}{ with|, including|,} ${K} kids
      ${en(k + 2)} {of us|people}{, including| incl| of which} ${K} {kids|children}
      {couple|a couple|2 parents|mum and dad} {with|and|+} ${K} kids`,
    ),
    ...meaning(
      { adults: 1, children: k },
      `{me and my|just me and my|single mum with|solo dad with|1 adult and} ${K} kids`,
    ),
    ...meaning(
      { adults: 2, children: 1 },
      `{me, my wife|my husband and i} {and|with|plus} our {baby|toddler|son (6)|5 year old|5yo|7-year-old daughter|little one|kid|18 month old}
      2 adults{ and|,| +} {a|one|1} {child|baby|infant|kid|toddler|9 year old}`,
    ),
    ...meaning({ adults: undefined }, `{${n}{-| or | to }${n + 1} {people|of us|adults}|with friends|with some mates}`),
  ];
};

export const chineseParty: Grammar = (draw) => {
  const [n, k] = [draw(3, 6), draw(1, 2)];
  const [N, K] = [zh(n), zh(k)];
  const one = "{老婆|老公|女朋友|男友|对象|闺蜜|我妈|我爸|室友|同事|媳妇|姐姐|老伴}";
  return [
    ...meaning(
      { adults: 1 },
      `{一个人|就我一个人|我自己|独自一人|1人|就我一个|自己一个人|单人|我一人|本人一人}
      ${one}{去不了|不去了|没空}，{就我一个人|我自己去}
      本来{和|跟}${one}{一起|}去，{现在|结果}{就我一个人|我自己去}`,
    ),
    ...meaning(
      { adults: 2 },
      `{我和|我跟|和|跟|带|陪|带上}${one}{|一起|两个人|俩}
      {我们俩|我俩|两个人|2人|俩人|两口子|夫妻俩|情侣两人|两位|二人|咱俩|小两口|母女俩}`,
    ),
    ...meaning(
      { adults: n },
      `{我们|一共|总共|一行|共|}${N}{个人|人|位|个大人|位成人|名成人}
      {我们${N}个|人数{：|}${n}|成人${n}{|人|位}|大人${N}个|${N}个{朋友|同学|女生}一起|宿舍${N}个人}
      {我和|我跟|和|带|我加}${zh(n - 1)}{个|位}{朋友|同事|同学|闺蜜}
      {加上我|算上我|连我|包括我}{一共|}${N}{个人|人|个}
      {本来|原来|原计划}${zh(n + 2)}个人，{现在|现在只有|改成|现在剩|变成}${N}{个人|人|个}
      ${zh(n + 2)}个人，{不对|说错了}，{是|}${N}个人`,
    ),
    ...meaning({ adults: 3 }, "{我和爸妈|带爸妈|陪父母|我们仨|我和我爸我妈|我、老公和婆婆|两男一女|一男两女}"),
    ...meaning(
      { adults: 4 },
      "{两对情侣|两对夫妻|我和老婆带爸妈|我们夫妻俩带公婆|两男两女|2大人2老人|我和老公还有他爸妈}",
    ),
    ...meaning(
      { adults: 2, children: k },
      `{两|2}大{| }${K}小
      {两个|2个|2位|2|俩}{大人|成人}{|，| |带|加|和|+}${K}{个|}{小孩|孩子|儿童|娃|小朋友}
      {大人|成人}{2|两}{个|人|位}{，| }{小孩|儿童|孩子}${K}{个|人|位}
      {我和老婆|我跟老公|夫妻俩|我们两口子}带{着|}${K}个{孩子|娃|小孩}
      一家${zh(k + 2)}口{，| }{带|有|其中|}${K}个{孩子|小孩}
      ${zh(k + 2)}个人{，| }{其中|含|包括|其中有}${K}个{孩子|小孩|儿童}`,
    ),
    ...meaning({ adults: 1, children: k }, `{我一个人带|我自己带|我带|一个大人带}${K}个{孩子|娃}`),
    ...meaning({ adults: undefined }, `{三四个人|${n}{-|到|或}${n + 1}{个|}人|和几个朋友|十来个人|十几个人}`),
  ];
};
