import type { Offer, TicketKind, TicketSearch } from "../../specialists/tickets.ts";
import { digest } from "../../store/keys.ts";
import type { City } from "../../trip/city.ts";
import type { Credit } from "../../trip/facts.ts";

/** A search with its cities found. For a concert, `from` and `to` are both its city. */
export interface TicketQuery extends Pick<TicketSearch, "seatClass" | "highSpeed" | "artist" | "returnDate"> {
  kind: TicketKind;
  from: City;
  to: City;
  date: string;
  /** The same as `date`, but for concerts. */
  untilDate: string;
  people: number;
  /** For a seller that lets one be chosen. */
  currency: string;
}

export interface Provider {
  /** Its text is also the provider's name. */
  credit: Credit;
  /** It asks an outside service. */
  live: boolean;
  /** It sells both ways as one ticket. Others never see a `returnDate`, and are asked for each way. */
  roundTrips?: boolean;
  /** Whether it is worth asking. */
  covers(question: TicketQuery): boolean;
  /** It may give more than was asked for, such as other classes. */
  find(question: TicketQuery, signal: AbortSignal): Promise<Offer[]>;
}

/** The same for one ticket in every search, whatever its price has become. */
export const offerId = (...parts: (string | undefined)[]): string => digest(...parts.map(String)).slice(0, 16);

/** A link from outside is shown only if it leads to a web page. */
export const webLink = (text: string | null | undefined): string | undefined =>
  text && /^https?:\/\//.test(text) && URL.canParse(text) ? text : undefined;
