import { WIKIVOYAGE } from "../credits.ts";
import type { GuidePage } from "../wikivoyage/pages.ts";
import { plainText, templatesIn, withoutComments } from "../wikivoyage/wikitext.ts";
import type { Writing } from "./writing.ts";

const ADVICE = /stay safe|stay healthy|respect|安全|尊重|医疗|醫療/i;
const PRACTICAL =
  /^(get around|see|do|buy|eat|cope)|交通|周游|周遊|观光|觀光|景点|景點|活动|活動|购物|購物|饮食|飲食|应对|應對/i;

/** The prose of a page's practical sections, and what its listings say of each sight. */
export function writingsIn({ wikitext, url }: GuidePage): Writing[] {
  const from = { source: WIKIVOYAGE.name, url };
  const parts = withoutComments(wikitext).split(/^==([^=\n]{1,200})==[ \t]*$/m);
  const prose = parts.flatMap((part, at) => {
    const heading = at % 2 === 0 ? parts[at - 1]?.trim() : undefined;
    if (!heading || !(ADVICE.test(heading) || PRACTICAL.test(heading))) return [];
    const text = plainText(part.replace(/^=.*$/gm, "")).replace(/^[*#:;]+ */gm, "");
    return [{ ...from, text, isAdvice: ADVICE.test(heading) }];
  });
  const listed = templatesIn(wikitext).flatMap(({ name, fields }) => {
    const [about, text] = [plainText(fields.get("name") ?? ""), plainText(fields.get("content") ?? "")];
    return (name === "see" || name === "do") && about && text ? [{ ...from, about, text, isListing: true }] : [];
  });
  return [...prose, ...listed];
}
