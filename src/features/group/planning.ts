import { z } from "zod";
import { textCard } from "../../chat/card.ts";
import { without } from "../../conversation/continue-reading.ts";
import type { Feature } from "../../conversation/feature.ts";
import { shortId } from "../../conversation/short-id.ts";
import { type Turn, task } from "../../conversation/turn.ts";
import { dateOptions, type Group, isFormed } from "../../group/group.ts";
import { commonOrigin } from "../../group/members.ts";
import { wishesOf } from "../../group/wishes.ts";
import type { PlanOrder } from "../../specialists/plan-trip.ts";
import type { Request } from "../../trip/request.ts";
import type { Trip } from "../../trip/trip.ts";
import { groupWords } from "../../wording/group-replies.ts";
import { withWaitingChanges, workIn } from "../planning/work.ts";
import { keepTrip, loadTrip, MOST_TRIPS, makeCurrent } from "../trips/store.ts";
import { tripAction } from "../trips/views.ts";
import { foundGroup, joined, leads, organiserAction, refusesNonOrganiser } from "./entry.ts";
import type { Hall } from "./hall.ts";
import { aside, resurvey, retireBoard, wishDigest } from "./live.ts";
import { plannedAlready } from "./question.ts";
import { limitsFor } from "./secrets.ts";
import { findings, groupIn, saveGroup, todayIn } from "./store.ts";
import { closeVote } from "./vote.ts";

