import { type ActionOf, editing } from "../../actions/action.ts";
import { textCard } from "../../chat/card.ts";
import { offer } from "../../conversation/offers.ts";
import type { Turn } from "../../conversation/turn.ts";
import { changeMember, type Group, memberOf } from "../../group/group.ts";
import type { OwnTime } from "../../group/members.ts";
import { isDuring, sightsMissed } from "../../group/own-times.ts";
import { type Language, nameIn } from "../../trip/language.ts";
import type { Plan } from "../../trip/plan.ts";
import { EDGES, type Edge } from "../../trip/stations.ts";
import { formatDate } from "../../wording/format.ts";
import { groupIn } from "../trips/access.ts";
import { loadTrip } from "../trips/store.ts";
import type { GroupContext } from "./context.ts";
import { joined } from "./entry.ts";
import { publish } from "./live.ts";
import { few, listed } from "./phrases.ts";
import { groupCardWords } from "./wording/cards.ts";

const MOST_NAMED = 4;

function ownTimeLine(name: string, edge: Edge, when: OwnTime, plan: Plan, language: Language): string {
  const words = groupCardWords[language].ownJourney;
  const missed = sightsMissed(plan, edge, when).map((place) => nameIn(place, language));
  const moment = [formatDate(when.date, language), when.time].filter(Boolean).join(" ");
  return words.line(words[edge](name, moment), missed.length > 0 ? listed(missed, language, MOST_NAMED) : undefined);
}

/** Who comes or goes apart from the others, and what they miss. */
export const ownJourneyLines = ({ members }: Group, plan: Plan, language: Language): string[] =>
  few(
    members.flatMap((member) =>
      EDGES.flatMap((edge) => {
        const when = member[edge];
        return when && isDuring(plan, when) ? [ownTimeLine(member.name, edge, when, plan, language)] : [];
      }),
    ),
    language,
    MOST_NAMED,
  );

/** Notes it for all to see. Whether everyone waits is the group's to decide, so that is only a button. */
export async function noteOwnJourney(context: GroupContext, turn: Turn, { edge, when }: ActionOf<"ownJourney">) {
  const before = await groupIn(turn);
  const trip = await loadTrip(turn, before?.tripId);
  const group = before && trip && (await joined(context, turn, before));
  if (!trip || !group) return;
  const { language, user } = turn;
  const name = memberOf(group, user.id)?.name ?? user.name;
  await publish(context, turn, changeMember(group, user.id, { [edge]: when }));
  const { date, time } = when;
  const words = groupCardWords[language].ownJourney;
  const choices =
    time && sightsMissed(trip.plan, edge, when).length > 0
      ? [{ label: words.forAll[edge], actions: [editing(trip.id, { type: edge, date, time })] }]
      : [];
  const card = textCard(ownTimeLine(name, edge, when, trip.plan, language), words.planStays);
  await offer(turn, { card, choices, standing: true });
}
