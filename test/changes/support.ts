import { createServices } from "../../cli/wiring/services.ts";
import { parseConfig } from "../../src/config.ts";
import { createChanges } from "../../src/features/change/feature.ts";
import { createExports } from "../../src/features/exports/feature.ts";
import { createLog } from "../../src/log/log.ts";
import { createExporter } from "../../src/render/exporter.ts";
import { memoryCache, memoryLimiter } from "../../src/sources/memory-state.ts";
import { echoes, openTalk } from "../talk/support.ts";

/** The layer with changes, exports that need no drawing, and look-ups that say back what they were asked. */
export function openChanges(platform) {
  const config = parseConfig({ CARAVAN_OFFLINE: "1", LOG_LEVEL: "silent" });
  const base = createServices({
    config,
    clock: () => new Date(),
    log: createLog(config),
    cache: memoryCache(),
    limiter: memoryLimiter(),
  });
  const exportsOf = (talk) => ({ ...createExports(createExporter(base, {}), talk), tripSaved: undefined });
  return openTalk(platform, (talk) => [createChanges(talk, base), exportsOf(talk), echoes(talk)]);
}