/** One more than Undo can go back. */
const PLANS_REMEMBERED = 11;
const PLAN_IT = /^(?:(?:ok,? |let'?s )?plan it|开始规划吧?)[.!。！]?$/i;

/**
 * Plans again if there are new public wishes, and says whether there were. It never does so for a private limit,
 * since the list of changes would then show that limit alone.
 */
export function updatePlan(hall: Hall, turn: Turn, group: Group): boolean {
  if (!group.tripId || wishDigest(group) === group.plannedWishes) return false;
  turn.start(hall.tasks().update, group.tripId, { forEveryone: true });
  return true;
}

/** A task, so that the planning is the group's to watch even when a private form set it off. */
export const createUpdateTask = (hall: Hall) =>
  task({
    name: "group-update",
    input: z.string(),
    output: z.undefined(),
    async done(turn, _, tripId) {
      const [group, trip] = [await groupIn(turn), await loadTrip(turn, tripId)];
      if (!group || !trip || wishDigest(group) === group.plannedWishes) return;
      const changes = (await workIn(turn)).filter(({ change }) => change?.tripId === tripId);
      // A change that still waits will take the new wishes with it.
      const isCovered = changes.length > 1 || (changes.length === 1 && wishDigest(group) === group.orderedWishes);
      if (!isCovered) await hall.talk.replan(turn, trip, trip.asked, { approved: true });
    },
  });

/** A party that the organiser stated, and that is larger than those who pressed, is left as it is. */
async function recount(hall: Hall, turn: Turn, group: Group): Promise<void> {
  const stored = await loadTrip(turn, group.tripId);
  if (!stored || stored.plan.request.endDate < todayIn(turn)) return;
  const trip = await withWaitingChanges(turn, stored);
  const { adults = trip.plan.request.adults, children = 0 } = trip.asked;
  // Children come along as guests, or were never added.
  const young = Math.min(children, group.members.filter(({ guest }) => guest).length);
  const counted = Math.max(1, group.members.length - young);
  if (counted === adults || Math.max(counted, (group.recount?.mostHeads ?? 0) - young) < adults) return;
  turn.language = group.language;
  await hall.talk.replan(turn, trip, { ...trip.asked, adults: counted }, { approved: true });
}

export const createRecountTask = (hall: Hall) =>
  task({
    name: "group-recount",
    input: z.string(),
    output: z.undefined(),
    async done(turn, _, groupId) {
      const group = await groupIn(turn);
      if (group?.id !== groupId) return;
      saveGroup(turn, { ...group, recount: undefined });
      await recount(hall, turn, group);
    },
  });

/** What the group has settled, for a new plan that does not say. */
function withDecisions(turn: Turn, group: Group, request: Request): Request {
  const [best] = group.tripId ? [] : dateOptions(group, todayIn(turn));
  const saysWhen = request.startDate || request.endDate || request.month;
  const origin = commonOrigin(group.members);
  return {
    ...(group.members.length > 1 && { adults: group.members.length }),
    ...(origin && !request.destinations?.includes(origin) && { origin }),
    ...(best && !saysWhen && { startDate: best.first, ...(!request.days && { endDate: best.last }) }),
    ...(group.days && !best && !request.endDate && { days: group.days }),
    ...request,
  };
}

export function planningFeature(hall: Hall): Feature {
  async function planIt(turn: Turn, before: Group): Promise<void> {
    if (before.tripId) return aside(hall, turn, plannedAlready(turn, before));
    const winner = (await closeVote(hall, turn, before, false)).vote?.winner;
    if (!winner) return aside(hall, turn, groupWords[turn.language].needsPlace);
    turn.language = before.language;
    await hall.talk.startPlan(turn, { destinations: [winner] });
  }

  /** Only the group's own trip has `members`. Another gets no limits, so nobody can probe with plans of their own. */
  async function shapeOrder(turn: Turn, order: PlanOrder, trip: Trip | undefined): Promise<PlanOrder> {
    const group = await groupIn(turn);
    if (trip && group?.replaced?.includes(trip.id)) {
      // Planned without its limits, its list of changes would show just what they had done.
      return { ...order, members: [], limits: await limitsFor(turn, group, order.request, hall.gazetteer) };
    }
    if (!group || !(trip ? trip.id === group.tripId : leads(turn, group))) {
      const foundsGroup = turn.conversation.isGroup && !trip && !(group && isFormed(group));
      return foundsGroup ? { ...order, members: [] } : order;
    }
    saveGroup(turn, { ...group, orderedWishes: wishDigest(group) });
    const request = trip ? order.request : withDecisions(turn, group, order.request);
    const limits = await limitsFor(turn, group, request, hall.gazetteer);
    return { ...order, request, members: wishesOf(group.members), ...(limits.length > 0 && { limits }) };
  }

  async function adopt(turn: Turn, group: Group, trip: Trip): Promise<void> {
    const plan = shortId(JSON.stringify(trip.plan.days));
    const earlier = group.tripId === trip.id ? (group.lately ?? []) : [];
    const restored = earlier.at(-1)?.plan === plan ? undefined : earlier.findLast((one) => one.plan === plan);
    const wishes = restored ? restored.wishes : group.orderedWishes;
    const lately = [...earlier.filter((one) => one.plan !== plan), { plan, wishes }].slice(-PLANS_REMEMBERED);
    const adopted = { ...group, tripId: trip.id, plannedWishes: wishes, lately };
    saveGroup(turn, adopted);
    if (group.members.length > 1) await keepTrip(turn, trip.id);
    await resurvey(hall, turn, adopted);
  }

  async function tripSaved(turn: Turn, trip: Trip): Promise<void> {
    if (!turn.conversation.isGroup) return;
    const group = await groupIn(turn);
    if (group && (group.tripId === trip.id || (trip.version === 1 && leads(turn, group)))) {
      const { tripId, replaced = [] } = group;
      const replaces = tripId !== undefined && tripId !== trip.id;
      if (!tripId) retireBoard(turn, group);
      if (replaces && isFormed(group)) turn.post(textCard(groupWords[turn.language].replaced));
      await adopt(turn, replaces ? { ...group, replaced: [...replaced, tripId].slice(-MOST_TRIPS) } : group, trip);
    } else if (group && isFormed(group)) {
      if (group.tripId) await makeCurrent(turn, group.tripId);
    } else if (trip.version === 1) {
      const founded = foundGroup(hall, turn);
      await adopt(turn, (turn.user.anonymous ? undefined : await joined(hall, turn, founded)) ?? founded, trip);
    }
  }

  /** It is planned anew, because it was made without the members' dates, wishes and limits. */
  async function makeOurs(turn: Turn, { id, asked }: Trip): Promise<void> {
    const group = await groupIn(turn);
    if (!group || group.tripId === id || refusesNonOrganiser(hall, turn, group)) return;
    const isTooFew = (asked.adults ?? 0) + (asked.children ?? 0) < group.members.length;
    await hall.talk.startPlan(turn, isTooFew ? without(asked, "adults") : asked);
  }

  return {
    actions: [
      organiserAction(hall, "group-plan", planIt),
      organiserAction(hall, "group-update", (turn, group) => {
        if (!updatePlan(hall, turn, group)) aside(hall, turn, groupWords[turn.language].nothingNew);
      }),
      tripAction("group-adopt", "update", makeOurs),
    ],
    async overhear(turn, { text }) {
      const group = PLAN_IT.test(text.trim()) ? await groupIn(turn) : undefined;
      if (!group?.vote || group.tripId) return false;
      if (!refusesNonOrganiser(hall, turn, group)) await planIt(turn, group);
      return true;
    },
    shapeOrder,
    tripSaved,
    async tripRemoved(turn, tripId) {
      const group = await groupIn(turn);
      if (group?.tripId !== tripId) return;
      saveGroup(turn, { ...group, tripId: undefined, plannedWishes: undefined });
      turn.remove(findings);
    },
    async organises(turn, trip) {
      const group = await groupIn(turn);
      if (group?.tripId === trip.id && isFormed(group)) return leads(turn, group);
      return trip.owner === turn.user.id || turn.user.isAdmin === true || (group !== undefined && leads(turn, group));
    },
  };
}
