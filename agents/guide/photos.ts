import { LATE, within } from "../../src/sources/deadline.ts";
import { COMMONS, commonsSearchUrl, photosOf } from "../../src/sources/photos.ts";
import type { Photos } from "../../src/specialists/photos.ts";
import { nameIn } from "../../src/trip/language.ts";
import { guideWords } from "../../src/wording/guide.ts";
import type { Findings } from "./specialist.ts";
import { mainSights } from "./town.ts";
import type { Visit } from "./visit.ts";

const MOST_PHOTOS = 6;
const MOST_VIEWPOINTS = 3;
const WAIT_MS = 8000;

export async function photos(visit: Visit): Promise<Findings<Photos>> {
  const { team, call, city } = visit;
  const words = guideWords[call.language];
  const sights = await mainSights(visit);
  const shown = sights.slice(0, MOST_PHOTOS);

  const ids = team.config.CARAVAN_OFFLINE ? [] : shown.flatMap(({ wikidata }) => wikidata ?? []);
  const byId = await within(photosOf(team, ids), WAIT_MS, call.signal).catch((): typeof LATE => LATE);
  if (byId === LATE) visit.caveats.add(words.silent(COMMONS.name));
  const found = shown.flatMap((place) => {
    const photo = byId !== LATE && byId.get(place.wikidata ?? "");
    return photo ? [{ ...photo, placeId: place.id, name: nameIn(place, call.language) }] : [];
  });
  if (found.length > 0) visit.credits.push(COMMONS.credit);
  const searches = shown
    .filter(({ id }) => !found.some(({ placeId }) => placeId === id))
    .map((place) => ({ name: nameIn(place, call.language), url: commonsSearchUrl(`${place.name} ${city.name}`) }));
  return {
    photos: found,
    searches: shown.length > 0 ? searches : [{ name: visit.where, url: commonsSearchUrl(city.name) }],
    viewpoints: sights
      .filter(({ tags }) => tags.includes("viewpoint"))
      .slice(0, MOST_VIEWPOINTS)
      .map((place) => nameIn(place, call.language)),
  };
}
