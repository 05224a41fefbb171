import { commandLineCall } from "../../cli/once/call.ts";
import { standalone } from "../../cli/wiring/standalone.ts";
import { createTeam } from "../../cli/wiring/team.ts";
import { parseConfig } from "../../src/config.ts";
import { createLog } from "../../src/log/log.ts";
import { schedule } from "../../src/planner/schedule.ts";

const config = parseConfig({ CARAVAN_OFFLINE: "1", LOG_LEVEL: "silent" });
const clock = () => new Date("2027-01-02T08:00:00Z");
const team = createTeam({ ...standalone({ config, clock, log: createLog(config) }), schedule });

export const KYOTO = { destinations: ["Kyoto"], startDate: "2027-04-12", days: 3, adults: 2 };
export const CHINA = { destinations: ["Beijing", "Xi'an", "Shanghai"], startDate: "2027-04-12", days: 14, adults: 2 };

/** A real trip from the starter atlas. */
export async function planned(request, language = "en") {
  const answer = await team.planTrip.run({ request, today: "2027-01-02" }, commandLineCall(language));
  if (answer.status !== "ok") throw new Error(answer.message);
  return { ...answer.itinerary, id: "t1", version: 1, owner: "terminal:me", language };
}
