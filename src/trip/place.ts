import { z } from "zod";
import { distanceKm, Point } from "./geo.ts";
import { Names, Translations } from "./language.ts";
import { Money } from "./money.ts";

/** How far a fact can be trusted. One that is unknown is simply absent. */
export const Standing = z.enum(["live", "guide", "estimated"]);
export type Standing = z.infer<typeof Standing>;

export const PlaceKind = z.enum(["sight", "food", "stay", "station", "venue"]);
export type PlaceKind = z.infer<typeof PlaceKind>;

/** Something that a traveller or a guide wrote. */
export const Note = z.object({
  kind: z.enum(["tip", "warning"]),
  text: z.string(),
  source: z.string(),
  url: z.string().optional(),
});
export type Note = z.infer<typeof Note>;

export const Place = Point.extend({
  id: z.string(),
  kind: PlaceKind,
  name: z.string(),
  names: Names.optional(),
  aliases: z.array(z.string()).optional(),
  /** Interests, diets and the traits that docs/atlas.md lists, such as `outdoor` and `stairs`. */
  tags: z.array(z.string()),
  /** OpenStreetMap syntax. */
  hours: z.string().optional(),
  /** For a person, or for a room a night. */
  price: Money.optional(),
  childPrice: Money.optional(),
  /** Where the price is for a boat or a carriage: how many it holds. */
  priceFor: z.int().min(2).optional(),
  /** The price comes from the country's price level, not from this place. */
  priceEstimated: z.boolean().optional(),
  minutes: z.number().positive().optional(),
  rank: z.number().min(0).max(1).optional(),
  /** The months in which it is worth seeing, from 1, where that is not all year. */
  months: z.array(z.int().min(1).max(12)).optional(),
  /** When a visit is best begun, in the syntax of `hours`. */
  best: z.string().optional(),
  /** Where a walk or a ride ends, if that is not where it begins. */
  exit: Point.optional(),
  /** For an area to stay in: long-established hotels there. */
  hotels: z.array(z.string()).optional(),
  beds: z.int().optional(),
  capacity: z.int().optional(),
  why: Translations.optional(),
  /** What a guide would warn of or advise. */
  tip: Translations.optional(),
  /** Present where a reservation is needed: how early to make it, or 0 where that is not known. */
  bookDaysAhead: z.int().optional(),
  notes: z.array(Note).optional(),
  url: z.string().optional(),
  wikidata: z.string().optional(),
  /** The nearest metro or railway station, for a city whose lines are not known. */
  station: z.object({ name: z.string(), names: Names.optional() }).optional(),
  /** The id of the city's day trip that reaches this place. */
  dayTrip: z.string().optional(),
  source: z.string(),
  /** Of its hours and price. The starter atlas's are `estimated`. */
  standing: Standing,
});
export type Place = z.infer<typeof Place>;

/** Tags of what is hard on bad knees, or with a pushchair or a wheelchair. */
export const CLIMBS = ["stairs", "steep", "strenuous"];

/** A lift or a cable car spares bad knees the worst of a climb, though it may not take a wheelchair. */
export const isClimb = ({ tags }: Place): boolean => !tags.includes("lift") && CLIMBS.some((tag) => tags.includes(tag));

/** Where the party stands once it is done with a place. */
export const exitOf = (place: Place): Place => (place.exit ? { ...place, ...place.exit } : place);

/** Two cities may each list one place, under ids of their own. */
export function isSamePlace(a: Place, b: Place): boolean {
  if (a.id === b.id) return true;
  const isNamesake = a.name === b.name || (a.names?.zh !== undefined && a.names.zh === b.names?.zh);
  return isNamesake && a.kind === b.kind && distanceKm(a, b) < 2;
}

/** What is allowed for a place that someone saved or linked to, and of which nothing more is known. */
export const OWN_SIGHT_MINUTES = 60;

/** A place of the traveller's own, which no list has. */
export const ownSight = (name: string, at: Point): Place => ({
  ...at,
  id: `own-sight-${name}`,
  kind: "sight",
  name,
  tags: [],
  source: "traveller",
  standing: "guide",
});
