import type { z } from "zod";
import { textCard } from "../../chat/card.ts";
import { without } from "../../conversation/continue-reading.ts";
import { pose } from "../../conversation/questions.ts";
import type { Talk } from "../../conversation/talk.ts";
import type { Turn } from "../../conversation/turn.ts";
import type { MissingDetail } from "../../specialists/tickets.ts";
import { addDays } from "../../trip/time.ts";
import type { Reading } from "../../understand/reading.ts";
import { formatDate } from "../../wording/format.ts";

/** Puts a specialist's question to the user. The answer brings the reading back to its intent's handler. */
export async function askFor(
  talk: Talk,
  turn: Turn,
  { asks, message }: z.infer<typeof MissingDetail>,
  reading: Reading,
) {
  const lines = [message];
  if (asks === "from")
    return pose(turn, { reading: without(reading, "origin") }, { key: "origin", lines, answers: [] });
  if (asks === "to")
    return pose(turn, { reading: without(reading, "destinations") }, { key: "destination", lines, answers: [] });
  if (asks !== "date") return turn.reply(textCard(message));
  const { today } = await talk.read(turn, "");
  const answers = [0, 1, 2]
    .map((days) => addDays(today, days))
    .map((startDate) => ({ label: formatDate(startDate, turn.language), says: { startDate } }));
  return pose(turn, { reading: without(reading, "startDate") }, { key: "startDate", lines, answers });
}
