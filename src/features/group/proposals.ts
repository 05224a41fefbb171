import { z } from "zod";
import { type ActionOf, editing } from "../../actions/action.ts";
import { type Card, textCard } from "../../chat/card.ts";
import type { ButtonHandler, Feature } from "../../conversation/feature.ts";
import { shortId } from "../../conversation/short-id.ts";
import type { Turn } from "../../conversation/turn.ts";
import { memberOf } from "../../group/group.ts";
import { wishTexts } from "../../render/cards/request-text.ts";
import { documentKind } from "../../store/document.ts";
import { Language, nameIn } from "../../trip/language.ts";
import type { Place } from "../../trip/place.ts";
import { itemsOf } from "../../trip/plan.ts";
import { Request } from "../../trip/request.ts";
import type { Trip } from "../../trip/trip.ts";
import { wishWords } from "../../wording/wishes.ts";
import { groupIn, organises } from "../trips/access.ts";
import { loadTrip } from "../trips/store.ts";
import type { GroupContext } from "./context.ts";
import { aside } from "./live.ts";
import { namesOf } from "./phrases.ts";
import { groupCardWords } from "./wording/cards.ts";
import { groupWords } from "./wording/replies.ts";

const MOST_OPEN = 30;
const MOST_BACKERS = 50;

const Person = z.object({ id: z.string(), name: z.string() });
const Proposal = z.object({
  id: z.string(),
  by: Person,
  backers: z.array(Person),
  language: Language,
  tripId: z.string(),
  /** The request that it was made on, so that accepting it later undoes nothing that happened meanwhile. */
  base: Request,
  request: Request,
  /** The places that it names, in its language. */
  names: z.record(z.string(), z.string()).optional(),
});
type Proposal = z.infer<typeof Proposal>;

const proposals = documentKind({
  name: "proposals",
  scope: "conversation",
  version: 1,
  schema: z.array(Proposal),
  keepSeconds: 30 * 24 * 3600,
});

const proposalsIn = async (turn: Turn) => (await turn.load(proposals)) ?? [];
const slotOf = ({ id }: Proposal) => `proposal-${id}`;

function changesIn({ base, request, language, names }: Proposal, trip: Trip): string[] {
  const named = [
    ...trip.cities,
    ...itemsOf(trip.plan.days, "visit", "meal", "stay").flatMap(({ place }) => place ?? []),
  ];
  const translate = (name: string) =>
    names?.[name] ?? nameIn(named.find((one) => one.name === name) ?? { name }, language);
  const phrases = (asked: Request): Record<string, string[] | undefined> => ({
    ...wishTexts({ currency: trip.plan.request.currency, ...asked }, language, translate),
    interests: asked.interests?.map((interest) => groupCardWords[language].likes(wishWords[language].tag(interest))),
    freeWishes: asked.freeWishes,
    currency: asked.currency ? [asked.currency] : [],
  });
  const [before, after] = [phrases(base), phrases(request)];
  const lines = Object.keys(after).flatMap((key) => {
    const [was = [], now = []] = [before[key], after[key]];
    const [added, dropped] = [now.filter((one) => !was.includes(one)), was.filter((one) => !now.includes(one))];
    if (added.length === 1 && dropped.length === 1) return [`• ${dropped[0]} → ${added[0]}`];
    return [...added.map((one) => `• ${one}`), ...dropped.map((one) => `• ${wishWords[language].without(one)}`)];
  });
  return lines.length > 0 ? [...new Set(lines)] : [groupWords[language].otherChange];
}

async function proposalCard(turn: Turn, proposal: Proposal, trip: Trip, verdict?: string): Promise<Card> {
  const { id, by, backers, language } = proposal;
  const words = groupWords[language];
  const group = await groupIn(turn);
  const decider = group && memberOf(group, group.organiser)?.name;
  const ending = verdict ?? (decider && words.decides(decider));
  const buttons = [
    { label: words.agree, action: "group-back", args: [id] },
    { label: words.accept, action: "group-accept", args: [id], primary: true },
    { label: words.decline, action: "group-decline", args: [id] },
  ];
  return {
    title: words.proposes(by.name),
    ...textCard(
      ...changesIn(proposal, trip),
      ...(backers.length > 0 ? [words.backedBy(namesOf(backers, language))] : []),
      ...(ending ? [ending] : []),
    ),
    buttons: verdict ? undefined : [buttons],
  };
}

