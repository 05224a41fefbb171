import { createModel } from "../../agents/model/model.ts";
import type { Clock } from "../../src/clock.ts";
import type { Config } from "../../src/config.ts";
import type { Log } from "../../src/log/log.ts";
import { loadAtlas } from "../../src/sources/atlas/load.ts";
import { createSources } from "../../src/sources/create-sources.ts";
import { createHttp } from "../../src/sources/http/http.ts";
import { createMcp } from "../../src/sources/mcp/client.ts";
import type { Cache, Limiter } from "../../src/sources/shared-state.ts";
import { createGazetteer } from "../../src/world/gazetteer/gazetteer.ts";

/** The cache and the limiter are Redis's in a server, and the process's own in a one-off command. */
export interface Surroundings {
  config: Config;
  clock: Clock;
  log: Log;
  cache: Cache;
  limiter: Limiter;
}

/** The facts that every part of Caravan draws on. */
export function createServices(surroundings: Surroundings) {
  const { config, clock, log, cache, limiter } = surroundings;
  const atlas = loadAtlas(config);
  const gazetteer = createGazetteer(atlas.cities);
  const http = createHttp(surroundings);
  const mcp = createMcp(surroundings);
  const model = createModel(surroundings);
  const sources = createSources({ ...surroundings, atlas, gazetteer, http });
  /** Gives up the fetches that go on in the background. */
  const close = () => Promise.all([http.close(), mcp.close()]);
  return { config, clock, log, cache, limiter, atlas, gazetteer, http, mcp, model, sources, close };
}

export type Services = ReturnType<typeof createServices>;
