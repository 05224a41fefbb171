import { patching } from "../../actions/action.ts";
import type { Card, Section } from "../../chat/card.ts";
import type { Feature } from "../../conversation/feature.ts";
import type { Turn } from "../../conversation/turn.ts";
import { type Group, isFormed } from "../../group/group.ts";
import { costFor, type Ride, timesToWaitFor } from "../../group/journeys.ts";
import { byOrigin, type Member } from "../../group/members.ts";
import { MODE_ICONS } from "../../render/cards/icons.ts";
import { dotted, sumText } from "../../render/describe.ts";
import type { Language } from "../../trip/language.ts";
import type { Money } from "../../trip/money.ts";
import { itemsOf, type Plan } from "../../trip/plan.ts";
import type { Trip } from "../../trip/trip.ts";
import { formatDate, formatDuration, formatMoney, formatTime } from "../../wording/format.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { cityCalled } from "../../world/gazetteer/gazetteer.ts";
import { groupIn } from "../trips/access.ts";
import { loadTrip } from "../trips/store.ts";
import { boardButton, groupButton, limitsButton } from "./board.ts";
import type { GroupContext } from "./context.ts";
import { onGroupButton } from "./entry.ts";
import { aside, wishDigest } from "./live.ts";
import { ownJourneyLines } from "./own-journeys.ts";
import { absenceLines, few, membersLine, namesOf, organiserName, roughly, wishLines } from "./phrases.ts";
import { type Findings, findings, ownRoute, todayIn } from "./store.ts";
import { groupCardWords } from "./wording/cards.ts";
import { groupWords } from "./wording/replies.ts";

const ORIGINS_SHOWN = 4;

const instantText = (instant: string, language: Language) => `${formatDate(instant, language)} ${formatTime(instant)}`;

function costText(plan: Plan, member: Pick<Member, "from">, found: Findings | undefined, language: Language): string {
  const cost = costFor(plan, ownRoute(found, member, plan), found?.rates ?? plan.rates);
  return itineraryWords[language].about(sumText(roughly(cost), language));
}

function rideText({ mode, minutes, price, service }: Ride, language: Language): string {
  const { about, priceUnknown } = itineraryWords[language];
  const hedged = service ? String : about;
  return dotted(
    `${MODE_ICONS[mode]} ${service?.name ?? itineraryWords[language].mode[mode]}`,
    service && `${instantText(service.start, language)}–${formatTime(service.end)}`,
    hedged(formatDuration(minutes, language)),
    price ? hedged(formatMoney(price, language)) : priceUnknown,
  );
}

function nightText(why: string, price: Money | undefined, language: Language): string {
  const { about, priceUnknown } = itineraryWords[language];
  return dotted(why, price ? about(formatMoney(roughly(price), language)) : priceUnknown);
}

const waitsFor = ({ members }: Group, plan: Plan, found: Findings | undefined) =>
  timesToWaitFor(
    plan,
    members.flatMap((member) => ownRoute(found, member, plan) ?? []),
  );

