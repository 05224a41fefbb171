import { peopleIn, routeIn } from "../../src/actions/tickets.ts";
import { resultsCard } from "../../src/features/tickets/cards.ts";
import { plainText } from "../../src/render/plain-text.ts";
import type { SpecialistFor } from "../../src/specialists/contract.ts";
import { OrderRequest, type orderTickets } from "../../src/specialists/orders.ts";
import { type findTickets, TicketKind, TicketSearch } from "../../src/specialists/tickets.ts";
import { AGREES, DECLINES } from "../../src/understand/consent.ts";
import { exactPhrase } from "../../src/understand/phrases.ts";
import { ticketIn } from "../../src/understand/requests.ts";
import { type Fields, type Sentence, type Skill, skillOf, stated } from "./skill.ts";

const CANCELS = /^(?:cancel(?: my)?(?: booking)? |取消(?:订单|预订)? ?)([a-z-]{1,20}\d[a-z\d-]{0,20})$/i;

function searchIn({ text, reading, soFar }: Sentence): Fields {
  const { startDate, endDate, returnDate, seatClass, timeOfDay, highSpeed, artist } = reading;
  const kind = ticketIn(reading) ?? TicketKind.safeParse(text.toLowerCase()).data;
  const people = peopleIn(reading);
  const dates = { date: startDate, returnDate, untilDate: (kind ?? soFar.kind) === "concert" ? endDate : undefined };
  return {
    ...soFar,
    ...stated({ kind, ...routeIn(reading), ...dates, people, seatClass, timeOfDay, highSpeed, artist }),
  };
}

export const ticketSkill = (tickets: SpecialistFor<typeof findTickets>): Skill =>
  skillOf(tickets, {
    advertised: TicketSearch,
    examples: ["Trains from Jinan to Shanghai on 10 April", "gigs in Glasgow next Saturday"],
    hear: searchIn,
    tell: (answer, language) =>
      answer.status === "ok" ? plainText(resultsCard(answer, language, { toChoose: false })) : undefined,
  });

export const orderSkill = (orders: SpecialistFor<typeof orderTickets>): Skill =>
  skillOf(orders, {
    advertised: OrderRequest,
    changesThings: true,
    examples: ["帮我订一张明天成都到西安的二等座火车票", "my bookings"],
    awaitsConsent: (answer) => (answer.status === "quoted" ? { token: answer.quote.token } : undefined),
    hear(sentence) {
      const { text, soFar } = sentence;
      if (soFar.token && soFar.action !== "quote") {
        // Only a reply that is nothing but a yes books: "yes, but for two" is not consent to this ticket.
        if (AGREES.test(text)) return { ...soFar, action: "confirm" };
        return DECLINES.test(text) ? { ...soFar, action: "release" } : undefined;
      }
      if (exactPhrase(text, false)?.type === "bookings") return { action: "list" };
      const reference = CANCELS.exec(text)?.[1];
      return reference ? { action: "cancel", reference } : { ...searchIn(sentence), action: "quote" };
    },
  });
