import { bookingFromText } from "../../../src/sources/free-text/booking.ts";
import { namesOf } from "../../../src/sources/names.ts";
import { createSpotter, type Remark, remarksIn, visitMinutesIn } from "../../../src/sources/notes/remarks.ts";
import type { Writing } from "../../../src/sources/notes/writing.ts";
import type { Call } from "../../../src/specialists/contract.ts";
import type { City } from "../../../src/trip/city.ts";
import { distanceKm } from "../../../src/trip/geo.ts";
import type { Place } from "../../../src/trip/place.ts";
import { findPlace } from "../../../src/world/find-place.ts";
import { hasHan } from "../../../src/world/fold.ts";
import type { GuideTeam } from "../visit.ts";
import type { Digest } from "./digest.ts";
import { type Picked, pickByModel } from "./pick.ts";

const MOST_NOTES = { general: 20, onPlaces: 80 };
const MOST_LOCATED = 5;
/** A place that one traveller recommends is worth a look, but not before the famous ones. */
const FOUND_RANK = 0.55;
const SAME_PLACE_KM = 0.08;

/** Sources take turns, so that a long guide does not crowd out the rest. */
function inTurns(remarks: Remark[]): Remark[] {
  const weight = ({ isAdvice, kind, about }: Remark) => 2 * Number(Boolean(kind)) + Number(isAdvice === true && !about);
  const counts = new Map<string, number>();
  return remarks
    .toSorted((a, b) => weight(b) - weight(a))
    .map((remark) => {
      const turn = counts.get(remark.source) ?? 0;
      counts.set(remark.source, turn + 1);
      return { remark, turn };
    })
    .sort((a, b) => a.turn - b.turn)
    .map(({ remark }) => remark);
}

/** Visit lengths and notice are read by rule from the writer's own words, never from a model's. */
export async function distil(
  team: GuideTeam,
  city: City,
  writings: Writing[],
  call: Call,
): Promise<Pick<Digest, "notes" | "facts" | "places">> {
  const remarks = inTurns([...new Map(writings.flatMap(remarksIn).map((remark) => [remark.text, remark])).values()]);
  if (remarks.length === 0) return { notes: [], facts: [], places: [] };
  const known = (await team.sources.places(city, call.signal)).value.filter(
    ({ kind }) => kind === "sight" || kind === "food",
  );
  const byModel = await pickByModel(team, city, remarks, call);
  // Without a model to translate, Chinese is of no use to someone who asked in English.
  const byRule = remarks.flatMap((remark): Picked[] =>
    remark.kind &&
    (call.language === "zh" || !hasHan(remark.text)) &&
    !byModel.some((picked) => picked.remark === remark)
      ? [{ remark, kind: remark.kind, text: remark.text, about: remark.about }]
      : [],
  );
  const picks = [...byModel, ...byRule];

  // A guide's own listings are among the known places already, or were left out for a reason.
  const recommended = [
    ...byModel.flatMap(({ about, kind, remark }) => (about && kind === "tip" && !remark.isListing ? [about] : [])),
    ...remarks.flatMap(({ about, isListing }) => (about && !isListing ? [about] : [])),
  ].filter((name) => !picks.some(({ about, kind }) => about === name && kind === "warning"));
  const unknown = [...new Set(recommended)].filter((name) => !findPlace(name, known)).slice(0, MOST_LOCATED);
  const located = await Promise.all(unknown.map((name) => team.sources.locate(name, city, call.signal)));
  const places = located
    .flatMap((place) => (place?.kind === "sight" || place?.kind === "food" ? [{ ...place, rank: FOUND_RANK }] : []))
    .filter(
      (place, at, all) => ![...known, ...all.slice(0, at)].some((other) => distanceKm(other, place) < SAME_PLACE_KM),
    );

  const all = [...known, ...places];
  const [byName, spot] = [new Map<string, Place | undefined>(), createSpotter(all, namesOf(city))];
  function placeIdOf(text: string, about: string | undefined): string | undefined {
    if (about && !byName.has(about)) byName.set(about, findPlace(about, all));
    return (about ? byName.get(about) : spot(text))?.id;
  }

  const facts = new Map<string, Digest["facts"][number]>();
  for (const { text, about } of remarks) {
    const [minutes, bookDaysAhead] = [visitMinutesIn(text), bookingFromText(text)];
    const placeId = (minutes ?? bookDaysAhead) === undefined ? undefined : placeIdOf(text, about);
    const before = placeId ? facts.get(placeId) : undefined;
    if (placeId) {
      facts.set(placeId, {
        placeId,
        minutes: before?.minutes ?? minutes,
        bookDaysAhead: before?.bookDaysAhead || (bookDaysAhead ?? before?.bookDaysAhead),
      });
    }
  }

  const notes = picks.flatMap(({ remark, kind, text, about }) => {
    const placeId = placeIdOf(remark.text, about);
    // Advice on a place that nobody can find would read as advice on the whole city.
    const isAdrift = about && !placeId && !text.includes(about);
    return isAdrift ? [] : [{ kind, text, source: remark.source, url: remark.url, placeId }];
  });
  const general = notes.filter(({ placeId }) => !placeId).slice(0, MOST_NOTES.general);
  const onPlaces = notes.filter(({ placeId }) => placeId).slice(0, MOST_NOTES.onPlaces);
  return { notes: [...general, ...onPlaces], facts: [...facts.values()], places };
}