/** Puts a change from someone who does not lead the trip to whoever does. `places` give its names in their language. */
export async function propose(turn: Turn, trip: Trip, request: Request, places: Place[]): Promise<void> {
  const { user, language } = turn;
  const held = await proposalsIn(turn);
  if (user.anonymous) return turn.reply(textCard(groupWords[language].anonymous));
  if (held.length >= MOST_OPEN) return turn.reply(textCard(groupWords[language].tooManyProposals));
  const { include = [], exclude = [], pins = [] } = request;
  const wanted = new Set([...include, ...exclude, ...pins].flatMap((one) => ("name" in one ? one.name : [])));
  const names = Object.fromEntries(
    places.filter(({ name }) => wanted.has(name)).map((place) => [place.name, nameIn(place, language)]),
  );
  const id = shortId(turn.id, JSON.stringify(request));
  const by = { id: user.id, name: user.name };
  const proposal = { id, by, backers: [], language, tripId: trip.id, base: trip.asked, request, names };
  turn.save(proposals, [...held, proposal]);
  turn.post(await proposalCard(turn, proposal, trip), slotOf(proposal));
}

export function proposalsFeature(context: GroupContext): Feature {
  type Handler = (turn: Turn, proposal: Proposal, trip: Trip) => Promise<void>;

  async function withProposal(turn: Turn, proposal: Proposal | undefined, handle: Handler): Promise<void> {
    const trip = await loadTrip(turn, proposal?.tripId);
    const isReplaced = trip && (await groupIn(turn))?.replaced?.includes(trip.id);
    if (proposal && trip && !isReplaced) await handle(turn, proposal, trip);
    else aside(context, turn, groupWords[turn.language].proposalGone);
  }

  const onProposal = (name: string, handle: Handler): ButtonHandler => ({
    name,
    response: "update",
    handle: async (turn, { args: [id] }) =>
      withProposal(
        turn,
        (await proposalsIn(turn)).find((one) => one.id === id),
        handle,
      ),
  });

  /** Its author may withdraw it. */
  const deciding =
    (verdict: ActionOf<"decide">["verdict"]): Handler =>
    async (turn, proposal, trip) => {
      const withdraws = verdict === "declined" && proposal.by.id === turn.user.id;
      if (!withdraws && !(await organises(turn, trip)))
        return aside(context, turn, groupWords[turn.language].organiserDecides);
      const others = (await proposalsIn(turn)).filter(({ id }) => id !== proposal.id);
      turn.save(proposals, others);
      const ending = groupWords[proposal.language][verdict](turn.user.name);
      turn.update(slotOf(proposal), await proposalCard(turn, proposal, trip, ending));
      const { base, request } = proposal;
      if (verdict === "accepted")
        turn.submit({ ...editing(trip.id, { type: "patch", base, request }), approved: true });
    };

  async function decide(turn: Turn, { verdict }: ActionOf<"decide">): Promise<void> {
    const [only, another] = await proposalsIn(turn);
    if (another) return turn.reply(textCard(groupWords[turn.language].whichProposal));
    await withProposal(turn, only, deciding(verdict));
  }

  async function back(turn: Turn, before: Proposal, trip: Trip): Promise<void> {
    const { id, name } = turn.user;
    if ([before.by, ...before.backers].some((one) => one.id === id) || before.backers.length >= MOST_BACKERS) return;
    const proposal = { ...before, backers: [...before.backers, { id, name }] };
    const all = (await proposalsIn(turn)).map((one) => (one.id === before.id ? proposal : one));
    turn.save(proposals, all);
    turn.update(slotOf(proposal), await proposalCard(turn, proposal, trip));
  }

  context.trips.extend({
    async removed(turn, tripId) {
      const held = await proposalsIn(turn);
      if (held.length > 0)
        turn.save(
          proposals,
          held.filter((proposal) => proposal.tripId !== tripId),
        );
    },
  });

  return {
    buttons: [
      onProposal("group-back", back),
      onProposal("group-decline", deciding("declined")),
      onProposal("group-accept", deciding("accepted")),
    ],
    actions: { decide },

    async forget(turn) {
      const isOther = ({ id }: { id: string }) => id !== turn.user.id;
      const held = await proposalsIn(turn);
      const left = held
        .filter(({ by }) => isOther(by))
        .map((one) => ({ ...one, backers: one.backers.filter(isOther) }));
      if (held.length > 0) turn.save(proposals, left);
      return [];
    },
  };
}
