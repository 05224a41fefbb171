import { z } from "zod";
import type { City } from "../../trip/city.ts";
import { fromGcj02, toGcj02 } from "../../trip/gcj02.ts";
import type { Point } from "../../trip/geo.ts";
import { money } from "../../trip/money.ts";
import type { PlaceKind } from "../../trip/place.ts";
import { IsoDate } from "../../trip/time.ts";
import { withoutBlanks } from "../blanks.ts";
import { AMAP } from "../credits.ts";
import { hoursFromText } from "../free-text/hours.ts";
import { DAY_SECONDS, HOUR_SECONDS } from "../http/call.ts";
import { type Failure, SourceError } from "../http/source-error.ts";
import type { Outside } from "../outside.ts";
import { categoryOfName, OTHER_SIGHT } from "../places/categories.ts";
import { type Listing, tidyName } from "../places/listing.ts";
import { skyFromWords } from "../weather/forecaster.ts";
import type { MapEngine } from "./engine.ts";

/** Sights and museums, Chinese restaurants, hotels. */
const TYPE_CODES = ["110000|140100", "050100", "100100"];
/** A table takes one call for each place, and a free key allows three calls a second. */
const TABLE_PLACES = 6;
const SHIFTED_COUNTRIES = ["CN", "HK", "MO", "TW"];

/** An empty text comes as `[]`, and a number as text. */
const Text = z.union([z.string(), z.tuple([]).transform(() => undefined)]).optional();
const Figure = z.string().min(1).pipe(z.coerce.number<string>());
const Location = z
  .string()
  .transform((text) => text.split(","))
  .pipe(z.tuple([Figure, Figure]))
  .transform(([lon, lat]) => ({ lat, lon }));
const Status = z.object({ status: z.string(), info: Text, infocode: Text });
const Details = z.object({ rating: Text, cost: Text, opentime2: Text, open_time: Text });
const Poi = z.object({
  id: z.string(),
  name: z.string(),
  typecode: Text,
  location: Location,
  biz_ext: Details.catch({}),
});
const Pois = z.object({ pois: z.array(Poi.optional().catch(undefined)) });
const Geocodes = z.object({
  geocodes: z.array(z.object({ formatted_address: Text, location: Location, level: Text, province: Text })).default([]),
});
const Area = z.object({ regeocode: z.object({ addressComponent: z.object({ adcode: Text }) }) });
const Cast = z.object({ date: IsoDate, dayweather: Text, daytemp: Figure, nighttemp: Figure });
const Forecasts = z.object({ forecasts: z.array(z.object({ casts: z.array(Cast).default([]) })) });
const Distances = z.object({ results: z.array(z.object({ origin_id: Figure, duration: Text, code: Text })) });

function failureOf(infocode = ""): Failure {
  if (/^100(14|19|20|21)$/.test(infocode)) return "busy";
  if (/^100(03|04|44)$/.test(infocode)) return "limited";
  return infocode.startsWith("1") ? "denied" : "rejected";
}

const isShifted = (city: City) => SHIFTED_COUNTRIES.includes(city.country);

function written(point: Point, city: City): string {
  const { lat, lon } = isShifted(city) ? toGcj02(point) : point;
  return `${lon.toFixed(6)},${lat.toFixed(6)}`;
}

function listingFrom(
  { id, name: given, typecode = "", location, biz_ext: details }: z.infer<typeof Poi>,
  city: City,
): Listing[] {
  const name = tidyName(given);
  if (!name || /暂停|关闭|建设中|装修中/.test(name)) return [];
  const kind: PlaceKind = typecode.startsWith("05") ? "food" : typecode.startsWith("10") ? "stay" : "sight";
  const category = categoryOfName(name) ?? OTHER_SIGHT;
  const place = withoutBlanks({
    id: `amap-${id}`,
    kind,
    name,
    names: { zh: name },
    tags:
      kind === "sight"
        ? category.tags
        : [/清真/.test(name) ? ["halal"] : [], /素[食菜斋]/.test(name) ? ["vegetarian"] : []].flat(),
    minutes: kind === "sight" ? category.minutes : undefined,
    // `open_time` is today's alone, and says nothing of a closing day.
    hours:
      kind === "stay"
        ? undefined
        : hoursFromText(details.opentime2 ?? (kind === "food" ? details.open_time : "") ?? ""),
    price: Number(details.cost) > 0 && city.country === "CN" ? money(Number(details.cost), "CNY") : undefined,
    source: AMAP.name,
    standing: "live" as const,
  });
  const rating = Number(details.rating) || 3.5;
  // 110201 is a World Heritage Site, and 110202 a national one.
  const renown = /11020[12]/.test(typecode) ? 0.9 : Math.max(0, (rating - 3.5) / 2.5);
  const worth = kind === "sight" ? Math.max(0.5, category.worth) : rating / 6;
  return [{ place, at: isShifted(city) ? fromGcj02(location) : location, worth, renown }];
}

