import type { Clock } from "../../clock.ts";
import type { Config } from "../../config.ts";
import type { Atlas } from "../atlas/load.ts";
import type { Http } from "../http/http.ts";
import type { Mcp } from "../mcp/client.ts";
import { kiwi } from "./kiwi.ts";
import type { Provider } from "./provider.ts";
import { rail12306 } from "./rail-12306.ts";
import { ticketmaster } from "./ticketmaster.ts";
import { transitous } from "./transitous.ts";

/** The outside services that know trains, flights and concerts. There are none when offline. */
export const liveProviders = (base: {
  config: Config;
  atlas: Atlas;
  http: Http;
  mcp: Mcp;
  clock: Clock;
}): Provider[] =>
  base.config.CARAVAN_OFFLINE ? [] : [transitous(base), rail12306(base), kiwi(base), ticketmaster(base)];
