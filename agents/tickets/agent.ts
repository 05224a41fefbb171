import type { Clock } from "../../src/clock.ts";
import type { Log } from "../../src/log/log.ts";
import { LATE, within } from "../../src/sources/deadline.ts";
import type { Sources } from "../../src/sources/sources.ts";
import { dotted } from "../../src/sources/tickets/describe-offer.ts";
import type { Provider, TicketQuery } from "../../src/sources/tickets/provider.ts";
import { isOnSale } from "../../src/sources/tickets/rail-12306.ts";
import { searchLink } from "../../src/sources/tickets/search-link.ts";
import type { Call, SpecialistFor } from "../../src/specialists/contract.ts";
import {
  findTickets,
  type Offer,
  type Shortlist,
  type TicketAnswer,
  type TicketSearch,
} from "../../src/specialists/tickets.ts";
import { type Language, nameIn } from "../../src/trip/language.ts";
import { convert, type Money } from "../../src/trip/money.ts";
import { formatDate, formatDateRange } from "../../src/wording/format.ts";
import { ticketWords } from "../../src/wording/tickets.ts";
import { fits, oneClassEach } from "./fitting.ts";
import { questionOf } from "./question.ts";
import { shortlist } from "./shortlist.ts";

const WAIT_MS = 30_000;
const SHOWN = { oneList: 5, each: 4 };

interface Enquiry {
  way: Shortlist["way"];
  provider: Provider;
  question: TicketQuery;
}

function enquiriesFor(question: TicketQuery, providers: Provider[]): Enquiry[] {
  const { from, to, returnDate, ...rest } = question;
  const enquiries = providers.flatMap((provider): Enquiry[] => {
    if (!returnDate) return [{ way: "out", provider, question }];
    if (provider.roundTrips) return [{ way: "both", provider, question }];
    return [
      { way: "out", provider, question: { ...rest, from, to } },
      { way: "back", provider, question: { ...rest, from: to, to: from, date: returnDate, untilDate: returnDate } },
    ];
  });
  return enquiries.filter(({ provider, question }) => provider.covers(question));
}

function titleOf(question: TicketQuery, { timeOfDay }: TicketSearch, language: Language): string {
  const { kind, from, to, date, untilDate, returnDate = untilDate, people, seatClass, artist } = question;
  const words = ticketWords[language];
  return dotted(
    kind === "concert"
      ? words.concertsIn(nameIn(to, language))
      : words.route(kind, nameIn(from, language), nameIn(to, language)),
    artist,
    returnDate === date ? formatDate(date, language) : formatDateRange(date, returnDate, language),
    timeOfDay && words.timeOfDay[timeOfDay],
    question.highSpeed && words.highSpeed,
    seatClass && words.seatClass(seatClass, kind),
    people > 1 && words.people(people),
  );
}

export function createTicketAgent(
  dependencies: { sources: Sources; clock: Clock; log: Log },
  providers: Provider[],
): SpecialistFor<typeof findTickets> {
  const { sources, clock, log } = dependencies;

  /** Undefined if the provider gave no answer. */
  async function consult({ provider, question }: Enquiry, { signal }: Call): Promise<Offer[] | undefined> {
    try {
      const offers = await within(provider.find(question, signal), WAIT_MS, signal);
      return offers === LATE ? undefined : offers;
    } catch (err) {
      signal.throwIfAborted();
      log.warn({ err, source: provider.credit.text }, "A ticket source failed");
      return undefined;
    }
  }

  async function inOneCurrency(offers: Offer[], currency: string, { signal }: Call) {
    if (new Set(offers.flatMap(({ price }) => price?.currency ?? [])).size < 2) return (price: Money) => price;
    const { value: rates } = await sources.rates(signal);
    return (price: Money) => convert(price, currency, rates);
  }

  async function run(search: TicketSearch, call: Call): Promise<TicketAnswer> {
    const { language } = call;
    const words = ticketWords[language];
    const question = await questionOf(search, dependencies, call);
    if ("asks" in question) return question;

    call.progress({ step: "tickets", state: "started" });
    const replies = await Promise.all(
      enquiriesFor(question, providers).map(async (enquiry) => {
        const all = await consult(enquiry, call);
        const timeOfDay = enquiry.way === "back" ? undefined : search.timeOfDay;
        const fitting = (all ?? []).filter((offer) => fits(offer, enquiry.question, clock(), timeOfDay));
        const offers = search.offerId ? fitting.filter(({ id }) => id === search.offerId) : oneClassEach(fitting);
        return { ...enquiry, all, offers };
      }),
    );
    const offers = replies.flatMap((reply) => reply.offers);
    call.progress({ step: "tickets", state: "done", count: offers.length });

    const notes = [
      ...new Set(replies.flatMap(({ all, provider }) => (all ? [] : words.noAnswer(provider.credit.text)))),
    ];
    const title = titleOf(question, search, language);
    const searchUrl = searchLink(question);
    if (offers.length === 0) {
      const { kind, from, date } = question;
      const isEarly = kind === "train" && from.country === "CN" && !isOnSale(date, clock);
      const wasAsked = replies.some(({ provider }) => provider.live);
      const causes = replies.some(({ all }) => all?.length)
        ? [search.offerId ? words.gone : words.noneFit(kind), ...notes]
        : [
            ...(notes.length || isEarly ? notes : [wasAsked ? words.noneFound(kind) : words.noSource(kind)]),
            ...(isEarly ? [words.notOnSaleYet] : []),
          ];
      return { status: "none", message: [title, ...causes].join("\n"), searchUrl };
    }

    const comparable = await inOneCurrency(offers, question.currency, call);
    const size = question.returnDate ? SHOWN.each : SHOWN.oneList;
    const lists = (question.returnDate ? (["both", "out", "back"] as const) : (["out"] as const)).map((way) => {
      const thisWay = replies.flatMap((reply) => (reply.way === way ? reply.offers : []));
      return shortlist(thisWay, { way, size, language, comparable });
    });
    // Without a return ticket, a direction that has nothing is worth saying.
    const needsBothWays = !search.offerId && lists[0]?.found === 0;
    return {
      status: "ok",
      title,
      lists: lists.filter(({ way, found }) => found > 0 || (needsBothWays && way !== "both")),
      notes,
      credits: [...new Set(replies.flatMap(({ offers, provider }) => (offers.length ? provider.credit : [])))],
      searchUrl,
    };
  }

  return { ...findTickets, run };
}
