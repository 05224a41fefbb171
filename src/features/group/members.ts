import { textCard } from "../../chat/card.ts";
import { platformOf } from "../../chat/event.ts";
import type { Feature } from "../../conversation/feature.ts";
import type { Turn } from "../../conversation/turn.ts";
import {
  changeMember,
  type Group,
  isFormed,
  memberOf,
  unanswered,
  withMember,
  withoutMember,
} from "../../group/group.ts";
import { anonymised } from "../../group/ledger.ts";
import { sameName, tidyName } from "../../group/members.ts";
import { nameIn } from "../../trip/language.ts";
import { TRIP_LIMITS } from "../../trip/request.ts";
import { formatList } from "../../wording/format.ts";
import { groupCardWords } from "../../wording/group.ts";
import { groupWords } from "../../wording/group-replies.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { citiesIn } from "./cities.ts";
import { depart, foundGroup, groupAction, joined, memberAction, namesakesOf, withRecount } from "./entry.ts";
import { type Hall, hasPrivateLinks } from "./hall.ts";
import { aside, publish, repost } from "./live.ts";
import { showMenu } from "./menu.ts";
import { type Question, questionFeature, saysOnly } from "./question.ts";
import { dropAllLimits } from "./secrets.ts";
import { findings, groupIn, keyOf, ledgers, saveGroup } from "./store.ts";

