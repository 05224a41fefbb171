import type { Point } from "../../trip/geo.ts";
import type { Place } from "../../trip/place.ts";

/** What one provider says of one place, before merging and ranking. */
export interface Listing {
  place: Omit<Place, "lat" | "lon">;
  /** A guide's listing may have none, and then counts only if another provider locates it. */
  at?: Point;
  /** 0 to 1: how rewarding its kind of place usually is. */
  worth: number;
  /** 0 to 1: how widely known it seems from this provider alone. */
  renown: number;
  inGuide?: boolean;
  /** A model's word on how good it is and how long it takes. */
  opinion?: { rank: number; minutes: number };
}

const LONGEST_NAME = 120;

export const tidyName = (name: string | undefined): string | undefined =>
  name
    ?.replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .slice(0, LONGEST_NAME)
    .replace(/\p{Cs}/u, "") || undefined;

/** Anyone can edit these sources, so only a web address gets through. */
export const webAddress = (text: string | undefined): string | undefined =>
  text && /^https?:\/\/[^\s<>"]{1,500}$/i.test(text) && URL.canParse(text) ? text : undefined;

export const wikidataId = (text: string | undefined): string | undefined => /^Q[1-9]\d{0,9}$/.exec(text ?? "")?.[0];
