import { textCard } from "../../chat/card.ts";
import type { Feature } from "../../conversation/feature.ts";
import type { Turn } from "../../conversation/turn.ts";
import { lengthOf, merged, Span } from "../../group/dates.ts";
import { changeMember, type Group, memberOf } from "../../group/group.ts";
import { TRIP_LIMITS } from "../../trip/request.ts";
import { readFreeDates } from "../../understand/group/free-dates.ts";
import { read } from "../../understand/read.ts";
import { readCount } from "../../understand/values.ts";
import type { GroupContext } from "./context.ts";
import { onMemberButton, onOrganiserButton } from "./entry.ts";
import { aside, publish } from "./live.ts";
import { listed, quoted, spanText } from "./phrases.ts";
import { todayIn } from "./store.ts";
import { plannedAlready, type Telling } from "./telling.ts";
import { groupWords } from "./wording/replies.ts";

/** More than the weekends of a year, and so more than anyone types or taps. */
const MOST_SPANS = 60;

function pressedSpan([first, last]: string[]): Span | undefined {
  const span = Span.safeParse({ first, last }).data;
  return span && lengthOf(span) >= 1 && lengthOf(span) <= TRIP_LIMITS.days ? span : undefined;
}

export const freeDates: Telling = {
  name: "free",
  beforePlan: true,
  take({ language, user }, group, text, { today }) {
    const words = groupWords[language];
    const told = readFreeDates(text, today, memberOf(group, user.id)?.free);
    if ("unread" in told) return { trouble: words.unreadDates(quoted(told.unread)) };
    const spans = told.slice(0, MOST_SPANS);
    const dates = spans.map((span) => spanText(span, today, language));
    return {
      group: changeMember(group, user.id, { free: spans }),
      said: [words.free(memberOf(group, user.id)?.name ?? user.name, listed(dates, language, 6))],
    };
  },
};

export const fixedDates: Telling = {
  name: "when",
  beforePlan: true,
  organiserOnly: true,
  take({ language }, group, text, context) {
    const { today } = context;
    const words = groupWords[language];
    const {
      startDate: first,
      endDate: last,
      days = Number.isInteger(Number(text)) ? readCount(text) : undefined,
    } = read(text, context);
    if (!days || (first ?? today) < today) return { trouble: words.unreadDates(quoted(text)) };
    if (days > TRIP_LIMITS.days) return { trouble: words.tooLong(TRIP_LIMITS.days) };
    if (!first || !last) return { group: { ...group, days, dates: undefined }, said: [words.lengthFixed(days)] };
    const dates = { first, last };
    return { group: { ...group, dates }, said: [words.datesFixed(spanText(dates, today, language))] };
  },
};

export function datesFeature(context: GroupContext): Feature {
  async function can(turn: Turn, group: Group, args: string[]): Promise<void> {
    const span = pressedSpan(args);
    const spans = merged([...(memberOf(group, turn.user.id)?.free ?? []), ...(span ? [span] : [])]);
    const fits = span && spans.length <= MOST_SPANS;
    await publish(context, turn, fits ? changeMember(group, turn.user.id, { free: spans }) : group);
  }

  /** Without dates, it opens them again. */
  async function fix(turn: Turn, group: Group, args: string[]): Promise<void> {
    if (group.tripId) return aside(context, turn, plannedAlready(turn, group));
    const words = groupWords[turn.language];
    const dates = pressedSpan(args);
    await publish(context, turn, { ...group, dates });
    turn.replace(textCard(dates ? words.datesFixed(spanText(dates, todayIn(turn), turn.language)) : words.datesOpen));
  }

  return { buttons: [onMemberButton(context, "group-can", can), onOrganiserButton(context, "group-fix", fix)] };
}
