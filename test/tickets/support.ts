import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createServices } from "../../cli/wiring/services.ts";
import { parseConfig } from "../../src/config.ts";
import { createLog } from "../../src/log/log.ts";
import { memoryCache, memoryLimiter } from "../../src/sources/memory-state.ts";
import { readSeatsFile } from "../../src/sources/tickets/seats-file.ts";

export const HEADER = "service,mode,from_city,to_city,from,to,date,depart,minutes,class,seats,price,currency";
export const trainRow = ({ seats = 10, price = 263, depart = "09:00", date = "2027-03-02", service = "G88" } = {}) =>
  `${service},train,Chengdu,Xi'an,成都东,西安北,${date},${depart},200,二等座,${seats},${price},CNY`;

/** Offline unless the settings say otherwise. Its clock stands at `base.time.now`. */
export function baseWith(settings = {}) {
  const data = join(tmpdir(), `caravan-absent-${randomUUID()}`);
  const config = parseConfig({ CARAVAN_OFFLINE: "1", LOG_LEVEL: "silent", CARAVAN_DATA_DIR: data, ...settings });
  const time = { now: Date.parse("2027-03-01T12:00:00Z") };
  const clock = () => new Date(time.now);
  return {
    ...createServices({ config, clock, log: createLog(config), cache: memoryCache(), limiter: memoryLimiter() }),
    time,
  };
}

export const callBy = (caller = "ana", more = {}) => ({
  id: randomUUID(),
  caller,
  language: "en",
  signal: new AbortController().signal,
  progress() {},
  ...more,
});

export function readSeats(base, text: string) {
  const folder = mkdtempSync(join(tmpdir(), "caravan-seats-"));
  writeFileSync(join(folder, "seats.csv"), text);
  const read = readSeatsFile(join(folder, "seats.csv"), base);
  rmSync(folder, { recursive: true });
  return read;
}
