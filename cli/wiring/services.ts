import { join } from "node:path";
import { createModel } from "../../agents/model/model.ts";
import type { Clock } from "../../src/clock.ts";
import type { Config } from "../../src/config.ts";
import type { Log } from "../../src/log/log.ts";
import { loadAtlas } from "../../src/sources/atlas/load.ts";
import { createSources } from "../../src/sources/create-sources.ts";
import { fileShelf } from "../../src/sources/file-shelf.ts";
import { createHttp } from "../../src/sources/http/http.ts";
import { createMcp } from "../../src/sources/mcp/client.ts";
import { createDossiers } from "../../src/sources/research/dossiers.ts";
import type { StartResearch } from "../../src/sources/research/research.ts";
import type { Cache, Limiter } from "../../src/sources/shared-state.ts";
import type { Connection } from "../../src/store/connection.ts";
import { createRedisShelf, createRedisTurns } from "../../src/store/shared-state.ts";
import { createGazetteer } from "../../src/world/gazetteer/gazetteer.ts";
import { researchInProcess } from "./research.ts";

/** The cache and the limiter are Redis's in a server, and the process's own in a one-off command. */
export interface Surroundings {
  config: Config;
  clock: Clock;
  log: Log;
  cache: Cache;
  limiter: Limiter;
  redis?: Connection;
  /** Hands research to the workers. Without it, research runs in this process. */
  startResearch?: StartResearch;
}

/** The facts that every part of Caravan draws on. */
export function createServices(surroundings: Surroundings) {
  const { config, clock, log, cache, limiter, redis } = surroundings;
  const atlas = loadAtlas(config);
  const gazetteer = createGazetteer(atlas.cities, atlas.entryOf);
  const turns = redis && createRedisTurns(redis);
  const http = createHttp({ ...surroundings, turns });
  const mcp = createMcp({ ...surroundings, turns });
  const model = createModel(surroundings);
  const shelf = redis ? createRedisShelf(redis) : fileShelf(join(config.CARAVAN_DATA_DIR, "research"));
  const dossiers = createDossiers(shelf, clock);
  const base = { config, clock, log, cache, limiter, atlas, gazetteer, http, mcp, model, dossiers };
  const closing = new AbortController();
  const { startResearch = researchInProcess(base, closing.signal) } = surroundings;
  const sources = createSources({ ...base, startResearch });
  /** Gives up the fetches that go on in the background. */
  const close = () => Promise.all([closing.abort(), http.close(), mcp.close()]);
  return { ...base, sources, close };
}

export type Services = ReturnType<typeof createServices>;