export function tripCardFeature(context: GroupContext): Feature {
  const whoFrom = ({ from, members }: { from: string; members: Member[] }, language: Language, most?: number) =>
    itineraryWords[language].aside(namesOf(members, language, most), cityCalled(context.gazetteer, from, language));

  /** A card's own lists are cut to fit a phone. This one has everybody. */
  async function showCosts(turn: Turn, group: Group): Promise<void> {
    const { language } = turn;
    const words = groupCardWords[language];
    const { labelled } = itineraryWords[language];
    const [trip, found] = [await loadTrip(turn, group.tripId), await turn.load(findings)];
    if (!trip) return aside(context, turn, groupWords[language].oldCard);
    const { plan } = trip;
    const everyone = Number.POSITIVE_INFINITY;
    const sections: Section[] = byOrigin(group.members).map((origin) => {
      const { out, back } = ownRoute(found, origin, plan) ?? {};
      const rides = [
        out && labelled(words.out, rideText(out, language)),
        out?.extraNight && nightText(words.nightBefore, out.extraNight.price, language),
        back && labelled(words.back, rideText(back, language)),
        back?.extraNight && nightText(words.nightAfter, back.extraNight.price, language),
      ];
      const none = origin.from === plan.request.origin ? words.inPlan : words.noJourney;
      return {
        heading: labelled(whoFrom(origin, language, everyone), costText(plan, origin, found, language)),
        lines: out || back ? rides.flatMap((ride) => ride ?? []) : [none],
      };
    });
    const others = group.members.filter(({ from }) => !from);
    if (others.length > 0) {
      const heading = labelled(namesOf(others, language, everyone), costText(plan, {}, found, language));
      sections.push({ heading, lines: [plan.request.origin ? words.inPlan : words.noOrigin] });
    }
    const stops = itemsOf(plan.days, "visit", "meal");
    const [first, last] = [stops[0], stops.at(-1)];
    const travels = group.members.some((member) => ownRoute(found, member, plan)?.out);
    turn.reply({
      title: words.costsTitle,
      sections,
      footer:
        travels && first && last
          ? [words.planRuns(instantText(first.start, language), instantText(last.end, language)), words.estimates]
          : undefined,
    });
  }

  async function waitForAll(turn: Turn, group: Group): Promise<void> {
    const stored = await loadTrip(turn, group.tripId);
    const added = stored ? waitsFor(group, stored.plan, await turn.load(findings)) : [];
    if (!stored || added.length === 0) return aside(context, turn, groupWords[turn.language].nobodyLate);
    const kept = (stored.asked.pins ?? []).filter(({ type }) => !added.some((pin) => pin.type === type));
    turn.submit(patching(stored, { pins: [...kept, ...added] }));
  }

  async function tripCard(turn: Turn, { id, plan }: Trip, card: Card): Promise<Card> {
    const group = await groupIn(turn);
    if (!group) return card;
    const { language } = turn;
    const words = groupCardWords[language];
    const rows = card.buttons ?? [];
    if (group.tripId !== id) {
      const sections = [...card.sections, { lines: [words.sidePlan] }];
      const own = [{ label: words.adopt, action: "group-adopt", args: [id] }, boardButton(group)];
      return isFormed(group) ? { ...card, sections, buttons: [...rows, own] } : card;
    }
    const found = await turn.load(findings);
    const costs = byOrigin(group.members)
      .filter((origin) => ownRoute(found, origin, plan))
      .map((origin) =>
        itineraryWords[language].labelled(whoFrom(origin, language, 3), costText(plan, origin, found, language)),
      );
    const hasNews = wishDigest(group) !== group.plannedWishes;
    const waits = waitsFor(group, plan, found).map(({ type, time }) => words.misses[type](time));
    const extraNights = (["out", "back"] as const).flatMap((way) => {
      const riders = group.members.filter((member) => ownRoute(found, member, plan)?.[way]?.extraNight);
      return riders.length > 0 ? words[way === "out" ? "comesEarly" : "staysOn"](namesOf(riders, language, 3)) : [];
    });
    const away = [...absenceLines(group, plan, todayIn(turn), language), ...ownJourneyLines(group, plan, language)];
    const sections = [
      { lines: [membersLine(group, language), ...away] },
      { heading: `🧳 ${words.eachCost}`, lines: [...few(costs, language, ORIGINS_SHOWN), ...waits, ...extraNights] },
      { heading: words.wishes, lines: wishLines(group.members, language, found?.fates) },
      { lines: hasNews ? [words.news(organiserName(group, language))] : [] },
    ];
    const own = [
      groupButton(group, words.join, "group-join"),
      groupButton(group, words.wish, "group-wish"),
      ...limitsButton(context, turn, group, words.limits),
      groupButton(group, words.group, "group-menu"),
    ];
    const due = [
      ...(hasNews ? [groupButton(group, words.update, "group-update")] : []),
      ...(waits.length > 0 ? [groupButton(group, words.wait, "group-wait")] : []),
    ];
    return {
      ...card,
      sections: [...card.sections, ...sections.filter(({ lines }) => lines.length > 0)],
      buttons: [...rows, own, ...(due.length > 0 ? [due] : [])],
    };
  }

  const buttons = [
    onGroupButton(context, "group-costs", showCosts, "public"),
    onGroupButton(context, "group-wait", waitForAll, "public"),
  ];
  context.trips.extend({ card: tripCard });
  return { buttons };
}
