import { z } from "zod";
import { Point } from "../../trip/geo.ts";
import { askWiki, inBatches, type Wiki } from "../wikivoyage/media-wiki.ts";
import { wikidataId } from "./listing.ts";

const TITLES_A_CALL = 50;

const Renamed = z.array(z.object({ from: z.string(), to: z.string(), tofragment: z.string().optional() })).default([]);
const Articles = z.object({
  query: z.object({
    normalized: Renamed,
    redirects: Renamed,
    pages: z.array(
      z.object({
        title: z.string(),
        coordinates: z.array(Point).optional(),
        pageprops: z.object({ wikibase_item: z.string().optional() }).optional(),
      }),
    ),
  }),
});

export interface Article {
  title: string;
  at: Point;
  wikidata?: string;
}

/** The English Wikipedia's articles of these titles that have a position, by the title asked for. */
export async function locatedArticles(wiki: Wiki, titles: string[]): Promise<Map<string, Article>> {
  const articles = new Map<string, Article>();
  for (const batch of inBatches(
    titles.filter((title) => !/[|#<>[\]{}]/.test(title)),
    TITLES_A_CALL,
  )) {
    const asked = {
      action: "query",
      prop: "coordinates|pageprops",
      ppprop: "wikibase_item",
      colimit: "max",
      redirects: "1",
      titles: batch.join("|"),
    };
    const { normalized, redirects, pages } = (await askWiki(wiki, wiki.config.WIKIPEDIA_URL, asked, Articles)).query;
    for (const title of batch) {
      const tidied = normalized.find(({ from }) => from === title)?.to ?? title;
      const redirect = redirects.find(({ from }) => from === tidied);
      const page = pages.find((each) => each.title === (redirect?.to ?? tidied));
      const [at] = page?.coordinates ?? [];
      // A section of another article has that article's position, not its own.
      if (page && at && !redirect?.tofragment)
        articles.set(title, { title: page.title, at, wikidata: wikidataId(page.pageprops?.wikibase_item) });
    }
  }
  return articles;
}
