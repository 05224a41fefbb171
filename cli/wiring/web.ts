import { needsToken } from "../../adapters/http/access.ts";
import { createWebAdapter } from "../../adapters/web/adapter.ts";
import { assetRoutes } from "../../adapters/web/assets.ts";
import { type TripPageDependencies, tripRoutes } from "../../adapters/web/trip/routes.ts";
import type { Feature } from "../../src/conversation/feature.ts";
import { createChatErasing } from "../../src/conversation/share/erase-chat.ts";
import { createSharing } from "../../src/conversation/share/feature.ts";
import type { Talk } from "../../src/conversation/talk.ts";
import type { Runtime } from "../runtime/runtime.ts";
import type { Core } from "./core.ts";
import { wireExporter } from "./exports.ts";

/** Serves the web chat and the trips' pages, and returns what they add to every chat. */
export function wireWeb(
  core: Core,
  runtime: Runtime,
  talk: Talk,
  guide: Pick<TripPageDependencies, "photos" | "chapters"> = {},
): Feature[] {
  const { config, documents, streams, app } = runtime;
  const chat = createWebAdapter(runtime);
  runtime.addAdapter(chat);
  app.route("/", assetRoutes());
  app.route("/", tripRoutes({ config, documents, exporter: wireExporter(core, runtime), ...guide }));
  app.route("/", chat.routes);
  const addresses = { public: () => config.PUBLIC_URL, local: runtime.url, isLoopback: () => !needsToken(config) };
  return [createSharing(talk, addresses), createChatErasing(streams)];
}
