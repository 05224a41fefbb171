import { z } from "zod";
import { shorten } from "../chat/lines.ts";
import type { Language } from "../trip/language.ts";
import { DAY_SECONDS } from "./http/call.ts";
import { type Attempt, firstAnswer, type Outside } from "./outside.ts";
import { tidyName, webAddress } from "./places/listing.ts";

export interface Hit {
  title: string;
  url: string;
  text: string;
}

const WAIT_MS = 8000;
const RESULTS = 10;
const LONGEST_TEXT = 2000;
const KEPT = { freshSeconds: 7 * DAY_SECONDS, staleSeconds: 21 * DAY_SECONDS };
const OUT_OF_CREDIT = { serper: { 400: "denied" }, tavily: { 432: "denied", 433: "denied" } } as const;

const SERPER = { name: "Serper", credit: { text: "Serper", url: "https://serper.dev" } };
const TAVILY = { name: "Tavily", credit: { text: "Tavily", url: "https://tavily.com" } };

const text = z.string().nullish();
const SerperReply = z.object({
  searchParameters: z.object({}),
  organic: z.array(z.object({ title: text, link: text, snippet: text })).default([]),
});
const TavilyReply = z.object({ results: z.array(z.object({ title: text, url: text, content: text })) });

function hitsOf(results: z.infer<typeof TavilyReply>["results"]): Hit[] | undefined {
  const hits = results.flatMap((result) => {
    const [title, url] = [tidyName(result.title ?? undefined), webAddress(result.url ?? undefined)];
    return title && url ? [{ title, url, text: shorten(result.content ?? "", LONGEST_TEXT) }] : [];
  });
  return hits.length > 0 ? hits : undefined;
}

/** Asks Serper, then Tavily, of those that have a key. With neither, there is no answer and no failure. */
export function searchWeb({ config, http }: Outside, query: string, language: Language, signal: AbortSignal) {
  const { SERPER_KEY, TAVILY_KEY, SEARCH_DAILY_CAP: dailyCap } = config;
  const attempts: Attempt<Hit[]>[] = [];
  if (SERPER_KEY) {
    const call = {
      ...KEPT,
      service: { name: SERPER.name, key: SERPER_KEY, dailyCap, failures: OUT_OF_CREDIT.serper },
      url: `${config.SERPER_URL}/search`,
      headers: { "x-api-key": SERPER_KEY },
      json: { q: query, hl: language === "zh" ? "zh-cn" : "en", num: RESULTS },
    };
    const read = (body: unknown) =>
      SerperReply.parse(body).organic.map(({ title, link, snippet }) => ({ title, url: link, content: snippet }));
    attempts.push({ provider: SERPER, ask: () => http.json(call, read).then(hitsOf) });
  }
  if (TAVILY_KEY) {
    const call = {
      ...KEPT,
      service: { name: TAVILY.name, key: TAVILY_KEY, dailyCap, failures: OUT_OF_CREDIT.tavily },
      url: `${config.TAVILY_URL}/search`,
      headers: { authorization: `Bearer ${TAVILY_KEY}` },
      json: { query, search_depth: "basic", max_results: RESULTS },
    };
    attempts.push({ provider: TAVILY, ask: async () => hitsOf((await http.json(call, TavilyReply.parse)).results) });
  }
  return firstAnswer(config.CARAVAN_OFFLINE ? [] : attempts, WAIT_MS, signal);
}
