import { randomUUID } from "node:crypto";
import { type Context, Hono } from "hono";
import { html } from "hono/html";
import { LRUCache } from "lru-cache";
import type { Clock } from "../../../src/clock.ts";

import type { Config } from "../../../src/config.ts";
import type { TaskCall } from "../../../src/conversation/turn.ts";
import type { Chapters } from "../../../src/features/exports/feature.ts";
import { sharedTrip } from "../../../src/features/share/links.ts";
import { sightsOf, tripTitle } from "../../../src/render/describe.ts";
import { type Exporter, Format } from "../../../src/render/exporter.ts";
import type { Call, SpecialistFor } from "../../../src/specialists/contract.ts";
import type { findPhotos, Photo } from "../../../src/specialists/photos.ts";
import type { Documents } from "../../../src/store/documents.ts";
import { digest } from "../../../src/store/keys.ts";
import { citiesOf } from "../../../src/trip/changes.ts";
import { webWords } from "../../../src/wording/web.ts";
import { chosenLanguage, notice, PRIVATE_HEADERS, page, photoSites, sendFile, visitorLanguage } from "../page.ts";
import { dayColours } from "./days.ts";
import { gallery } from "./gallery.ts";
import { type Shared, tripView } from "./view.ts";

export interface TripPageDependencies {
  config: Config;
  clock: Clock;
  documents: Pick<Documents, "read">;
  exporter: Exporter;
  photos?: SpecialistFor<typeof findPhotos>;
  chapters?: Chapters;
}

const WORK_WITHIN_MS = 20_000;
const KEEP_MS = 60_000;

/** Anyone may hold a link, so however often they ask, a thing is made once a minute. */
function createOnce<Value extends object>() {
  const made = new LRUCache<string, Value, () => Promise<Value>>({
    max: 32,
    ttl: KEEP_MS,
    ttlAutopurge: true,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context: make }) => make(),
  });
  return (shared: Shared, what: string, make: () => Promise<Value>) =>
    made.forceFetch(digest(JSON.stringify(shared), what), { context: make });
}

/** A link is a caller of its own, so its readers share one allowance of model tokens. */
function callFor({ token, language }: Shared): Call & TaskCall {
  const caller = `web:page-${digest(token)}`;
  const signal = AbortSignal.timeout(WORK_WITHIN_MS);
  const conversation = { id: caller, isGroup: false };
  return { id: randomUUID(), caller, conversation, language, signal, progress() {}, show() {} };
}

function gone(c: Context) {
  const words = webWords[visitorLanguage(c)].page;
  return notice(c, 404, words.gone, html`<p class="quiet">${words.goneWhy}</p>`);
}

/** Each trip's read-only page. Every request looks the link up afresh, so revoking it takes effect at once. */
export function tripRoutes({ config, clock, documents, exporter, photos, chapters }: TripPageDependencies) {
  const fileOnce = createOnce<Awaited<ReturnType<Exporter>>>();
  const photosOnce = createOnce<Photo[]>();

  const opened = (answer: (c: Context, shared: Shared) => Response | Promise<Response>) => async (c: Context) => {
    const token = c.req.param("token") ?? "";
    const found = await sharedTrip(documents, token);
    return found ? answer(c, { ...found, token, language: chosenLanguage(c) ?? found.trip.language }) : gone(c);
  };

  function tripPage(c: Context, shared: Shared) {
    const { trip, language } = shared;
    const tiles = config.CARAVAN_OFFLINE ? undefined : config.MAP_TILES_URL;
    return page(c, {
      language,
      title: `${tripTitle(trip, language)} · Caravan`,
      body: tripView(shared, clock().getTime(), tiles),
      styles: ["leaflet", "trip", "days", "map", "charts"],
      scripts: ["leaflet", "trip"],
      css: dayColours(trip),
      pictureSites: [...photoSites(config), ...(tiles ? [new URL(tiles).origin] : [])],
    });
  }

  async function photoList(c: Context, shared: Shared) {
    const { plan } = shared.trip;
    const found = await photosOnce(shared, "", async () => {
      const answers = await Promise.all(citiesOf(plan).map((city) => photos?.run({ city, plan }, callFor(shared))));
      return answers.flatMap((answer) => (answer?.status === "ok" ? answer.photos : []));
    });
    const planned = new Set(sightsOf(plan.days).map(({ id }) => id));
    return c.html(gallery(found.filter(({ placeId }) => planned.has(placeId))), 200, PRIVATE_HEADERS);
  }

  async function download(c: Context, shared: Shared) {
    const format = Format.safeParse(c.req.param("format")).data;
    if (!format) return gone(c);
    const { trip, language, units } = shared;
    const file = await fileOnce(shared, format, async () => {
      const call = callFor(shared);
      const sections = format === "pdf" ? await chapters?.(trip, call) : undefined;
      return exporter(format, trip, language, { sections, units, signal: call.signal });
    });
    return sendFile(c, file);
  }

  return new Hono()
    .get("/t/:token", opened(tripPage))
    .get("/t/:token/photos", opened(photoList))
    .get("/t/:token/files/:format", opened(download));
}
