import fc from "fast-check";
import { expect, test } from "vitest";
import { parseConfig } from "../../src/config.ts";
import { createLog } from "../../src/log/log.ts";
import { scrub } from "../../src/log/scrub.ts";

test("a key that is set while running is hidden from any log line, which stays valid JSON", () => {
  const config = parseConfig({});
  let line = "";
  const log = createLog(config, { write: (written) => (line = written) });
  const around = fc.oneof(fc.string(), fc.constantFrom("redis://host:", "?key=", "a@b", "Bearer "));
  fc.assert(
    fc.property(fc.string({ minLength: 1 }), around, around, (odd, before, after) => {
      config.AMAP_KEY = `planted${odd}secret`;
      log.warn({ before, url: `${encodeURIComponent(config.AMAP_KEY)}`, after }, before + config.AMAP_KEY + after);
      expect(JSON.stringify(JSON.parse(line))).not.toMatch(/planted.*secret/);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("ordinary words, times and addresses are left alone", () => {
  const text = "At 12:30 the Bot left https://trips.example:8443/a?monkeys=3&city=Rome for task-force 1234567:89";
  expect(scrub(text)).toBe(text);
});
