import type { Clock } from "../../clock.ts";
import { shipped } from "../../package-root.ts";
import type { Inventory } from "../../store/seats/inventory.ts";
import { addDays, daysBetween } from "../../trip/time.ts";
import type { Provider } from "./provider.ts";
import { type Maps, OWN_SEATS, readServices, type Service, stockOn } from "./seats-file.ts";

const SAMPLE = "Sample inventory";
const SAMPLE_DAYS_AHEAD = 400;

export const ownSeats = (inventory: Inventory): Provider => ({
  credit: { text: OWN_SEATS },
  live: false,
  covers: () => true,
  find: (question) => inventory.find(question, question.date, question.untilDate),
});

/** The sample's rows have no dates. Each day is stocked when it is first asked about, so the sample never runs out. */
export function sampleSeats(inventory: Inventory, { clock, ...maps }: Maps & { clock: Clock }): Provider {
  let services: Service[] | undefined;
  const read = () =>
    readServices(shipped("data", "demo", "seats.csv"), maps, (line, message) => {
      throw new Error(`The sample inventory, line ${line}: ${message}`);
    });

  return {
    credit: { text: SAMPLE },
    live: false,
    covers: ({ date }) => daysBetween(clock().toISOString(), date) < SAMPLE_DAYS_AHEAD,
    async find(question) {
      const { kind, from, to, date, untilDate } = question;
      services ??= read();
      const dates = Array.from({ length: daysBetween(date, untilDate) + 1 }, (_, at) => addDays(date, at));
      const stock = services
        .filter(({ mode, fromCity, toCity }) => mode === kind && fromCity.name === from.name && toCity.name === to.name)
        .flatMap((service) => dates.map((day) => stockOn(day, service)))
        .map((item) => ({
          ...item,
          offer: { ...item.offer, sample: true, source: SAMPLE, standing: "estimated" as const },
        }));
      if (stock.length === 0) return [];
      await inventory.stock(stock, "add");
      return inventory.find(question, date, untilDate);
    },
  };
}
