import { type Card, inRows } from "../../chat/card.ts";
import type { Feature } from "../../conversation/feature.ts";
import type { Turn } from "../../conversation/turn.ts";
import { changeMember, type Group, memberOf } from "../../group/group.ts";
import { excessIn, hasWishes, MOST_WISHES, NO_WISHES, withWishes } from "../../group/wishes.ts";
import { wishFor } from "../../planner/wishes.ts";
import { dotted } from "../../render/describe.ts";
import { nameIn } from "../../trip/language.ts";
import type { Place } from "../../trip/place.ts";
import { type Day, itemsOf } from "../../trip/plan.ts";
import type { Wish } from "../../trip/request.ts";
import type { Trip } from "../../trip/trip.ts";
import { clearsWishes } from "../../understand/group/topic.ts";
import { readWishes } from "../../understand/group/wishes.ts";
import { read } from "../../understand/read.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { groupIn, leads } from "../trips/access.ts";
import { tripButton } from "../trips/store.ts";
import { groupButton } from "./board.ts";
import type { GroupContext } from "./context.ts";
import { joined } from "./entry.ts";
import { aside, publish, wishDigest } from "./live.ts";
import { quoted, wishesText } from "./phrases.ts";
import { updatePlan } from "./planning.ts";
import { keyOf, saveGroup } from "./store.ts";
import type { Telling } from "./telling.ts";
import { groupCardWords } from "./wording/cards.ts";
import { groupWords } from "./wording/replies.ts";

/** Two rows of each thumb. */
const MOST_STOPS = 10;

const tooMany = ({ language }: Turn) => groupWords[language].tooManyWishes(MOST_WISHES.mustSee, MOST_WISHES.vetoes);

export const wish: Telling = {
  name: "wish",
  take(turn, group, text, reading) {
    const { language, user } = turn;
    const words = groupWords[language];
    const { name = user.name, wishes: held = NO_WISHES } = memberOf(group, user.id) ?? {};
    if (clearsWishes(text)) {
      return { group: changeMember(group, user.id, { wishes: undefined }), said: [words.wishesCleared(name)] };
    }
    const told = readWishes(text, (clause) => read(clause, reading));
    const notes = [
      ...(told.unread.length > 0 ? [words.unreadWish(quoted(told.unread.join(", ")))] : []),
      ...(told.hasLimit ? [words.wishIsLimit] : []),
    ];
    if (!hasWishes(told.wishes))
      return told.hasLimit ? { group, said: notes } : { trouble: words.unreadWish(quoted(text)) };
    const wishes = withWishes(held, told.wishes);
    if (excessIn(wishes)) return { group, said: [tooMany(turn)] };
    const noted = `⭐ ${itineraryWords[language].labelled(name, wishesText(wishes, language))}`;
    return { group: changeMember(group, user.id, { wishes }), said: [noted, ...notes] };
  },
  after(turn, group) {
    if (leads(turn, group)) updatePlan(turn, group);
  },
};

const stopsOf = (days: Day[]): Place[] => itemsOf(days, "visit", "meal").flatMap(({ place }) => place ?? []);

function stopsCard(group: Group, trip: Trip, day: number): Card {
  const { language, members } = group;
  const words = groupCardWords[language];
  const stops = stopsOf(trip.plan.days.slice(day - 1, day)).slice(0, MOST_STOPS);
  const isFor = (place: Place) => (one: Wish) => "name" in one && one.name === place.name;
  const tally = (thumb: string, kind: "likes" | "dislikes", place: Place) => {
    const count = members.filter(({ wishes }) => wishes?.[kind].some(isFor(place))).length;
    return count > 0 && `${thumb} ${count}`;
  };
  const lines = stops.map((place, at) =>
    dotted(`${at + 1}. ${nameIn(place, language)}`, tally("👍", "likes", place), tally("👎", "dislikes", place)),
  );
  const thumbs = (thumb: string, way: string) =>
    inRows(
      stops.map(({ name }, at) => ({
        label: `${thumb} ${at + 1}`,
        action: "group-thumb",
        args: [trip.id, String(day), keyOf(name), way],
      })),
      stops.length > 5 ? Math.ceil(stops.length / 2) : 5,
    );
  return {
    title: words.stopsTitle(day),
    sections: [{ lines: stops.length > 0 ? lines : [words.noStops] }],
    footer: [words.stopsHint],
    buttons: [...thumbs("👍", "up"), ...thumbs("👎", "down"), [groupButton(group, words.update, "group-update")]],
  };
}

export function thumbsFeature(context: GroupContext): Feature {
  const onDay = (
    name: string,
    handle: (turn: Turn, group: Group, trip: Trip, day: number, rest: string[]) => unknown,
  ) =>
    tripButton(name, "update", async (turn, trip, [day, ...rest]) => {
      const group = await groupIn(turn);
      const words = groupWords[turn.language];
      if (group?.tripId !== trip.id) aside(context, turn, words.notOurTrip);
      else if (!trip.plan.days[Number(day) - 1]) aside(context, turn, words.stopGone);
      else await handle(turn, group, trip, Number(day), rest);
    });
  const slotOf = (trip: Trip, day: number) => `stops-${trip.id}-${day}`;

  async function thumb(turn: Turn, before: Group, trip: Trip, day: number, [key, way]: string[]): Promise<void> {
    const place = stopsOf(trip.plan.days).find(({ name }) => keyOf(name) === key);
    if (!place) return aside(context, turn, groupWords[turn.language].stopGone);
    const group = await joined(context, turn, before);
    if (!group) return;
    const held = memberOf(group, turn.user.id)?.wishes ?? NO_WISHES;
    const wishes = withWishes(held, { ...NO_WISHES, [way === "up" ? "likes" : "dislikes"]: [wishFor(place)] });
    if (excessIn(wishes)) return aside(context, turn, tooMany(turn));
    const voted = changeMember(group, turn.user.id, { wishes });
    turn.update(slotOf(trip, day), stopsCard(voted, trip, day));
    // The trip's card says only that there are new wishes, so further votes cost it no edit.
    if (group === before && wishDigest(before) !== before.plannedWishes) saveGroup(turn, voted);
    else await publish(context, turn, voted);
  }

  context.trips.extend({
    dayButtons: ({ id }, day, { conversation, language }) =>
      conversation.isGroup
        ? [{ label: groupCardWords[language].voteOnStops, action: "group-stops", args: [id, String(day)] }]
        : [],
  });

  return {
    buttons: [
      onDay("group-stops", (turn, group, trip, day) => turn.post(stopsCard(group, trip, day), slotOf(trip, day))),
      onDay("group-thumb", thumb),
    ],
  };
}
