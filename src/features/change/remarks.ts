import type { ActionOf } from "../../actions/action.ts";
import { editing } from "../../actions/action.ts";
import type { Edit } from "../../actions/edit.ts";
import { labelOf } from "../../actions/label.ts";
import { takeUndecided } from "../../conversation/offers.ts";
import type { Turn } from "../../conversation/turn.ts";
import { stated } from "../../fields.ts";
import { nameIn } from "../../trip/language.ts";
import type { Trip } from "../../trip/trip.ts";
import { aimsOf } from "../../understand/aims.ts";
import { changeWords } from "../../wording/changes.ts";
import { formatDate, formatList } from "../../wording/format.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import { lostBy } from "./giving-way.ts";

/** Edits that give one stop more of a day. */
const TAKE_ROOM: Edit["type"][] = ["add", "move", "order", "linger", "commit"];

/** What the list of changes would not show: why a sight went, a need that moved no stop, and what is still not done. */
export async function remarksOn(
  turn: Turn,
  before: Trip,
  after: Trip,
  { edits, mayLose }: ActionOf<"edit">,
  gazetteer: Gazetteer,
): Promise<string[]> {
  const { language } = turn;
  const words = changeWords[language];
  const label = (some: Edit[]) =>
    labelOf([editing(before.id, ...some)], { language, gazetteer, trip: before, places: [] });

  const takesRoom = !mayLose && edits.length > 0 && edits.every(({ type }) => TAKE_ROOM.includes(type));
  const pushedOut = (takesRoom ? lostBy(before, after.plan, edits) : []).flatMap(({ item, place }) =>
    item.type === "visit" ? nameIn(place, language) : [],
  );

  const needs = edits.flatMap((edit): Edit[] => {
    if (edit.type !== "wishes") return [];
    const { diet, avoidFoods, wheelchair, fewStairs, lessWalking, nap, leanings } = edit.wishes;
    const wishes = stated({ diet, avoidFoods, wheelchair, fewStairs, lessWalking, nap, leanings });
    return Object.keys(wishes).length > 0 ? [{ type: "wishes", wishes }] : [];
  });

  const { endDate } = after.plan.request;
  const leaves = after.asked.pins?.flatMap((pin) => (pin.type === "departure" && pin.date) || [])[0];
  const outlastsLeaving = leaves && leaves < endDate && endDate > before.plan.request.endDate;

  // A booking or a need is lost if its question is passed over, and the traveller may well think that it holds.
  const done = aimsOf([editing(before.id, ...edits)]);
  const undecided = await takeUndecided(turn);
  const isWaiting =
    undecided.length > 0 && !aimsOf([editing(before.id, ...undecided)]).some((aim) => done.includes(aim));

  return [
    needs.length > 0 && words.noted(label(needs)),
    pushedOut.length > 0 && words.madeRoom(formatList(pushedOut, language)),
    outlastsLeaving && words.afterLeaving(formatDate(leaves, language)),
    isWaiting && words.stillAsked(label(undecided)),
  ].flatMap((line) => line || []);
}
