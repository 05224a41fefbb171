import { textCard } from "../../chat/card.ts";
import { without } from "../../conversation/continue-reading.ts";
import { awaitAnswer, noteDialogue } from "../../conversation/dialogue.ts";
import type { Feature } from "../../conversation/feature.ts";
import { offer as offerChoices } from "../../conversation/offers.ts";
import { shortId } from "../../conversation/short-id.ts";
import type { Talk } from "../../conversation/talk.ts";
import { type Turn, task } from "../../conversation/turn.ts";
import { dateOf } from "../../sources/tickets/offer.ts";
import type { SpecialistFor } from "../../specialists/contract.ts";
import {
  type findTickets,
  type Offer,
  TicketAnswer,
  TicketKind,
  type TicketSearch,
} from "../../specialists/tickets.ts";
import { TRIP_LIMITS } from "../../trip/request.ts";
import { Reading } from "../../understand/reading.ts";
import { ticketWords } from "../../wording/tickets.ts";
import type { BookingDesk } from "./booking.ts";
import { nothingCard, outsideCard, resultsCard } from "./cards.ts";
import { kindIn } from "./heard.ts";
import { Errand, forgetLists, isAbout, keepList, type List, latestList, listsIn, offerNamed } from "./lists.ts";
import { askFor } from "./missing.ts";
import type { Pins } from "./pins.ts";
import { searchOf, withLastRoute } from "./search-of.ts";

/** The search that finds one offer again, whichever direction it was listed under. */
function searchFor(offer: Offer, { people }: TicketSearch): TicketSearch {
  const route = offer.kind === "concert" ? { to: offer.city } : { from: offer.ride.fromCity, to: offer.ride.toCity };
  return { kind: offer.kind, ...route, date: dateOf(offer), people, offerId: offer.id };
}

