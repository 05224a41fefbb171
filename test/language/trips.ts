import { standalone } from "../../cli/wiring/standalone.ts";
import { createTeam } from "../../cli/wiring/team.ts";
import { parseConfig } from "../../src/config.ts";
import { placesAtHand } from "../../src/features/trips/places.ts";
import { schedule } from "../../src/planner/schedule.ts";
import { exactPhrase } from "../../src/understand/phrases.ts";
import { read } from "../../src/understand/read.ts";
import { understand } from "../../src/understand/reader.ts";

const today = "2027-03-01";
const config = parseConfig({ CARAVAN_OFFLINE: "1", LOG_LEVEL: "silent" });
const team = createTeam({
  ...standalone({ config, clock: () => new Date(today) }),
  schedule: async (brief) => schedule(brief),
});

export const noTrip = { today, gazetteer: team.gazetteer, places: [] };

/** The situation of someone who has just planned this. */
export async function withTrip(text) {
  const call = { id: text, caller: "test", language: "en", signal: new AbortController().signal, progress() {} };
  const { itinerary } = await team.planTrip.run({ request: read(text, noTrip), today }, call);
  const trip = { ...itinerary, id: "trip" };
  return { ...noTrip, trip, places: await placesAtHand(team.sources, trip) };
}

/** What the reader would do at once, with each edit in the place of its Action. */
export function doneFor(text, situation) {
  const exact = exactPhrase(text, false);
  const actions = exact ? [exact] : understand(text, situation).actions;
  return actions.flatMap((action) => (action.type === "edit" ? action.edits : action));
}
