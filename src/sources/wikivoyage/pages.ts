import { z } from "zod";
import type { City } from "../../trip/city.ts";
import { distanceKm } from "../../trip/geo.ts";
import { type Language, nameIn } from "../../trip/language.ts";
import { nameKey } from "../../world/fold.ts";
import { askWiki, inBatches, type Wiki } from "./media-wiki.ts";
import { templatesIn, withoutComments } from "./wikitext.ts";

export interface GuidePage {
  title: string;
  /** Where a reader finds it, for the credit. */
  url: string;
  wikitext: string;
}

const SAME_CITY_KM = 40;
const UNNAMED_CITY_METRES = 2500;
const MOST_DISTRICTS = 60;
const TITLES_A_CALL = 30;

const Pages = z.object({
  continue: z.record(z.string(), z.string()).optional(),
  query: z.object({
    pages: z
      .array(
        z.object({
          title: z.string(),
          revisions: z.array(z.object({ slots: z.object({ main: z.object({ content: z.string() }) }) })).optional(),
        }),
      )
      .default([]),
  }),
});
const Nearby = z.object({ query: z.object({ geosearch: z.array(z.object({ title: z.string(), dist: z.number() })) }) });

const siteOf = ({ config }: Wiki, language: Language) =>
  language === "zh" ? config.WIKIVOYAGE_ZH_URL : config.WIKIVOYAGE_EN_URL;

async function pagesTitled(wiki: Wiki, language: Language, titles: string[]): Promise<GuidePage[]> {
  const query = {
    action: "query",
    prop: "revisions",
    rvprop: "content",
    rvslots: "main",
    redirects: "1",
    converttitles: "1",
  };
  const batches = inBatches(titles, TITLES_A_CALL).map(async (batch) => {
    const pages: GuidePage[] = [];
    let more: Record<string, string> | undefined = {};
    for (let round = 0; more && round < batch.length; round++) {
      const reply: z.infer<typeof Pages> = await askWiki(
        wiki,
        siteOf(wiki, language),
        { ...query, titles: batch.join("|"), ...more },
        Pages,
      );
      for (const { title, revisions } of reply.query.pages) {
        const url = `https://${language}.wikivoyage.org/wiki/${encodeURI(title.replaceAll(" ", "_"))}`;
        if (revisions?.[0]) pages.push({ title, url, wikitext: revisions[0].slots.main.content });
      }
      more = reply.continue;
    }
    return pages;
  });
  return (await Promise.all(batches)).flat();
}

/** Not the island or the province of the same name, nor a namesake abroad. */
function isAbout(city: City, { wikitext }: GuidePage): boolean {
  const templates = templatesIn(wikitext);
  if (templates.some(({ name }) => /^(outline|usable|guide|star)region$|^disamb/.test(name))) return false;
  const geo = templates.find(({ name }) => name === "geo")?.fields;
  // A page with no position passes, since each of its listings is checked for distance.
  return !(distanceKm(city, { lat: Number(geo?.get("1")), lon: Number(geo?.get("2")) }) > SAME_CITY_KM);
}

/** The city's own page. It rejects with a `SourceError` if Wikivoyage cannot be had. */
async function cityGuide(wiki: Wiki, city: City, language: Language): Promise<GuidePage | undefined> {
  const name = nameIn(city, language).replace(/[,|].*/, "");
  const titles = language === "en" ? [name, `${name} (city)`] : city.names.zh ? [name] : [];
  const named = await pagesTitled(wiki, language, titles);
  const page = named.filter((page) => isAbout(city, page)).sort((a, b) => b.wikitext.length - a.wikitext.length)[0];
  if (page) return page;

  const search = {
    action: "query",
    list: "geosearch",
    gscoord: `${city.lat}|${city.lon}`,
    gsradius: "10000",
    gslimit: "50",
  };
  const nearby = (await askWiki(wiki, siteOf(wiki, language), search, Nearby)).query.geosearch;
  const hit =
    nearby.find(({ title }) => nameKey(title).includes(nameKey(name)) && !named.some((page) => page.title === title)) ??
    nearby.find(({ dist }) => dist < UNNAMED_CITY_METRES);
  const found = hit ? await pagesTitled(wiki, language, [hit.title.replace(/\/.*/, "")]) : [];
  return found.find((page) => isAbout(city, page));
}

const linksIn = (wikitext: string): string[] =>
  [...wikitext.matchAll(/\[\[([^[\]|#:]{1,200})[\]|#]/g)].map(([, title = ""]) => title.replaceAll("_", " ").trim());

/** Subpages, and whatever the page's own list of districts names: New York's lead to Manhattan. */
function districtsOf({ title, wikitext }: GuidePage): string[] {
  const listed = templatesIn(wikitext)
    .filter(({ name }) => name === "regionlist")
    .flatMap(({ fields }) =>
      [...fields].flatMap(([key, value]) => (/\d(name|items)$/.test(key) ? linksIn(value) : [])),
    );
  const subpages = linksIn(withoutComments(wikitext)).filter(
    (link) => link.startsWith(`${title}/`) || link.startsWith("/"),
  );
  return [...listed, ...subpages].map((link) => (link.startsWith("/") ? title + link.replace(/\/$/, "") : link));
}

/** The city's page, then those of its districts and of theirs. */
export async function cityAndDistrictGuides(wiki: Wiki, city: City, language: Language): Promise<GuidePage[]> {
  const main = await cityGuide(wiki, city, language);
  const pages = new Map(main ? [[main.title, main]] : []);
  const asked = new Set(pages.keys());
  let latest = [...pages.values()];
  for (let depth = 0; depth < 2; depth++) {
    const titles = [...new Set(latest.flatMap(districtsOf))]
      .filter((title) => !asked.has(title))
      .slice(0, MOST_DISTRICTS + 1 - asked.size);
    for (const title of titles) asked.add(title);
    latest = await pagesTitled(wiki, language, titles);
    for (const page of latest) pages.set(page.title, page);
  }
  return [...pages.values()];
}
