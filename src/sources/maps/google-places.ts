import { z } from "zod";
import { money } from "../../trip/money.ts";
import type { PlaceKind } from "../../trip/place.ts";
import { hasHan } from "../../world/fold.ts";
import { withoutBlanks } from "../blanks.ts";
import { GOOGLE } from "../credits.ts";
import { type Week, weekText } from "../free-text/week.ts";
import { categoryOfName, OTHER_SIGHT } from "../places/categories.ts";
import { type Listing, tidyName, webAddress } from "../places/listing.ts";
import { renownFromReviews } from "./engine.ts";

/** Zeros are left out of replies. Day 0 is Sunday. */
const Moment = z.object({ day: z.number().default(0), hour: z.number().default(0), minute: z.number().default(0) });
const Amount = z.object({ currencyCode: z.string().regex(/^[A-Z]{3}$/), units: z.coerce.number().default(0) });

const GooglePlace = z.object({
  id: z.string(),
  displayName: z.object({ text: z.string() }).optional(),
  location: z.object({ latitude: z.number().default(0), longitude: z.number().default(0) }),
  types: z.array(z.string()).default([]),
  userRatingCount: z.number().optional(),
  rating: z.number().optional(),
  priceLevel: z.string().optional(),
  priceRange: z.object({ startPrice: Amount, endPrice: Amount.optional() }).optional().catch(undefined),
  businessStatus: z.string().optional(),
  websiteUri: z.string().optional(),
  regularOpeningHours: z
    .object({ periods: z.array(z.object({ open: Moment, close: Moment.optional() })).default([]) })
    .optional(),
});
type GooglePlace = z.infer<typeof GooglePlace>;

export const PLACE_FIELDS = Object.keys(GooglePlace.shape)
  .map((field) => `places.${field}`)
  .join(",");
/** No match is an empty object, so anything else without `places` is not a reply to this call. */
export const GooglePlaces = z.union([
  z.object({ places: z.array(GooglePlace) }),
  z.strictObject({}).transform(() => ({ places: [] })),
]);

const LEVELS: Record<string, string> = {
  PRICE_LEVEL_INEXPENSIVE: "budget",
  PRICE_LEVEL_MODERATE: "mid",
  PRICE_LEVEL_VERY_EXPENSIVE: "luxury",
};
const WEEK_MINUTES = 7 * 1440;

function hoursOf({ regularOpeningHours }: GooglePlace): string | undefined {
  const week: Week = Array.from({ length: 7 }, () => []);
  const sinceMonday = ({ day, hour, minute }: z.infer<typeof Moment>) => ((day + 6) % 7) * 1440 + hour * 60 + minute;
  for (const { open, close } of regularOpeningHours?.periods ?? []) {
    if (!close) return "24/7";
    const opens = sinceMonday(open);
    const closes = opens + ((sinceMonday(close) - opens + WEEK_MINUTES) % WEEK_MINUTES);
    for (let day = Math.floor(opens / 1440); day * 1440 < closes; day++) {
      week[day % 7]?.push([Math.max(0, opens - day * 1440), Math.min(1440, closes - day * 1440)]);
    }
  }
  return weekText(week) || undefined;
}

function kindOf(types: string[]): PlaceKind {
  if (types.includes("tourist_attraction")) return "sight";
  if (types.includes("lodging")) return "stay";
  return types.includes("restaurant") ? "food" : "sight";
}

export function listingFromGoogle(found: GooglePlace, asked?: PlaceKind): Listing | undefined {
  const name = tidyName(found.displayName?.text);
  if (!name || found.businessStatus?.startsWith("CLOSED")) return undefined;
  const kind = asked ?? kindOf(found.types);
  const category = categoryOfName(name) ?? categoryOfName(found.types.join(" ").replaceAll("_", " ")) ?? OTHER_SIGHT;
  const cuisines = found.types.flatMap((type) => /^(.+)_restaurant$/.exec(type)?.[1]?.replaceAll("_", "-") ?? []);
  const { startPrice, endPrice = startPrice } = found.priceRange ?? {};
  const place = withoutBlanks({
    id: `google-${found.id}`,
    kind,
    name,
    names: hasHan(name) ? { zh: name } : undefined,
    tags:
      kind === "sight" ? category.tags : [LEVELS[found.priceLevel ?? ""] ?? [], kind === "food" ? cuisines : []].flat(),
    minutes: kind === "sight" ? category.minutes : undefined,
    hours: kind === "stay" ? undefined : hoursOf(found),
    price:
      kind === "food" && startPrice && endPrice
        ? money((startPrice.units + endPrice.units) / 2, startPrice.currencyCode)
        : undefined,
    url: webAddress(found.websiteUri),
    source: GOOGLE.name,
    standing: "live" as const,
  });
  return {
    place,
    at: { lat: found.location.latitude, lon: found.location.longitude },
    worth: kind === "sight" ? Math.max(0.5, category.worth) : (found.rating ?? 3) / 6,
    renown: renownFromReviews(found.userRatingCount),
  };
}
