import { z } from "zod";
import { Details } from "../../actions/details.ts";
import type { Turn } from "../../conversation/turn.ts";
import { Offer, type TicketKind, TicketSearch } from "../../specialists/tickets.ts";
import { documentKind } from "../../store/document.ts";
import { choosesByName } from "../../understand/consent.ts";

const MOST_LISTS = 8;
/** After this long, fares and seats are too old to choose from. */
const FRESH_SECONDS = 3 * 3600;

/** A search, and what was said that led to it. */
export const SearchJob = z.object({ search: TicketSearch, details: Details });

/** Options as they were shown, in the order of their numbers. */
const List = SearchJob.extend({
  id: z.string(),
  owner: z.string(),
  atMs: z.number(),
  offers: z.array(Offer),
  recommended: z.string().optional(),
  searchUrl: z.string(),
});
export type List = z.infer<typeof List>;

const lists = documentKind({
  name: "ticket-lists",
  scope: "conversation",
  version: 2,
  schema: z.array(List),
  keepSeconds: FRESH_SECONDS,
});

export const listsIn = async (turn: Turn): Promise<List[]> =>
  ((await turn.load(lists)) ?? []).filter(({ atMs }) => turn.now.getTime() - atMs < FRESH_SECONDS * 1000);

export async function keepList(turn: Turn, list: Omit<List, "owner" | "atMs">): Promise<void> {
  const kept = { ...list, owner: turn.user.id, atMs: turn.now.getTime() };
  turn.save(lists, [...(await listsIn(turn)), kept].slice(-MOST_LISTS));
}

/** The user's own, or else the chat's. */
export async function latestList(turn: Turn, kind: TicketKind | undefined): Promise<List | undefined> {
  const all = (await listsIn(turn)).filter(({ search }) => !kind || search.kind === kind);
  return all.findLast(({ owner }) => owner === turn.user.id) ?? all.at(-1);
}

/** Whether all that was said of the route, the day and the class is true of the list. */
export function isAbout(
  { search }: List,
  { origin, destinations, startDate, seatClass, timeOfDay, artist }: Details,
): boolean {
  const pairs = [
    [origin, search.from],
    [destinations?.at(-1), search.to],
    [startDate, search.date],
    [seatClass, search.seatClass],
    [timeOfDay, search.timeOfDay],
    [artist, search.artist],
  ];
  return pairs.every(([said, searched]) => said === undefined || said === searched);
}

/** The option that "book G88" or "The Herons" names. Of several, the one that can be booked here. */
export function offerNamed({ offers }: List, text: string): Offer | undefined {
  const named = offers.filter((offer) =>
    choosesByName(text, offer.kind === "concert" ? offer.title : (offer.ride.service ?? "")),
  );
  const bookable = named.filter((offer) => offer.bookable);
  return [named, bookable].find(({ length }) => length === 1)?.[0];
}

export async function forgetLists(turn: Turn): Promise<void> {
  const all = await turn.load(lists);
  turn.save(
    lists,
    (all ?? []).filter(({ owner }) => owner !== turn.user.id),
  );
}
