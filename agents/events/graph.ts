import { setMaxListeners } from "node:events";
import { Annotation, END, START, StateGraph } from "@langchain/langgraph/web";
import { findMusic } from "../../src/sources/music/playlist.ts";
import type { Outside } from "../../src/sources/outside.ts";
import type { Sources } from "../../src/sources/sources.ts";
import { findVenues } from "../../src/sources/venues/venues.ts";
import type { Call, SpecialistFor } from "../../src/specialists/contract.ts";
import {
  type EVENT_STEPS,
  type EventAnswer,
  type EventWishes,
  type Flights,
  type Music,
  NO_MUSIC,
  type Occasion,
  planEvent,
  type Venues,
} from "../../src/specialists/events.ts";
import type { findTickets } from "../../src/specialists/tickets.ts";
import { nameIn } from "../../src/trip/language.ts";
import { eventWords } from "../../src/wording/events.ts";
import { estimateCost } from "./estimate.ts";
import { findFlights } from "./flights.ts";
import { type EventBrief, gatherBrief } from "./gather.ts";

interface EventTeam extends Outside {
  sources: Sources;
  tickets: SpecialistFor<typeof findTickets>;
}

const PLAYLIST_MINUTES: Record<Occasion, number> = { wedding: 180, birthday: 120, party: 120, offsite: 60 };

const EventState = Annotation.Root({
  wishes: Annotation<EventWishes>,
  brief: Annotation<EventBrief>,
  flights: Annotation<Flights | undefined>,
  venues: Annotation<Venues>,
  songs: Annotation<Music | undefined>,
  answer: Annotation<EventAnswer | undefined>,
});
type State = typeof EventState.State;

const delegates = ({ answer, brief }: State) =>
  answer
    ? END
    : [...(brief.isFar ? ["findFlights"] : []), "findVenues", ...(brief.music === NO_MUSIC ? [] : ["findPlaylist"])];

function graphFor(team: EventTeam, call: Call) {
  const { language, signal } = call;

  /** `work` says how many things it found. */
  async function reporting<Value>(
    step: (typeof EVENT_STEPS)[number],
    work: Promise<Value>,
    count: (value: Value) => number,
  ) {
    call.progress({ step, state: "started" });
    const value = await work;
    call.progress({ step, state: count(value) > 0 ? "done" : "failed", count: count(value) });
    return value;
  }

  async function gather({ wishes }: State) {
    const brief = await gatherBrief(wishes, team, call);
    return "asks" in brief ? { answer: brief } : { brief };
  }

  async function flights({ brief }: State) {
    // The ticket agent may be a remote one that is down, and the rest is worth having without it.
    const search = findFlights(team.tickets, brief, call).catch((err): Flights => {
      signal.throwIfAborted();
      team.log.warn({ err }, "An event's flights could not be searched");
      return { offers: [], bothWays: false, notes: [eventWords[language].flightsFailed], credits: [] };
    });
    return { flights: await reporting("flights", search, ({ offers }) => offers.length) };
  }

  async function venues({ brief: { to, occasion, guests }, wishes }: State) {
    const search = findVenues(team, { city: to, occasion, guests, chosen: wishes.venue, language, signal });
    return { venues: await reporting("venues", search, (found) => found.venues.length + found.pages.length) };
  }

  async function playlist({ brief: { music, occasion } }: State) {
    const search = findMusic(team, music, PLAYLIST_MINUTES[occasion], signal);
    return { songs: await reporting("playlist", search, (found) => found.playlist?.tracks.length ?? 0) };
  }

  async function join({ brief, flights, venues, songs }: State): Promise<{ answer: EventAnswer }> {
    const { from, to, isFar: _, ...details } = brief;
    const found = { flights, venues, songs };
    const estimate = estimateCost(brief, found, (await team.sources.rates(signal)).value);
    const centre = { lat: to.lat, lon: to.lon };
    const cityNames = { origin: nameIn(from, language), destination: nameIn(to, language) };
    return {
      answer: {
        status: "ok",
        ...details,
        origin: from.name,
        destination: to.name,
        cityNames,
        centre,
        ...found,
        estimate,
      },
    };
  }

  return new StateGraph(EventState)
    .addNode({ gather, findFlights: flights, findVenues: venues, findPlaylist: playlist, join })
    .addEdge(START, "gather")
    .addConditionalEdges("gather", delegates)
    .addEdge("findFlights", "join")
    .addEdge("findVenues", "join")
    .addEdge("findPlaylist", "join")
    .compile();
}

/** It asks for one missing detail at a time. With all five, its specialists work side by side. */
export const createEventCoordinator = (team: EventTeam): SpecialistFor<typeof planEvent> => ({
  ...planEvent,
  async run(wishes, call) {
    setMaxListeners(0, call.signal);
    const { answer } = await graphFor(team, call).invoke({ wishes }, { signal: call.signal });
    if (!answer) throw new Error("The event graph ended without an answer");
    return answer;
  },
});
