import { z } from "zod";
import { editing } from "../../actions/action.ts";
import { Edit } from "../../actions/edit.ts";
import { type Button, type Card, inRows, textCard } from "../../chat/card.ts";
import type { ButtonHandler, Feature } from "../../conversation/feature.ts";
import { shortId } from "../../conversation/short-id.ts";
import type { Turn } from "../../conversation/turn.ts";
import { leaderOf } from "../../group/vote.ts";
import { documentKind } from "../../store/document.ts";
import { Language } from "../../trip/language.ts";
import { TRIP_LIMITS } from "../../trip/request.ts";
import type { Trip } from "../../trip/trip.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { groupIn, organises } from "../trips/access.ts";
import { loadTrip } from "../trips/store.ts";
import type { GroupContext } from "./context.ts";
import { aside } from "./live.ts";
import { namesOf } from "./phrases.ts";
import { groupCardWords } from "./wording/cards.ts";
import { groupWords } from "./wording/replies.ts";

const MOST_KEPT = 10;

/** A vote between some changes to a planned trip. An option with no edits is the plan as it stands. */
const Poll = z.object({
  id: z.string(),
  tripId: z.string(),
  language: Language,
  options: z.array(z.object({ name: z.string(), edits: z.array(Edit) })),
  /** `choice` is an option's name. */
  voters: z.array(z.object({ id: z.string(), name: z.string(), choice: z.string() })),
});
type Poll = z.infer<typeof Poll>;

const polls = documentKind({
  name: "polls",
  scope: "conversation",
  version: 1,
  schema: z.array(Poll),
  keepSeconds: 30 * 24 * 3600,
});

const pollsIn = async (turn: Turn) => (await turn.load(polls)) ?? [];
const slotOf = ({ id }: Poll) => `poll-${id}`;

async function revise(turn: Turn, change: (held: Poll[]) => Poll[]): Promise<void> {
  const held = await pollsIn(turn);
  if (held.length > 0) turn.save(polls, change(held));
}

function pollCard({ id, options, voters, language }: Poll, outcome?: string[]): Card {
  const { poll } = groupWords[language];
  const { votes, closeVote } = groupCardWords[language];
  const tally = options.map(({ name }) => {
    const own = voters.filter(({ choice }) => choice === name);
    return itineraryWords[language].labelled(name, own.length > 0 ? namesOf(own, language) : votes(0));
  });
  const ballot = options.map(({ name }, at) => ({ label: name, action: "poll-vote", args: [id, String(at)] }));
  return {
    title: poll.title,
    ...textCard(...tally, ...(outcome ?? [poll.how])),
    buttons: outcome ? undefined : [...inRows(ballot, 2), [{ label: closeVote, action: "poll-close", args: [id] }]],
  };
}

/** The button with which anyone in the group can put these options to a vote. */
export async function pollButton(turn: Turn, trip: Trip, options: Poll["options"]): Promise<Button> {
  const { language } = turn;
  const id = shortId(turn.id, "poll");
  turn.save(
    polls,
    [...(await pollsIn(turn)), { id, tripId: trip.id, language, options, voters: [] }].slice(-MOST_KEPT),
  );
  return { label: groupWords[language].poll.open, action: "poll-open", args: [id] };
}

export function pollsFeature(context: GroupContext): Feature {
  type Handler = (turn: Turn, poll: Poll, trip: Trip, args: string[]) => void | Promise<void>;

  const onPoll = (name: string, handle: Handler): ButtonHandler => ({
    name,
    response: "update",
    async handle(turn, { args: [id, ...args] }) {
      const poll = (await pollsIn(turn)).find((one) => one.id === id);
      const trip = poll && (await loadTrip(turn, poll.tripId));
      const isReplaced = trip && (await groupIn(turn))?.replaced?.includes(trip.id);
      if (poll && trip && !isReplaced) await handle(turn, poll, trip, args);
      else aside(context, turn, groupWords[turn.language].poll.over);
    },
  });

  const vote: Handler = async (turn, before, _, [at]) => {
    const { id, name, anonymous } = turn.user;
    const choice = before.options[Number(at)]?.name;
    const others = before.voters.filter((voter) => voter.id !== id);
    if (!choice || anonymous || others.length >= TRIP_LIMITS.travellers) return;
    const poll = { ...before, voters: [...others, { id, name, choice }] };
    await revise(turn, (held) => held.map((one) => (one.id === poll.id ? poll : one)));
    turn.update(slotOf(poll), pollCard(poll));
  };

  const close: Handler = async (turn, poll, trip) => {
    const said = groupWords[turn.language];
    if (!(await organises(turn, trip))) return aside(context, turn, said.poll.organiserCloses);
    const ballots = Object.fromEntries(poll.voters.map(({ id, choice }) => [id, choice]));
    const leader = leaderOf({ options: poll.options, ballots }, turn.user.id);
    // Unlike a city, neither has to be chosen.
    if (!leader || leader.tie === "first") return aside(context, turn, said.poll.level);
    const { name, edits } = leader.option;
    const words = groupWords[poll.language];
    const votes = poll.voters.filter(({ choice }) => choice === name).length;
    await revise(turn, (held) => held.filter(({ id }) => id !== poll.id));
    const tie = leader.tie ? [words.tie.organiser] : [];
    turn.update(slotOf(poll), pollCard(poll, [words.poll.wins(name, votes), ...tie]));
    if (edits.length > 0) turn.submit(editing(trip.id, ...edits));
  };

  context.trips.extend({
    removed: (turn, id) => revise(turn, (held) => held.filter(({ tripId }) => tripId !== id)),
  });

  return {
    buttons: [
      onPoll("poll-open", (turn, poll) => turn.update(slotOf(poll), pollCard(poll))),
      onPoll("poll-vote", vote),
      onPoll("poll-close", close),
    ],
    async forget(turn) {
      const isOther = ({ id }: { id: string }) => id !== turn.user.id;
      await revise(turn, (held) => held.map((poll) => ({ ...poll, voters: poll.voters.filter(isOther) })));
      return [];
    },
  };
}
