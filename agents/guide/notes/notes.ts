import { sightsOf } from "../../../src/render/describe.ts";
import type { NoData } from "../../../src/specialists/guide.ts";
import type { Notes } from "../../../src/specialists/notes.ts";
import { nameIn } from "../../../src/trip/language.ts";
import type { Place } from "../../../src/trip/place.ts";
import { customsWords } from "../../../src/wording/customs.ts";
import { guideWords } from "../../../src/wording/guide.ts";
import { itineraryWords } from "../../../src/wording/itinerary.ts";
import { creditedCustoms } from "../customs.ts";
import type { Findings } from "../specialist.ts";
import { mainSights } from "../town.ts";
import { daysHere, noData, type Visit } from "../visit.ts";
import { gatherNotes } from "./gather.ts";

const MOST = { general: 6, onPlaces: 5 };
const SIGHTS_WITHOUT_PLAN = 20;
const TRAITS = ["dress-code", "strenuous", "morning"] as const;

export async function notes(visit: Visit): Promise<Findings<Notes> | NoData> {
  const { team, city, call } = visit;
  const words = guideWords[call.language];
  const digest = await gatherNotes(team, city, call, "first");
  visit.credits.push(...(digest?.credits ?? []));
  if (digest?.silent.length) visit.caveats.add(words.silent(digest.silent.join(", ")));
  if (team.config.CARAVAN_OFFLINE) visit.caveats.add(words.notesOffline);

  const dayOf = (place: Place) =>
    daysHere(visit).find((day) => sightsOf([day]).some(({ id }) => id === place.id))?.number;
  const sights = (await mainSights(visit)).filter((place, at) =>
    visit.plan ? dayOf(place) : at < SIGHTS_WITHOUT_PLAN,
  );
  const at = (place: Place) => ({ place: nameIn(place, call.language), day: dayOf(place) });
  const written = [
    ...sights,
    ...(digest?.places ?? []).filter((place) => !sights.some(({ id }) => id === place.id)),
  ].flatMap((place) =>
    (digest?.notes ?? [])
      .filter(({ placeId }) => placeId === place.id)
      .slice(0, 1)
      .map((note) => ({ ...note, ...at(place) })),
  );
  // One example of each trait, so that the same advice is not given five times.
  const fromTraits = TRAITS.flatMap((trait) => {
    const place = sights.find(({ tags }) => tags.includes(trait));
    return place ? [{ kind: "tip" as const, text: words.trait[trait], source: place.source, ...at(place) }] : [];
  });

  const general = (digest?.notes ?? []).filter(({ placeId }) => !placeId).slice(0, MOST.general);
  const customs = general.length < MOST.general ? creditedCustoms(visit).filter(({ topic }) => topic !== "plugs") : [];
  const fromCustoms = customs.map(({ topic, text, source }) => ({
    kind: topic === "safety" ? ("warning" as const) : ("tip" as const),
    text: itineraryWords[call.language].labelled(customsWords[call.language].topic(topic), text),
    source,
  }));
  const all = [
    ...[...general, ...fromCustoms].slice(0, MOST.general),
    ...[...written, ...fromTraits].slice(0, MOST.onPlaces),
  ];
  return all.length > 0 ? { notes: all } : noData(words.noNotes(visit.where));
}
