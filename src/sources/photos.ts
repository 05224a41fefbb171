import { decode } from "html-entities";
import { z } from "zod";
import { shorten } from "../chat/lines.ts";
import { DAY_SECONDS } from "./http/call.ts";
import { tidyName, webAddress } from "./places/listing.ts";
import type { Cache } from "./shared-state.ts";
import { askWiki, type Wiki } from "./wikivoyage/media-wiki.ts";

export const COMMONS = {
  name: "Wikimedia Commons",
  credit: { text: "Wikimedia Commons", url: "https://commons.wikimedia.org" },
};

/** One of the few widths that Wikimedia still renders. */
const WIDTH = "960";
const LONGEST_AUTHOR = 60;
const KEEP_SECONDS = 30 * DAY_SECONDS;

const Claims = z.object({
  claims: z.union([
    z.object({
      P18: z
        .array(
          z.object({ rank: z.string(), mainsnak: z.object({ datavalue: z.object({ value: z.string() }).optional() }) }),
        )
        .optional(),
    }),
    // How PHP writes an empty object.
    z.tuple([]).transform(() => ({ P18: undefined })),
  ]),
});

const Entities = z.object({ entities: z.record(z.string(), Claims.partial()) });

const Field = z.object({ value: z.string() }).optional().catch(undefined);
const ImageInfo = z.object({
  thumburl: z.string().optional(),
  extmetadata: z.object({ Artist: Field, Credit: Field, LicenseShortName: Field }).optional().catch(undefined),
});
const Files = z.object({
  query: z.object({ pages: z.array(z.object({ title: z.string(), imageinfo: z.array(ImageInfo).optional() })) }),
});

const fromHtml = (html = "") => tidyName(decode(html.slice(0, 5000).replace(/<[^<>]*>/g, "")));

export const commonsSearchUrl = (words: string): string =>
  `${COMMONS.credit.url}/w/index.php?${new URLSearchParams({ search: words, title: "Special:MediaSearch" })}`;

function photoFrom(title: string, info: z.infer<typeof ImageInfo> | undefined) {
  const url = webAddress(info?.thumburl);
  const author = fromHtml(info?.extmetadata?.Artist?.value) ?? fromHtml(info?.extmetadata?.Credit?.value);
  const licence = fromHtml(info?.extmetadata?.LicenseShortName?.value);
  if (!url || !licence) return undefined;
  return {
    url,
    credit: author ? `${shorten(author, LONGEST_AUTHOR)}, ${licence}` : licence,
    page: `${COMMONS.credit.url}/wiki/${encodeURIComponent(title.replaceAll(" ", "_"))}`,
  };
}

type Photo = ReturnType<typeof photoFrom>;

async function fetchPhotos(wiki: Wiki, ids: string[]): Promise<Photo[]> {
  const { WIKIDATA_URL, COMMONS_URL } = wiki.config;
  const asked = { action: "wbgetentities", ids: ids.join("|"), props: "claims" };
  const { entities } = await askWiki(wiki, WIKIDATA_URL, asked, Entities);
  const titles = ids.map((id) => {
    const claims = entities[id]?.claims?.P18 ?? [];
    const claim = claims.find(({ rank }) => rank === "preferred") ?? claims.find(({ rank }) => rank === "normal");
    const file = claim?.mainsnak.datavalue?.value;
    return file && `File:${file.replaceAll("_", " ")}`;
  });
  if (!titles.some(Boolean)) return ids.map(() => undefined);
  const query = { action: "query", prop: "imageinfo", iiprop: "url|extmetadata", iiurlwidth: WIDTH };
  const files = await askWiki(wiki, COMMONS_URL, { ...query, titles: titles.filter(Boolean).join("|") }, Files);
  const infoOn = (title: string) => files.query.pages.find((page) => page.title === title)?.imageinfo?.[0];
  return titles.map((title) => (title ? photoFrom(title, infoOn(title)) : undefined));
}

/**
 * The pictures that Wikidata has for some things, where they can be credited, by id. Wikimedia's allowance is small, so
 * all come in two requests, and each is kept by itself. It rejects with a `SourceError`.
 */
export async function photosOf(wiki: Wiki & { cache: Cache }, wikidataIds: string[]): Promise<Map<string, Photo>> {
  const keyOf = (id: string) => `photo:1:${id}`;
  const photos = new Map<string, Photo>();
  for (const id of wikidataIds) {
    const kept = await wiki.cache.get(keyOf(id));
    if (kept) photos.set(id, JSON.parse(kept).photo);
  }
  const unknown = [...new Set(wikidataIds)].filter((id) => !photos.has(id));
  const fetched = unknown.length > 0 ? await fetchPhotos(wiki, unknown) : [];
  for (const [at, id] of unknown.entries()) {
    photos.set(id, fetched[at]);
    await wiki.cache.set(keyOf(id), JSON.stringify({ photo: fetched[at] }), KEEP_SECONDS);
  }
  return photos;
}
