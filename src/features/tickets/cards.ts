import { type Button, type Card, inRows, type Line, type Section, type Span } from "../../chat/card.ts";
import { describeOffer } from "../../sources/tickets/describe-offer.ts";
import type { Booking, Quote } from "../../specialists/orders.ts";
import type { Offer, Shortlist, TicketAnswer } from "../../specialists/tickets.ts";
import type { Language } from "../../trip/language.ts";
import { formatMoney } from "../../wording/format.ts";
import { orderWords } from "../../wording/orders.ts";
import { ticketWords } from "../../wording/tickets.ts";

type Found = Extract<TicketAnswer, { status: "ok" }>;

function offerLines(offer: Offer, language: Language, { prefix = "", withDate = true } = {}): Line[] {
  const [name = "", ...rest] = describeOffer(offer, language, { withDate });
  return [[{ bold: prefix + name }], ...rest];
}

/** Every card that shows a sample opens with the notice. */
const marked = (card: Card, offers: Offer[], language: Language): Card =>
  offers.some(({ sample }) => sample)
    ? { ...card, sections: [{ lines: [ticketWords[language].sampleNotice] }, ...card.sections] }
    : card;

/** Options are numbered through all the lists, so that "the fifth one" has one meaning. */
function listSections(
  { way, offers, found, recommended }: Shortlist,
  first: number,
  isReturn: boolean,
  language: Language,
): Section[] {
  const words = ticketWords[language];
  const options = offers.map((offer, at) => ({
    lines: offerLines(offer, language, { prefix: `${first + at}. `, withDate: isReturn }),
  }));
  const best = offers.findIndex(({ id }) => id === recommended?.offerId);
  const [opening = { lines: [words.noneThisWay] }, ...others] = options;
  const verdict = [
    ...(recommended && best >= 0 ? [words.recommended(first + best, recommended.reason)] : []),
    ...(found > offers.length ? [words.best(offers.length, found)] : []),
  ];
  return [
    { ...opening, heading: isReturn ? words.way[way] : undefined },
    ...others,
    ...(verdict.length ? [{ lines: verdict }] : []),
  ];
}

export function resultsCard(
  { title, lists, notes, credits, searchUrl }: Found,
  language: Language,
  { toChoose = true } = {},
): Card {
  const words = ticketWords[language];
  const offers = lists.flatMap((list) => list.offers);
  const isReturn = lists.some(({ way }) => way !== "out");
  const sections = lists.flatMap((list, at) => {
    const before = lists.slice(0, at).flatMap((earlier) => earlier.offers).length;
    return listSections(list, before + 1, isReturn, language);
  });
  const sources = credits
    .flatMap(({ text, url }): Span[] => [" · ", url ? { text, url } : words.source(text)])
    .slice(1);
  const card = {
    title,
    sections: [...sections, { lines: toChoose ? [...notes, words.choose] : notes }],
    footer: [words.pricesEach, sources],
    buttons: [[{ label: words.searchYourself, url: searchUrl }]],
  };
  return marked(card, offers, language);
}

export const nothingCard = (
  { message, searchUrl }: { message: string; searchUrl: string },
  language: Language,
): Card => ({
  sections: [{ lines: message.split("\n") }],
  buttons: [[{ label: ticketWords[language].searchYourself, url: searchUrl }]],
});

export function outsideCard(offer: Offer, url: string, language: Language): Card {
  const words = ticketWords[language];
  const { outsideTitle: title, outside } = orderWords[language];
  const sections = [{ lines: offerLines(offer, language) }, { lines: [outside] }];
  return marked(
    { title, sections, buttons: [[{ label: offer.url ? words.buy : words.searchYourself, url }]] },
    [offer],
    language,
  );
}

const seatLines = ({ offer, people, total }: Quote | Booking, language: Language): Line[] => [
  ...offerLines(offer, language),
  [{ bold: orderWords[language].total(people, formatMoney(total, language)) }],
];

const bookingLines = (booking: Booking, language: Language): Line[] => [
  ...(booking.change ? [orderWords[language].change[booking.change]] : []),
  ...seatLines(booking, language),
];

export function quoteCard(quote: Quote, notes: string[], buttons: Button[], language: Language): Card {
  const sections = [{ lines: seatLines(quote, language) }, { lines: notes }];
  return marked({ title: orderWords[language].confirmTitle, sections, buttons: [buttons] }, [quote.offer], language);
}

export function bookingCard(booking: Booking, language: Language): Card {
  const words = orderWords[language];
  const isBooked = booking.state === "booked";
  const lines = isBooked
    ? [words.booked(booking.reference), words.noPayment, words.seeBookings]
    : [words.cancelled(booking.reference)];
  const sections = [{ lines: seatLines(booking, language) }, { lines }];
  return marked({ title: isBooked ? words.bookedTitle : words.cancelledTitle, sections }, [booking.offer], language);
}

export function changedCard(booking: Booking, language: Language): Card {
  const words = orderWords[language];
  const sections = [{ lines: bookingLines(booking, language) }, { lines: [words.seeBookings] }];
  return { title: words.changedTitle(booking.reference), sections };
}

export function bookingsCard(bookings: Booking[], language: Language): Card {
  const words = orderWords[language];
  const sections = bookings.map((booking) => ({ heading: booking.reference, lines: bookingLines(booking, language) }));
  const buttons = bookings.map(({ reference }) => ({
    label: words.cancel(reference),
    action: "unbook",
    args: [reference],
  }));
  const card = {
    title: words.bookingsTitle,
    sections: [{ lines: [words.bookings(bookings.length)] }, ...sections],
    buttons: inRows(buttons, 2),
  };
  return marked(
    card,
    bookings.map(({ offer }) => offer),
    language,
  );
}
