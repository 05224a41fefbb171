import { textCard } from "../../chat/card.ts";
import { requestIn } from "../../conversation/continue-reading.ts";
import type { Desk } from "../../conversation/desk.ts";
import { noteDialogue } from "../../conversation/dialogue.ts";
import { todayFor } from "../../conversation/read-message.ts";
import { shortId } from "../../conversation/short-id.ts";
import type { Turn } from "../../conversation/turn.ts";
import type { Request } from "../../trip/request.ts";
import type { Reading } from "../../understand/reading.ts";
import { tripWords } from "../../wording/trips.ts";
import { type Fact, withFacts } from "../personal/facts.ts";
import { homeCity } from "../personal/memory.ts";
import { recall } from "../personal/recall.ts";
import { settingsOf } from "../personal/settings.ts";
import { hasRoom } from "../trips/lifecycle.ts";
import { launch } from "./launch.ts";
import { asksForLaterDates } from "./past-dates.ts";
import { checked } from "./rebase.ts";
import { cancelWork } from "./work.ts";

/** Plans with just these remembered facts, or without them with whichever are relevant. */
export async function planReading(desk: Desk, turn: Turn, reading: Reading, facts?: Fact[]): Promise<void> {
  const stated = checked(requestIn(reading));
  if (!stated) return turn.reply(textCard(tripWords[turn.language].tooMuch));
  const today = await todayFor(desk, turn, stated.origin ?? stated.destinations?.[0]);
  if (await asksForLaterDates(turn, stated, { reading }, today)) return;
  if (!(await hasRoom(turn))) return;

  const owner = turn.user.id;
  await cancelWork(turn, (work) => work.owner === owner && !work.change);
  await noteDialogue(turn, { topic: reading, city: stated.destinations?.[0] });
  const recalled = facts ?? (await recall(desk, turn, stated));
  // A bare amount is in the money that people hold.
  const home = stated.budget && !stated.origin ? await homeCity(turn) : undefined;
  const currency = (await settingsOf(turn)).currency ?? (home && desk.gazetteer.find(home)?.currency);
  const request = { ...(currency && { currency }), ...withFacts(stated, recalled) };
  const purpose = { type: "new" as const, reading, recalled };
  await launch(desk, turn, { id: shortId(turn.id, "new"), owner, purpose, order: { request, today } });
}

export const startPlan = (desk: Desk, turn: Turn, request: Request): Promise<void> =>
  planReading(desk, turn, { ...request, intents: ["plan"] });
