import { sightCapsOf } from "../amounts.ts";
import { isAboutAny } from "../foods.ts";
import { CLIMBS, isClimb, type Place } from "../place.ts";
import type { Wish } from "../request.ts";
import { type Entry, type Evidence, type Fault, localTime } from "./check.ts";

const meets = (place: Place, wish: Wish): boolean =>
  place.kind === wish.kind && ("name" in wish ? place.name === wish.name : place.tags.includes(wish.tag));

export function* wishes({ brief: { request, members }, entries, open }: Evidence): Iterable<Fault> {
  const isMet = (wish: Wish, among = entries) =>
    among.some(({ item, place }) => place && item.type !== "free" && meets(place, wish));
  for (const wish of request.include ?? []) {
    if (!isMet(wish)) yield { kind: "wish", detail: `lacks ${JSON.stringify(wish)}` };
  }
  for (const wish of [...(request.exclude ?? []), ...(members ?? []).flatMap((member) => member.vetoes)]) {
    if (isMet(wish, open)) yield { kind: "wish", detail: `has ${JSON.stringify(wish)}` };
  }
  const beds = request.stay?.beds;
  if (
    beds &&
    entries.some(({ item, place }) => item.type === "stay" && !item.pinned && (place?.beds ?? beds) !== beds)
  ) {
    yield { kind: "wish", detail: "wrong beds" };
  }
}

/** Only what has been seen already, or was asked for by name, may take a kind past its cap. */
export function* amounts({ brief: { request }, entries, open }: Evidence): Iterable<Fault> {
  for (const { kind, most, counts } of sightCapsOf(request)) {
    const visits = entries.filter(({ item, place }) => item.type === "visit" && place && counts(place));
    const isOurs = (entry: Entry) =>
      open.includes(entry) &&
      !entry.item.pinned &&
      !request.include?.some((wish) => entry.place && meets(entry.place, wish));
    if (visits.length > most && visits.some(isOurs)) yield { kind: "wish", detail: `has ${visits.length} ${kind}` };
  }
}

/** A place that the travellers asked for by name is their own choice. */
export function* needs({ brief: { request, limits }, entries }: Evidence): Iterable<Fault> {
  const parties = [request, ...(limits ?? [])];
  const avoided = parties.flatMap((party) => party.avoidFoods ?? []);
  const diets = parties.flatMap((party) => party.diet ?? []);
  for (const { item, place } of entries) {
    if (!place || item.pinned || request.include?.some((wish) => "name" in wish && meets(place, wish))) continue;
    const suits = (diet: string) =>
      place.tags.includes(diet) || (diet === "vegetarian" && place.tags.includes("vegan"));
    if (item.type === "meal" && place.kind === "food" && !diets.every(suits)) {
      yield { kind: "diet", detail: place.name };
    }
    if (item.type !== "free" && isAboutAny(place, avoided)) yield { kind: "diet", detail: place.name };
    const barsWheelchair =
      parties.some((party) => party.wheelchair) && [...CLIMBS, "standing"].some((tag) => place.tags.includes(tag));
    if (item.type !== "free" && (barsWheelchair || (parties.some((party) => party.fewStairs) && isClimb(place)))) {
      yield { kind: "access", detail: place.name };
    }
    if (item.type === "visit" && request.seenBefore?.includes(place.name)) {
      yield { kind: "wish", detail: `${place.name} was seen before` };
    }
  }
}

export function* dayRules({ brief: { request }, entries }: Evidence): Iterable<Fault> {
  for (const { item, day, dayNumber, place, leaves } of entries) {
    if ((item.type !== "visit" && item.type !== "meal") || item.pinned) continue;
    if (item.type === "meal" && (item.meal === "breakfast" || item.onTheWay)) continue;
    const rules = request.dayRules?.filter((rule) => (rule.day ?? dayNumber) === dayNumber) ?? [];
    // A rule for one day overrides a rule for all.
    const ordered = rules.toSorted((a, b) => (a.day ?? 0) - (b.day ?? 0));
    const startAt = ordered.findLast((rule) => rule.startAt)?.startAt ?? "00:00";
    const endBy = ordered.findLast((rule) => rule.endBy)?.endBy ?? "24:00";
    if (localTime(item.start) < startAt || (item.type === "visit" && localTime(leaves) > endBy)) {
      yield { kind: "wish", detail: `${item.start} is outside the hours of day ${dayNumber}` };
    }
    if (item.type !== "visit") continue;
    const indoors = ordered.findLast((rule) => rule.indoors)?.indoors;
    if (
      indoors &&
      place?.tags.includes("outdoor") &&
      localTime(item.start) < indoors.to &&
      localTime(leaves) > indoors.from
    ) {
      yield { kind: "wish", detail: `${place.name} is out of doors at ${item.start}` };
    }
    const mostSights = ordered.findLast((rule) => rule.mostSights !== undefined)?.mostSights;
    if (
      mostSights !== undefined &&
      day.items.filter(({ type, pinned }) => type === "visit" && !pinned).length > mostSights
    ) {
      yield { kind: "wish", detail: `day ${dayNumber} has too many sights` };
    }
  }
}
