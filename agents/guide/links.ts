import { shorten } from "../../src/chat/lines.ts";
import { tidyName, webAddress } from "../../src/sources/places/listing.ts";
import { searchWeb } from "../../src/sources/search.ts";
import type { Links } from "../../src/specialists/links.ts";
import { nameIn } from "../../src/trip/language.ts";
import { formatMonth } from "../../src/wording/format.ts";
import { guideWords } from "../../src/wording/guide.ts";
import { wishWords } from "../../src/wording/wishes.ts";
import type { Findings } from "./specialist.ts";
import { mainSights } from "./town.ts";
import type { Visit } from "./visit.ts";

const MOST_LINKS = 5;
const ABOUT_LENGTH = 100;

async function ownLinks(visit: Visit): Promise<Links["links"]> {
  const { language } = visit.call;
  const words = guideWords[language];
  // The search leads straight to a page of that name, and shows the near misses if there is none.
  const search = new URLSearchParams({ search: visit.where });
  const guide = {
    title: words.cityGuide(visit.where),
    url: `https://${language}.wikivoyage.org/w/index.php?${search}`,
  };
  const sites = (await mainSights(visit)).flatMap((place) => {
    const url = webAddress(place.url);
    return url ? [{ title: nameIn(place, language), url, about: words.ownSite }] : [];
  });
  return [guide, ...sites];
}

export async function links(visit: Visit): Promise<Findings<Links>> {
  const { team, call, request } = visit;
  const words = guideWords[call.language];
  const theme = request.children ? "kids" : request.interests?.[0];
  const month = visit.isDated ? formatMonth(Number(request.startDate.slice(5, 7)), call.language) : undefined;
  const query = [words.searchGuide(visit.where), theme && wishWords[call.language].tag(theme), month].filter(Boolean);
  const { answer, failed } = await searchWeb(team, query.join(" "), call.language, call.signal);
  if (answer) visit.credits.push(answer.provider.credit);
  else if (failed.length > 0) visit.caveats.add(words.silent(failed.join(", ")));

  const found = (answer?.value ?? []).map(({ title, url, text }) => ({
    title,
    url,
    about: tidyName(shorten(text, ABOUT_LENGTH)),
  }));
  const oneASite = (all: Links["links"]) =>
    all.filter((link, at) => all.findIndex(({ url }) => new URL(url).host === new URL(link.url).host) === at);
  const all = oneASite(found).length >= MOST_LINKS ? found : [...found, ...(await ownLinks(visit))];
  return { links: oneASite(all).slice(0, MOST_LINKS) };
}
