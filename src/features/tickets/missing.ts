import type { z } from "zod";
import type { Detailed } from "../../actions/action.ts";
import { lacking } from "../../actions/action.ts";
import { textCard } from "../../chat/card.ts";
import { pose } from "../../conversation/questions.ts";
import type { Turn } from "../../conversation/turn.ts";
import type { MissingDetail } from "../../specialists/tickets.ts";
import { addDays } from "../../trip/time.ts";
import { formatDate } from "../../wording/format.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import { todayFor } from "../trips/subject.ts";
/** Puts a specialist's question to the user. The answer brings the Action back. */
export async function askForDetail(
  turn: Turn,
  { asks, message }: z.infer<typeof MissingDetail>,
  action: Detailed,
  gazetteer: Gazetteer,
) {
  const lines = [message];
  if (asks === "from") return pose(turn, lacking(action, "origin"), { about: "origin", lines, answers: [] });
  if (asks === "to") return pose(turn, lacking(action, "destinations"), { about: "destination", lines, answers: [] });
  if (asks !== "date") return turn.reply(textCard(message));
  const today = await todayFor(turn, gazetteer);
  const answers = [0, 1, 2]
    .map((days) => addDays(today, days))
    .map((startDate) => ({ label: formatDate(startDate, turn.language), says: { startDate } }));
  return pose(turn, lacking(action, "startDate"), { about: "startDate", lines, answers });
}