export function createAmap({ config, http }: Outside, key: string): MapEngine {
  const service = { name: "AMap", key, rate: { requests: 1, seconds: 0.35 }, dailyCap: config.AMAP_DAILY_CAP };

  const ask = <Value>(
    path: string,
    query: Record<string, string | number>,
    reply: z.ZodType<Value>,
    freshSeconds = DAY_SECONDS,
  ) =>
    http.json(
      {
        service,
        url: `${config.AMAP_URL}/v3/${path}`,
        query: { ...query, key },
        freshSeconds,
        staleSeconds: DAY_SECONDS / 2,
      },
      (body) => {
        const { status, info, infocode } = Status.parse(body);
        if (status !== "1") throw new SourceError(failureOf(infocode), `AMap answered ${info} (${infocode})`);
        return reply.parse(body);
      },
    );

  async function around(city: City, wanted: Record<string, string>): Promise<Listing[]> {
    const query = {
      location: written(city, city),
      radius: 20_000,
      sortrule: "weight",
      offset: 25,
      extensions: "all",
      ...wanted,
    };
    return (await ask("place/around", query, Pois)).pois.flatMap((poi) => (poi ? listingFrom(poi, city) : []));
  }

  return {
    ...AMAP,
    async town(address) {
      const [found] = (await ask("geocode/geo", { address }, Geocodes)).geocodes;
      if (!found || !/^(市|区县|乡镇)$/.test(found.level ?? "") || /香港|澳门|台湾/.test(found.province ?? ""))
        return undefined;
      // It answers a name that it does not know with whatever is most like it.
      const stem = /(\p{sc=Han}{2})[市县区镇乡]?$/u.exec(address)?.[1];
      if (!stem || !found.formatted_address?.includes(stem)) return undefined;
      return { name: address, zh: address, country: "CN", timezone: "Asia/Shanghai", ...fromGcj02(found.location) };
    },
    search: (keywords, city) => around(city, { keywords }),
    listings: async (city) => (await Promise.all(TYPE_CODES.map((types) => around(city, { types })))).flat(),
    async travel(city, all) {
      const places = all.slice(0, TABLE_PLACES);
      const origins = places.map((place) => written(place, city)).join("|");
      const columns = await Promise.all(
        places.map((to) => ask("distance", { origins, destination: written(to, city), type: 1 }, Distances)),
      );
      const minutes = places.map((_, from) =>
        columns.map(({ results }) => {
          const route = results.find(({ origin_id, code }) => origin_id === from + 1 && !code);
          return Number(route?.duration) >= 0 ? Math.ceil(Number(route?.duration) / 60) : null;
        }),
      );
      return minutes.flat().some(Boolean)
        ? { mode: "drive", placeIds: places.map(({ id }) => id), minutes }
        : undefined;
    },
    forecaster: {
      ...AMAP,
      horizonDays: 4,
      async forecast(city) {
        const { adcode } = (await ask("geocode/regeo", { location: written(city, city) }, Area, 30 * DAY_SECONDS))
          .regeocode.addressComponent;
        if (!adcode) return [];
        const { forecasts } = await ask(
          "weather/weatherInfo",
          { city: adcode, extensions: "all" },
          Forecasts,
          HOUR_SECONDS,
        );
        return (forecasts[0]?.casts ?? []).map(({ date, dayweather, daytemp, nighttemp }) =>
          withoutBlanks({
            date,
            highC: Math.max(daytemp, nighttemp),
            lowC: Math.min(daytemp, nighttemp),
            sky: skyFromWords(dayweather),
          }),
        );
      },
    },
  };
}
