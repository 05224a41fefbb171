import { z } from "zod";
import { GuideTopic } from "../../src/actions/action.ts";
import { destinationsOf, isCalled } from "../../src/actions/stop.ts";
import { cardText, webAddress } from "../../src/chat/lines.ts";
import { dayCard } from "../../src/render/cards/day-card.ts";
import type { ConciergeBrief } from "../../src/specialists/concierge.ts";
import type { Call, SpecialistFor } from "../../src/specialists/contract.ts";
import { Traveller } from "../../src/specialists/guide.ts";
import type { Guide } from "../../src/specialists/guide-set.ts";
import type { findTickets } from "../../src/specialists/tickets.ts";
import { TicketKind } from "../../src/specialists/tickets.ts";
import { Translations } from "../../src/trip/language.ts";
import { Money } from "../../src/trip/money.ts";
import { IsoDate } from "../../src/trip/time.ts";
import { formatMoney } from "../../src/wording/format.ts";
import type { Tool } from "../model/tool.ts";

/** Parts of a result that tell a model nothing. */
const NOISE = new Set("id lat lon names aliases rank wikidata credits source kind status placeId remarks".split(" "));
const ADDRESS_KEYS = new Set(["url", "page", "searchUrl"]);

const Question = z.object({
  topic: z.enum(["day", ...GuideTopic.options, ...TicketKind.options]),
  day: z.int().min(1).optional(),
  city: z.string().min(1).max(200).optional(),
  from: z.string().min(1).max(200).optional(),
  date: IsoDate.optional(),
});

export interface ReadOnlySpecialists {
  guide: Guide;
  tickets: SpecialistFor<typeof findTickets>;
}

/**
 * The specialists as one tool, which only reads. `links` gathers the addresses that their results hold as such: one
 * that a web page merely mentions in its text is not among them.
 */
export function createLookUp({ guide, tickets }: ReadOnlySpecialists, { trip }: ConciergeBrief, call: Call) {
  const seen = { links: new Set<string>(), outsideText: false };
  const quiet = { ...call, progress() {} };

  function brief(key: string, value: unknown) {
    if (ADDRESS_KEYS.has(key) && typeof value === "string" && webAddress(value)) seen.links.add(value);
    if (NOISE.has(key)) return undefined;
    if (key === "why") return Translations.safeParse(value).data?.[call.language];
    const money = Money.safeParse(value).data;
    return money ? formatMoney(money, call.language) : value;
  }

  async function run({
    topic,
    day = 1,
    city = trip?.plan.days[day - 1]?.city,
    from,
    date,
  }: z.infer<typeof Question>): Promise<string> {
    seen.outsideText = true;
    if (topic === "day")
      return trip?.plan.days[day - 1] ? cardText(dayCard(trip, day - 1, call.language, [])) : "There is no such day.";
    if (!city) return "Name a city.";
    const isOnTrip = trip && destinationsOf(trip).some((one) => isCalled(one, city));
    const fitted = isOnTrip ? { plan: trip.plan, traveller: Traveller.parse(trip.plan.request) } : {};
    const kind = TicketKind.safeParse(topic).data;
    try {
      const result = kind
        ? await tickets.run({ kind, from, to: city, date }, quiet)
        : await guide[GuideTopic.parse(topic)].run({ city, startDate: date, ...fitted }, quiet);
      // A long result loses its end, so its caveats go first.
      return JSON.stringify({ caveats: "caveats" in result ? result.caveats : undefined, ...result }, brief);
    } catch {
      call.signal.throwIfAborted();
      return "The look-up failed.";
    }
  }

  const tool: Tool<z.infer<typeof Question>> = {
    name: "look_up",
    description:
      "Gives you facts to answer or compare with in your own words, and shows nothing. Topic day is one day of the trip in full.",
    input: Question,
    run,
  };
  return { tool, seen };
}
