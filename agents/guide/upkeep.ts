import { z } from "zod";
import type { Upkeep } from "../../src/specialists/guide-set.ts";
import { citiesOf } from "../../src/trip/changes.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { addDays, IsoDate } from "../../src/trip/time.ts";
import { withNotes } from "./notes/digest.ts";
import { gatherNotes } from "./notes/gather.ts";
import type { GuideTeam } from "./visit.ts";

/** Cities and dates, with nothing of who is going. Losing one costs only a wait for its forecast. */
const Coming = z.array(z.object({ city: z.string(), first: IsoDate, last: IsoDate }));

const COMING_KEY = "coming-trips:1";
const KEEP_SECONDS = 365 * 24 * 3600;
const MOST_COMING = 1000;
const DAYS_AHEAD = 7;
/** A keyed forecaster's daily cap has to serve travellers too. */
const MOST_REFRESHED = 25;

export function createUpkeep(team: GuideTeam): Upkeep & { refreshForecasts(signal: AbortSignal): Promise<void> } {
  const { cache, clock, sources } = team;
  const today = () => clock().toISOString().slice(0, 10);
  async function coming() {
    const all = Coming.safeParse(JSON.parse((await cache.get(COMING_KEY)) ?? "[]")).data ?? [];
    return all.filter(({ last }) => last >= addDays(today(), -1));
  }

  return {
    isWanted: () => !team.config.CARAVAN_OFFLINE,

    async follow(plan, call) {
      const stints = citiesOf(plan).map((city) => {
        const days = plan.days.filter((day) => day.city === city);
        return { city, days, first: days[0]?.date ?? "", last: days.at(-1)?.date ?? "" };
      });
      const all = [...(await coming()), ...Coming.parse(stints)].sort((a, b) => a.first.localeCompare(b.first));
      const distinct = new Map(all.map((stint) => [JSON.stringify(stint), stint]));
      await cache.set(COMING_KEY, JSON.stringify([...distinct.values()].slice(0, MOST_COMING)), KEEP_SECONDS);

      const noted = stints.map(async ({ city: name, days }) => {
        const city = await sources.city(name, call.signal);
        const digest = city && (await gatherNotes(team, city, call, "last"));
        return itemsOf(days, "visit", "meal").flatMap(({ place }) => {
          if (!digest || !place) return [];
          const { id, notes, bookDaysAhead } = withNotes(place, digest, true);
          return notes || bookDaysAhead !== place.bookDaysAhead ? [{ id, notes, bookDaysAhead }] : [];
        });
      });
      return (await Promise.all(noted)).flat();
    },

    async refreshForecasts(signal) {
      const soon = (await coming()).filter(({ first }) => first <= addDays(today(), DAYS_AHEAD));
      for (const name of [...new Set(soon.map(({ city }) => city))].slice(0, MOST_REFRESHED)) {
        const city = await sources.city(name, signal);
        const dates = Array.from({ length: DAYS_AHEAD }, (_, at) => addDays(today(), at + 1));
        if (city) await sources.weather(city, dates, signal);
      }
    },
  };
}
