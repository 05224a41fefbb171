import { z } from "zod";
import type { Feature } from "../../conversation/feature.ts";
import { task } from "../../conversation/turn.ts";
import type { Guide, Upkeep } from "../../specialists/guide-set.ts";
import { documentKind } from "../../store/document.ts";
import { Day, Plan } from "../../trip/plan.ts";
import type { Trips } from "../trips/card.ts";
import { loadTrip } from "../trips/store.ts";

const FRESH_MS = 3_600_000;
/** No forecaster sees further. */
const HORIZON_MS = 16 * 24 * 3_600_000;

const Forecast = Day.pick({ date: true, city: true, weather: true });

/** Kept beside the plan, whose own weather is what its days were arranged for. */
const forecasts = documentKind({
  name: "forecast",
  scope: "conversation",
  version: 1,
  schema: z.object({ askedMs: z.number(), days: z.array(Forecast) }),
  keepSeconds: 24 * 3600,
});

function withForecasts(plan: Plan, latest: z.infer<typeof Forecast>[]): Plan {
  const days = plan.days.map((day) => ({
    ...day,
    ...latest.find(({ date, city }) => date === day.date && city === day.city),
  }));
  return { ...plan, days };
}

/** Shows the latest forecast on a stored trip's cards, by an edit if it had to be fetched. */
export function createFreshForecast(trips: Trips, { weather }: Guide, upkeep: Upkeep): Feature {
  const refresh = task({
    name: "fresh-forecast",
    input: z.object({ tripId: z.string(), plan: Plan }),
    output: z.array(Forecast),
    async run({ plan }, call) {
      const report = await weather.run({ city: plan.days[0]?.city ?? "", plan }, { ...call, progress() {} });
      const known = report.status === "ok" ? report.days.filter(({ basis }) => basis !== "climate") : [];
      return plan.days.flatMap(({ date, city }) => {
        const weather = known.find((day) => day.date === date);
        return weather ? [Forecast.parse({ date, city, weather })] : [];
      });
    },
    async done(turn, days, { tripId }) {
      const [trip, kept] = [await loadTrip(turn, tripId), await turn.load(forecasts, tripId)];
      if (!trip || !kept) return;
      turn.save(forecasts, { ...kept, days }, tripId);
      const shown = (latest: typeof days) => JSON.stringify(withForecasts(trip.plan, latest).days);
      if (shown(days) !== shown(kept.days)) await trips.redraw(turn, tripId);
    },
    // Nobody asked for it, and the card is whole without it.
    failed() {},
  });

  trips.extend({
    async freshen(turn, trip) {
      const now = turn.now.getTime();
      const { startDate, endDate } = trip.plan.request;
      const isNear = Date.parse(startDate) < now + HORIZON_MS && Date.parse(`${endDate}T23:59Z`) > now;
      if (!isNear || !upkeep.isWanted()) return trip;
      const { askedMs = 0, days = [] } = (await turn.load(forecasts, trip.id)) ?? {};
      if (now - askedMs > FRESH_MS) {
        turn.save(forecasts, { askedMs: now, days }, trip.id);
        turn.start(refresh, { tripId: trip.id, plan: trip.plan }, { at: turn.now });
      }
      return { ...trip, plan: withForecasts(trip.plan, days) };
    },
    removed: (turn, tripId) => turn.remove(forecasts, tripId),
  });
  return { tasks: [refresh] };
}
