import { statSync } from "node:fs";
import { createLog } from "../../src/log/log.ts";
import { loadAtlas } from "../../src/sources/atlas/load.ts";
import { describeFault } from "../../src/sources/atlas/table.ts";
import { bookingsCsv } from "../../src/sources/tickets/bookings-csv.ts";
import { describeOffer } from "../../src/sources/tickets/describe-offer.ts";
import { readSeatsFile } from "../../src/sources/tickets/seats-file.ts";
import { dateOf } from "../../src/specialists/ticket-offer.ts";
import { openRedis } from "../../src/store/open-redis.ts";
import { NEEDS_DURABLE_REDIS } from "../../src/store/seats/durability.ts";
import { createInventory, type Inventory } from "../../src/store/seats/inventory.ts";
import { createGazetteer } from "../../src/world/gazetteer/gazetteer.ts";
import type { CliContext } from "../context.ts";

const FAULTS_SHOWN = 30;

async function withInventory(
  shelf: Inventory["shelf"],
  context: CliContext,
  work: (inventory: Inventory) => Promise<void>,
) {
  const { redis, close } = await openRedis(context.config, createLog(context.config), console.error);
  await work(createInventory(shelf, { ...context, redis })).finally(close);
}

export async function loadSeats(file: string, checkOnly: boolean, context: CliContext): Promise<void> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new Error(`There is no file at ${file}.`);
  const atlas = loadAtlas(context.config);
  const { stock, faults } = readSeatsFile(file, { atlas, gazetteer: createGazetteer(atlas.cities) });
  for (const fault of faults.slice(0, FAULTS_SHOWN)) console.error(describeFault(fault));
  const errors = faults.filter(({ level }) => level === "error").length;
  if (errors > 0) throw new Error(`Nothing was loaded. Lines with errors: ${errors}.`);
  if (checkOnly) {
    for (const { offer, seats } of stock) {
      const cities = offer.kind === "concert" ? offer.city : `${offer.ride.fromCity} → ${offer.ride.toCity}`;
      console.log(
        [dateOf(offer), cities, ...describeOffer(offer, "en", { withDate: false }), `${seats} seats`].join(" | "),
      );
    }
    return;
  }

  await withInventory("real", context, async (inventory) => {
    if (!(await inventory.isDurable())) throw new Error(`${NEEDS_DURABLE_REDIS} Nothing was loaded.`);
    const coming = stock.filter(({ startMs }) => startMs > context.clock().getTime());
    const short = new Set(await inventory.stock(stock, "replace"));
    const seats = coming.reduce((sum, item) => sum + item.seats, 0);
    console.log(
      `Rows on sale: ${coming.length}. Seats in them: ${seats}. Rows already past: ${stock.length - coming.length}.`,
    );
    const bookings = short.size > 0 ? await inventory.everyBooking() : [];
    const affected = bookings.filter(({ state, offer }) => state === "booked" && short.has(offer.id));
    if (affected.length > 0) {
      const references = affected.map(({ reference }) => reference).join(", ");
      console.error(`These bookings are kept, but their row is gone or now has too few seats: ${references}`);
    }
  });
}

export const exportBookings = (context: CliContext): Promise<void> =>
  withInventory(context.demo ? "sample" : "real", context, async (inventory) => {
    process.stdout.write(bookingsCsv(await inventory.everyBooking()));
  });
