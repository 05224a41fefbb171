import { watchFile } from "node:fs";
import { type Config, ENV_FILE, isLive, loadConfig, SETTINGS } from "../../src/config.ts";
import type { Log } from "../../src/log/log.ts";
import { hideSecretsOf } from "../../src/log/scrub.ts";

const LOOK_EVERY_MS = 1000;

/** Keeps the settings of the model and the keyed sources as `.env` has them. A file with a mistake changes nothing. */
export function followEnvFile(config: Config, log: Log): void {
  // By polling, which also sees a file that is replaced, is mounted into a container, or does not exist yet.
  watchFile(ENV_FILE, { interval: LOOK_EVERY_MS, persistent: false }, () => {
    try {
      const fresh = loadConfig();
      const changed = SETTINGS.filter((name) => isLive(name) && fresh[name] !== config[name]);
      if (changed.length === 0) return;
      // A call that is under way may yet fail with the old key in its error.
      hideSecretsOf({ ...config });
      Object.assign(config, Object.fromEntries(changed.map((name) => [name, fresh[name]])));
      log.info({ changed }, "Settings changed");
    } catch (err) {
      log.warn({ err }, "The settings stay as they were, because .env has a mistake");
    }
  });
}
