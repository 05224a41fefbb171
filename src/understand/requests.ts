import type { Action, Detailed } from "../actions/action.ts";
import { filled, GuideTopic } from "../actions/action.ts";
import type { Details } from "../actions/details.ts";
import { distinct, without } from "../fields.ts";
import { NO_MUSIC } from "../specialists/events.ts";
import { TicketKind } from "../specialists/tickets.ts";
import { withConfirmation } from "./confirmation.ts";
import type { ReadingContext } from "./read.ts";
import { read } from "./read.ts";
import type { Intent, Reading } from "./reading.ts";
import { detailsOf, requestsIn } from "./reading.ts";
/** What a command can be about. */
export type RequestKind = "plan" | "tickets" | "event" | GuideTopic;

const TOPIC_OF: Partial<Record<Intent, GuideTopic>> = { attraction: "attractions", book_ahead: "bookahead" };
const WANTS_SILENCE = /^(?:none|no (?:music|playlist)|skip|不要(?:音乐|歌单)|跳过)$/i;

export const ticketIn = ({ ticket, intents }: Reading) =>
  ticket ?? TicketKind.options.find((kind) => intents.includes(kind));

/** The rules read a genre, or a bare number as guests, only in a sentence about an event. */
export function eventDetailsIn(text: string, context: ReadingContext): Details {
  const { guests, music, occasion, startDate, budget } = read(`venue, ${text}`, context);
  return without({ guests, music: WANTS_SILENCE.test(text) ? NO_MUSIC : music, occasion, startDate, budget });
}

/** A message as a request of one kind. */
export function requestOf(
  kind: RequestKind,
  text: string,
  context: ReadingContext,
  reading = read(text, context),
): Detailed {
  const details = detailsOf(reading);
  if (kind === "plan") return { type: kind, details: withConfirmation(details, text, context.today) };
  if (kind === "event") return { type: kind, details: { ...details, ...eventDetailsIn(text, context) } };
  if (kind !== "tickets") return { type: "lookUp", topic: kind, details };
  return {
    type: reading.intents.includes("order") ? "book" : kind,
    details: without({ ...details, ticket: ticketIn(reading) }),
  };
}

/** An Action for each thing that the rules take a message to ask for. */
export function requestsOf(text: string, context: ReadingContext, reading: Reading): Action[] {
  return distinct(
    requestsIn(reading).map((intent) => {
      const ticket = TicketKind.safeParse(intent).data;
      if (ticket || intent === "order")
        return requestOf("tickets", text, context, { ...reading, ticket: reading.ticket ?? ticket });
      const kind = intent === "plan" || intent === "event" ? intent : (TOPIC_OF[intent] ?? GuideTopic.parse(intent));
      return requestOf(kind, text, context, reading);
    }),
  );
}

/** Typed options win over the text. A doubt in the text stands unless an option settles it. */
export function overridden(action: Detailed, options: Details): Detailed {
  const settled = { destination: options.destinations, origin: options.origin, startDate: options.startDate };
  const { asks, choices } = action.details;
  return filled(action, asks && !settled[asks] && !options.asks ? { ...options, asks, choices } : options);
}