const NUDGE_EVERY_MS = 10 * 60_000;
const LETS_GO =
  /^(?:we should|let'?s|shall we) (?:all )?(?:go somewhere|plan (?:a trip )?together)$|^(?:我们|咱们)?(?:一起规划|一起出去玩|找个地方去?玩)吧?$/i;
const I_AM_IN = /^(?:i'?m in|i am in|count me in|我也?(?:参加|去|要去)|算我一个|加我一个?)$/i;
const I_AM_OUT =
  /^(?:i'?m out|i am out|count me out|i can'?t (?:come|make it)|我(?:不去了|去不了了?|退出|不参加了?))$/i;
const GUEST_FROM = /\s+from\s+|[\s,，]*从(?=.{2})/i;

const from = (hall: Hall): Question => ({
  name: "from",
  overhears: (message) => saysOnly(message, "origin"),
  take({ language, user }, group, message) {
    const cities = citiesIn(hall, message, language);
    const [city] = cities;
    if (typeof cities === "string" || typeof city !== "object") return { trouble: String(cities) };
    const name = memberOf(group, user.id)?.name ?? user.name;
    const said = [groupWords[language].leavesFrom(name, nameIn(city, language))];
    return { group: changeMember(group, user.id, { from: city.name }), said };
  },
});

/** Naming a guest again sets where they leave from. One who was removed gets their payments back. */
const friend = (hall: Hall): Question => ({
  name: "friend",
  async take(turn, group, { text }) {
    const words = groupWords[turn.language];
    const [typed = "", home] = text.split(GUEST_FROM);
    const name = tidyName(typed);
    if (!/\p{L}/u.test(name)) return { trouble: words.noName };
    const id = `guest:${keyOf(name.toLowerCase())}`;
    if ((await namesakesOf(turn, group, id)).some((other) => sameName(other.name, name))) {
      return { trouble: words.nameTaken(name) };
    }
    const cities = home ? citiesIn(hall, await hall.talk.read(turn, home.replace(/出发$/, "")), turn.language) : [];
    if (typeof cities === "string") return { trouble: cities };
    const [city] = cities;
    const said = [words.isIn(name), ...(city ? [words.leavesFrom(name, nameIn(city, turn.language))] : [])];
    if (memberOf(group, id)) return { group: city ? changeMember(group, id, { from: city.name }) : group, said };
    if (group.members.length >= TRIP_LIMITS.travellers) return { group, said: [words.full(TRIP_LIMITS.travellers)] };
    return { group: withMember(withRecount(hall, turn, group), { id, name, guest: true, from: city?.name }), said };
  },
});

export function memberFeatures(hall: Hall): Feature[] {
  async function open(turn: Turn): Promise<void> {
    if (!turn.conversation.isGroup) return;
    const held = await groupIn(turn);
    if (held?.tripId) return showMenu(hall, turn, held);
    const before = { ...(held ?? foundGroup(hall, turn)), language: turn.language };
    const group = (held || turn.user.anonymous ? undefined : await joined(hall, turn, before)) ?? before;
    saveGroup(turn, group);
    // A new card waits a moment for its private link, and so needs no edit.
    if (held || !hasPrivateLinks(hall, turn)) await repost(hall, turn, group);
  }

  async function answersForSelf(turn: Turn, isIn: boolean): Promise<boolean> {
    const before = await groupIn(turn);
    const group = before && (isIn ? await joined(hall, turn, before) : before);
    if (!group) return before !== undefined;
    const { id, name } = memberOf(group, turn.user.id) ?? turn.user;
    await (isIn ? publish(hall, turn, group) : depart(hall, turn, group, id));
    turn.reply(textCard(groupWords[turn.language][isIn ? "isIn" : "removed"](name)));
    return true;
  }

  function nudge(turn: Turn, group: Group): void {
    const { language } = group;
    const words = groupWords[language];
    const waiting = unanswered(group);
    const nowMs = turn.now.getTime();
    if (waiting.length === 0) aside(hall, turn, words.nobodyToNudge);
    else if (nowMs - (group.nudgedMs ?? 0) < NUDGE_EVERY_MS) aside(hall, turn, words.justNudged);
    else {
      saveGroup(turn, { ...group, nudgedMs: nowMs });
      const lines = waiting.map(({ member, questions }) => {
        const asked = questions.map((question) => groupCardWords[language].question[question]);
        return [
          { text: member.name, mention: member.id },
          itineraryWords[language].aside("", formatList(asked, language)),
        ];
      });
      turn.post({
        ...textCard(`🔔 ${words.nudge}`, ...lines),
        buttons: [[{ label: groupCardWords[language].title, action: "group" }]],
      });
    }
  }

  const planTogether = ({ language }: Turn) => ({ label: groupCardWords[language].planTogether, action: "group" });

  function greet(turn: Turn): void {
    const words = groupWords[turn.language];
    turn.post({
      sections: [
        { lines: [words.hello, platformOf(turn.conversation.id) === "web" ? words.helloRoom : words.helloHow] },
        { lines: words.helloWays },
      ],
      buttons: [[{ ...planTogether(turn), primary: true }]],
    });
  }

  const own: Feature = {
    commands: [
      {
        name: "group",
        description: { en: groupWords.en.groupCommand, zh: groupWords.zh.groupCommand },
        response: "public",
        groupsOnly: true,
        handle: open,
      },
    ],
    actions: [
      { name: "group", response: "public", handle: open },
      memberAction(hall, "group-join", (turn, group) => publish(hall, turn, group)),
      groupAction(hall, "group-leave", (turn, group) => depart(hall, turn, group, turn.user.id)),
      groupAction(hall, "group-nudge", nudge),
    ],
    welcomeButtons: (turn) => (turn.conversation.isGroup ? [planTogether(turn)] : []),
    async overhear(turn, { text }) {
      if (!turn.conversation.isGroup) return false;
      const said = text.replace(/[\s!！.。?？]+$/, "").replace("’", "'");
      if (LETS_GO.test(said)) await open(turn);
      else if (I_AM_IN.test(said) || I_AM_OUT.test(said)) return answersForSelf(turn, I_AM_IN.test(said));
      return LETS_GO.test(said);
    },
    async showsTrip(turn) {
      const group = await groupIn(turn);
      if (!group || (group.tripId && !isFormed(group))) return false;
      await repost(hall, turn, group);
      return true;
    },
    async membership(turn, change) {
      if (!turn.conversation.isGroup) return;
      const group = await groupIn(turn);
      if (change === "bot-added") greet(turn);
      if (change === "bot-removed") dropAllLimits(turn);
      if (change === "member-left" && group) await depart(hall, turn, group, turn.user.id);
    },
    async forget(turn) {
      const group = await groupIn(turn);
      if (!group) return [];
      const { id } = turn.user;
      if (memberOf(group, id)) turn.remove(findings);
      if (isFormed(group)) await depart(hall, turn, group, id);
      else if (memberOf(group, id)) {
        // A plan that nobody else joined needs no recount, and its card no edit.
        dropAllLimits(turn);
        saveGroup(turn, withoutMember(group, id));
      }
      const ledger = await turn.load(ledgers);
      if (!ledger) return [];
      turn.save(ledgers, anonymised(ledger, id));
      return ledger.people.some((person) => person.id === id) ? [groupWords[turn.language].shareRemains] : [];
    },
  };
  return [own, questionFeature(hall, from(hall)), questionFeature(hall, friend(hall))];
}
