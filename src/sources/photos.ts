import { decode } from "html-entities";
import { z } from "zod";
import { shorten } from "../chat/lines.ts";
import type { Outside } from "./outside.ts";
import { tidyName, webAddress } from "./places/listing.ts";
import { askWiki } from "./wikivoyage/media-wiki.ts";

export const COMMONS = {
  name: "Wikimedia Commons",
  credit: { text: "Wikimedia Commons", url: "https://commons.wikimedia.org" },
};

/** One of the few widths that Wikimedia still renders. */
const WIDTH = "960";
const LONGEST_AUTHOR = 60;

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

const Field = z.object({ value: z.string() }).optional().catch(undefined);
const ImageInfo = z.object({
  thumburl: z.string().optional(),
  extmetadata: z.object({ Artist: Field, Credit: Field, LicenseShortName: Field }).optional().catch(undefined),
});
const Files = z.object({ query: z.object({ pages: z.array(z.object({ imageinfo: z.array(ImageInfo).optional() })) }) });

const fromHtml = (html = "") => tidyName(decode(html.slice(0, 5000).replace(/<[^<>]*>/g, "")));

export const commonsSearchUrl = (words: string): string =>
  `${COMMONS.credit.url}/w/index.php?${new URLSearchParams({ search: words, title: "Special:MediaSearch" })}`;

/** The picture that Wikidata has for a thing, if it can be credited. It rejects with a `SourceError`. */
export async function photoOf({ config, http }: Outside, wikidataId: string) {
  const asked = { action: "wbgetclaims", entity: wikidataId, property: "P18" };
  const claims = (await askWiki(http, config.WIKIDATA_URL, asked, Claims)).claims.P18 ?? [];
  const claim = claims.find(({ rank }) => rank === "preferred") ?? claims.find(({ rank }) => rank === "normal");
  const file = claim?.mainsnak.datavalue?.value;
  if (!file) return undefined;

  const title = `File:${file}`;
  const query = { action: "query", prop: "imageinfo", iiprop: "url|extmetadata", iiurlwidth: WIDTH, titles: title };
  const info = (await askWiki(http, config.COMMONS_URL, query, Files)).query.pages[0]?.imageinfo?.[0];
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
