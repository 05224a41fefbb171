import { type Card, inRows, textCard } from "../../chat/card.ts";
import { shorten } from "../../chat/lines.ts";
import type { Desk } from "../../conversation/desk.ts";
import type { Feature } from "../../conversation/feature.ts";
import type { Turn } from "../../conversation/turn.ts";
import type { Trip } from "../../trip/trip.ts";
import { tripWords } from "../../wording/trips.ts";
import { organises } from "./access.ts";
import { dropVersions } from "./earlier-versions.ts";
import { placesOf, removeTrip, titleOf } from "./lifecycle.ts";
import { currentTrip, keepTrip, loadTrip, MOST_TRIPS, shelfOf, storeTrip } from "./store.ts";
import { sayNoTrip, tripAction } from "./views.ts";

const CALLS_IT_OFF =
  /^(?:please )?(?:delete|remove|scrap|drop|cancel) (?:this|the|my|our) (?:whole )?(?:trip|plan|itinerary)\W*$|^(?:(?:删除|删掉|取消)(?:这个|这趟)?行程|把?(?:这个|这趟)?行程(?:删了|删掉|取消)|算了[,，]?不去了)[吧。！!]*$/i;

async function listCard(turn: Turn): Promise<Card | undefined> {
  const { language } = turn;
  const words = tripWords[language];
  const { current, entries } = await shelfOf(turn);
  if (entries.length === 0) return undefined;
  const newestFirst = entries.toReversed();
  const lines = newestFirst.map((entry, at) => {
    const marks = [entry.id === current && words.current, entry.kept && words.kept].filter(Boolean);
    return [`${at + 1}. ${titleOf(entry, language)}`, ...marks].join(" · ");
  });
  const buttons = newestFirst.map((entry, at) => ({
    label: `${at + 1}. ${shorten(placesOf(entry, language), 16)}`,
    action: "trip-menu",
    args: [entry.id],
  }));
  return {
    title: words.allTrips,
    sections: [{ lines }],
    footer: [words.bound(MOST_TRIPS)],
    buttons: inRows(buttons, 3),
  };
}

async function showMenu(turn: Turn, { id }: Trip, asking = false): Promise<void> {
  const words = tripWords[turn.language];
  const entry = (await shelfOf(turn)).entries.find((other) => other.id === id);
  if (!entry) return;
  const title = titleOf(entry, turn.language);
  const confirm = [
    { label: words.deleteForGood, action: "trip-delete", args: [id, "yes"] },
    { label: words.back, action: "trip-menu", args: [id] },
  ];
  const menu = [
    { label: words.open, action: "trip", args: [id], primary: true },
    { label: entry.kept ? words.unkeep : words.keep, action: "trip-keep", args: [id, entry.kept ? "no" : "yes"] },
    { label: words.delete, action: "trip-delete", args: [id] },
    { label: words.back, action: "trips" },
  ];
  turn.replace({
    ...textCard(asking ? words.reallyDelete(title) : title),
    buttons: inRows(asking ? confirm : menu, 2),
  });
}

export function createTripList(desk: Desk): Feature {
  const managed = (name: string, handle: (turn: Turn, trip: Trip, yes: boolean) => Promise<void>) =>
    tripAction(name, "update", async (turn, trip, [answer]) => {
      if (await organises(desk, turn, trip)) await handle(turn, trip, answer === "yes");
      else turn.whisper(textCard(tripWords[turn.language].organiserOnly));
    });

  const list = (send: "reply" | "replace") => async (turn: Turn) => {
    const card = await listCard(turn);
    if (card) turn[send](card);
    else await sayNoTrip(turn);
  };

  const { en, zh } = tripWords;
  return {
    commands: [
      {
        name: "trips",
        spoken: /^(?:show(?: me)? |list )?(?:my|our) trips$|^(?:所有|全部|历史)行程$/,
        description: { en: en.tripsCommand, zh: zh.tripsCommand },
        response: "public",
        handle: list("reply"),
      },
    ],
    async overhear(turn, { text }) {
      const trip = CALLS_IT_OFF.test(text.trim()) ? await currentTrip(turn) : undefined;
      if (trip) await showMenu(turn, trip, true);
      return trip !== undefined;
    },
    actions: [
      { name: "trips", response: "update", handle: list("replace") },
      tripAction("trip-menu", "update", (turn, trip) => showMenu(turn, trip)),
      managed("trip-keep", async (turn, trip, kept) => {
        await keepTrip(turn, trip.id, kept);
        await showMenu(turn, trip);
      }),
      managed("trip-delete", async (turn, trip, confirmed) => {
        if (!confirmed) return showMenu(turn, trip, true);
        await removeTrip(desk, turn, trip.id);
        const words = tripWords[turn.language];
        const left = await listCard(turn);
        turn.replace({ ...left, sections: [{ lines: [words.deleted] }, ...(left?.sections ?? [])] });
      }),
    ],
    /** A group's trip is everyone's, so it stays, without the user's name or the versions that had their wishes. */
    async forget(turn) {
      const isOthers = ({ owner }: { owner?: string }) => owner !== turn.user.id;
      for (const { id } of (await shelfOf(turn)).entries) {
        const trip = await loadTrip(turn, id);
        if (!trip) continue;
        const plan = { ...trip.plan, omitted: trip.plan.omitted.filter(isOthers) };
        await storeTrip(turn, { ...trip, plan, owner: isOthers(trip) ? trip.owner : "" });
        await dropVersions(turn, id);
      }
      return [];
    },
  };
}
