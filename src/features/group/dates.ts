import { textCard } from "../../chat/card.ts";
import type { Feature } from "../../conversation/feature.ts";
import type { Turn } from "../../conversation/turn.ts";
import { lengthOf, merged, Span } from "../../group/dates.ts";
import { changeMember, type Group, memberOf } from "../../group/group.ts";
import { TRIP_LIMITS } from "../../trip/request.ts";
import { readFreeDates } from "../../understand/group/free-dates.ts";
import { readCount } from "../../understand/values.ts";
import { groupWords } from "../../wording/group-replies.ts";
import { memberAction, organiserAction } from "./entry.ts";
import type { Hall } from "./hall.ts";
import { aside, publish } from "./live.ts";
import { listed, quoted, spanText } from "./phrases.ts";
import { plannedAlready, type Question, questionFeature, saysOnly } from "./question.ts";
import { todayIn } from "./store.ts";

/** More than the weekends of a year, and so more than anyone types or taps. */
const MOST_SPANS = 60;

function pressedSpan([first, last]: string[]): Span | undefined {
  const span = Span.safeParse({ first, last }).data;
  return span && lengthOf(span) >= 1 && lengthOf(span) <= TRIP_LIMITS.days ? span : undefined;
}

const free: Question = {
  name: "free",
  beforePlan: true,
  overhears: (message) =>
    saysOnly(message, "startDate", "endDate", "days", "month", "holiday", "unread") &&
    (message.reading.holiday !== undefined || Array.isArray(readFreeDates(message.text, message.today))),
  take({ language, user }, group, { text, today }) {
    const words = groupWords[language];
    const read = readFreeDates(text, today, memberOf(group, user.id)?.free);
    if ("unread" in read) return { trouble: words.unreadDates(quoted(read.unread)) };
    const spans = read.slice(0, MOST_SPANS);
    const dates = spans.map((span) => spanText(span, today, language));
    return {
      group: changeMember(group, user.id, { free: spans }),
      said: [words.free(memberOf(group, user.id)?.name ?? user.name, listed(dates, language, 6))],
    };
  },
};

const when: Question = {
  name: "when",
  beforePlan: true,
  organiserOnly: true,
  take({ language }, group, { text, today, reading }) {
    const words = groupWords[language];
    const { startDate: first, endDate: last, days = /^\s*\d+\s*$/.test(text) ? readCount(text) : undefined } = reading;
    if (!days || (first ?? today) < today) return { trouble: words.unreadDates(quoted(text)) };
    if (days > TRIP_LIMITS.days) return { trouble: words.tooLong(TRIP_LIMITS.days) };
    if (!first || !last) return { group: { ...group, days, dates: undefined }, said: [words.lengthFixed(days)] };
    const dates = { first, last };
    return { group: { ...group, dates }, said: [words.datesFixed(spanText(dates, today, language))] };
  },
};

export function dateFeatures(hall: Hall): Feature[] {
  async function can(turn: Turn, group: Group, args: string[]): Promise<void> {
    const span = pressedSpan(args);
    const spans = merged([...(memberOf(group, turn.user.id)?.free ?? []), ...(span ? [span] : [])]);
    const fits = span && spans.length <= MOST_SPANS;
    await publish(hall, turn, fits ? changeMember(group, turn.user.id, { free: spans }) : group);
  }

  /** Without dates, it opens them again. */
  async function fix(turn: Turn, group: Group, args: string[]): Promise<void> {
    if (group.tripId) return aside(hall, turn, plannedAlready(turn, group));
    const words = groupWords[turn.language];
    const dates = pressedSpan(args);
    await publish(hall, turn, { ...group, dates });
    turn.replace(textCard(dates ? words.datesFixed(spanText(dates, todayIn(turn), turn.language)) : words.datesOpen));
  }

  return [
    questionFeature(hall, free),
    questionFeature(hall, when),
    { actions: [memberAction(hall, "group-can", can), organiserAction(hall, "group-fix", fix)] },
  ];
}
