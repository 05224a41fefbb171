import { needsToken } from "../../adapters/http/access.ts";
import { createWebAdapter } from "../../adapters/web/adapter.ts";
import { assetRoutes } from "../../adapters/web/assets.ts";
import { type TripPageDependencies, tripRoutes } from "../../adapters/web/trip/routes.ts";
import { dialogueOf } from "../../src/conversation/dialogue.ts";
import type { Feature } from "../../src/conversation/feature.ts";
import { readOnly } from "../../src/conversation/read-only.ts";
import { isConfided } from "../../src/features/group/confiding.ts";
import { createSharing } from "../../src/features/share/feature.ts";
import type { Trips } from "../../src/features/trips/card.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { wireExporter } from "./exports.ts";
import type { Team } from "./team.ts";

/** Serves the web chat and the trips' pages, and returns what they add to every chat. */
export function wireWeb(
  team: Team,
  runtime: Runtime,
  trips: Trips,
  guide: Pick<TripPageDependencies, "photos" | "chapters"> = {},
): Feature[] {
  const { config, documents, app } = runtime;
  const chat = createWebAdapter({
    ...runtime,
    async isConfided({ conversation, user }, text) {
      const dialogue = await dialogueOf({ ...readOnly(documents, conversation.id), user });
      return isConfided(dialogue, text, runtime.clock(), team.gazetteer);
    },
  });
  runtime.addAdapter(chat);
  app.route("/", assetRoutes());
  app.route(
    "/",
    tripRoutes({ config, clock: runtime.clock, documents, exporter: wireExporter(team, runtime), ...guide }),
  );
  app.route("/", chat.routes);
  const addresses = { public: () => config.PUBLIC_URL, local: runtime.url, isLoopback: () => !needsToken(config) };
  return [createSharing(trips, addresses)];
}