export function createSearching(
  talk: Talk,
  tickets: SpecialistFor<typeof findTickets>,
  booking: BookingDesk,
  pins: Pins,
): Feature {
  const find = task({
    name: "find-tickets",
    input: Errand,
    output: TicketAnswer,
    run: ({ search }, call) => tickets.run(search, { ...call, progress() {} }),
    async done(turn, answer, errand, taskId) {
      if (answer.status === "needs_input") return askFor(talk, turn, answer, errand.reading);
      if (answer.status === "none") return turn.reply(nothingCard(answer, turn.language));
      const offers = answer.lists.flatMap((list) => list.offers);
      const id = shortId(taskId, errand.search.kind);
      const recommended = answer.lists[0]?.recommended?.offerId;
      await keepList(turn, { ...errand, id, offers, recommended, searchUrl: answer.searchUrl });
      await awaitAnswer(turn, "ticket", id);
      const choices = offers.map((_, at) => ({ label: String(at + 1), value: `${id} ${at}` }));
      await offerChoices(turn, { name: "ticket", card: resultsCard(answer, turn.language), choices, standing: true });
    },
  });

  /** The operator's seats join the trip once they are booked; any other offer joins it now. */
  async function choose(turn: Turn, list: List, offer: Offer, people = list.search.people): Promise<void> {
    await noteDialogue(turn, { topic: list.reading });
    if (offer.bookable) return booking.askForQuote(turn, searchFor(offer, { ...list.search, people }), list.reading);
    const card = outsideCard(offer, offer.url ?? list.searchUrl, turn.language);
    const outcome = await pins.pin(turn, offer);
    const note = outcome ? [{ lines: [ticketWords[turn.language].pin[outcome]] }] : [];
    turn.reply({ ...card, sections: [...card.sections, ...note] });
  }

  /** Takes "the second one", or "book it", from the user's latest list, or else the chat's. */
  async function chooseTyped(turn: Turn, reading: Reading): Promise<boolean> {
    const { ordinal, adults, children = 0 } = reading;
    const list = await latestList(turn, kindIn(reading));
    if (!list || !isAbout(list, reading)) return false;
    const offer = ordinal
      ? list.offers.at(ordinal > 0 ? ordinal - 1 : ordinal)
      : list.offers.find(({ id }) => id === list.recommended);
    if (offer) await choose(turn, list, offer, adults && Math.min(adults + children, TRIP_LIMITS.travellers));
    else turn.reply(textCard(ticketWords[turn.language].noSuchOption(list.offers.length)));
    return true;
  }

  async function begin(turn: Turn, kind: TicketKind, reading: Reading): Promise<void> {
    // A number means nothing until its list has been shown.
    const isOrder = reading.intents[0] === "order" && !reading.ordinal;
    const asked = {
      ...without(await withLastRoute(turn, kind, reading), "ordinal"),
      intents: [isOrder ? ("order" as const) : kind],
      ticket: kind,
    };
    const search = await searchOf(talk, turn, kind, asked);
    if (!search) return;
    await noteDialogue(turn, { topic: asked });
    if ((search.people ?? 1) > TRIP_LIMITS.travellers)
      return turn.reply(textCard(ticketWords[turn.language].tooMany(TRIP_LIMITS.travellers)));
    // Each direction of a return is chosen and booked by itself.
    if (isOrder && !search.returnDate) await booking.askForQuote(turn, search, asked);
    else turn.lookUp(find, { search, reading: asked });
  }

  function askWhichKind(turn: Turn, reading: Reading): Promise<void> {
    const words = ticketWords[turn.language];
    const choices = TicketKind.options.map((ticket) => ({
      label: words.kind(ticket),
      value: JSON.stringify({ ...reading, ticket }),
    }));
    return offerChoices(turn, { name: "ticket-kind", card: textCard(words.asks.kind), choices });
  }

  const searching = (kind: TicketKind) => async (turn: Turn, reading: Reading) => {
    if (reading.intents.includes("order")) return;
    if (reading.ordinal && (await chooseTyped(turn, { ...reading, ticket: kind }))) return;
    await begin(turn, kind, reading);
  };

  async function order(turn: Turn, reading: Reading): Promise<void> {
    const { ordinal, destinations, origin, startDate, seatClass, timeOfDay, artist } = reading;
    const isNewSearch = Boolean(destinations || origin || startDate || seatClass || timeOfDay || artist);
    if ((ordinal || !isNewSearch) && (await chooseTyped(turn, reading))) return;
    if (ordinal && !isNewSearch) return turn.reply(textCard(ticketWords[turn.language].noList));
    const kind =
      kindIn(reading) ?? (destinations || origin ? undefined : (await latestList(turn, undefined))?.search.kind);
    await (kind ? begin(turn, kind, reading) : askWhichKind(turn, reading));
  }

  return {
    tasks: [find],
    intents: { train: searching("train"), flight: searching("flight"), concert: searching("concert"), order },
    commands: [
      {
        name: "tickets",
        description: { en: "Find trains, flights or concerts", zh: "查火车票、机票或演出" },
        response: "public",
        options: [
          {
            name: "request",
            type: "text",
            description: { en: "Such as: trains from Rome to Florence on Friday", zh: "例如：明天成都到西安的高铁" },
          },
        ],
        async handle(turn, { text }) {
          const { reading } = await talk.read(turn, text);
          const intent = reading.intents.includes("order") ? "order" : kindIn(reading);
          await (intent ? talk.hear(turn, text, intent) : askWhichKind(turn, { ...reading, intents: [] }));
        },
      },
    ],
    answers: {
      async ticket(turn, text, id) {
        const list = (await listsIn(turn)).find((other) => other.id === id);
        const offer = list && offerNamed(list, text);
        if (offer) await choose(turn, list, offer);
        return offer !== undefined;
      },
    },
    choices: {
      async ticket(turn, value) {
        const [id, at] = value.split(" ");
        const list = (await listsIn(turn)).find((other) => other.id === id);
        const offer = list?.offers[Number(at)];
        await (list && offer
          ? choose(turn, list, offer)
          : turn.whisper(textCard(ticketWords[turn.language].staleList)));
      },
      async "ticket-kind"(turn, value) {
        const reading = Reading.required({ ticket: true }).parse(JSON.parse(value));
        await noteDialogue(turn, { topic: { ...reading, intents: [reading.intents[0] ?? reading.ticket] } });
        await begin(turn, reading.ticket, reading);
      },
    },
    async forget(turn) {
      await forgetLists(turn);
      return [];
    },
  };
}
