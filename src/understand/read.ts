import { stated } from "../fields.ts";
import { MOST_TASTES } from "../trip/request.ts";
import type { Gazetteer } from "../world/gazetteer/gazetteer.ts";
import { isPadding } from "../world/tastes.ts";
import type { Intent, Reading } from "./reading.ts";
import { type Cues, cuesIn } from "./rules/cues.ts";
import { occasionOf, takeArtist, takeMusic, takeSeeking, ticketDetails } from "./rules/extras.ts";
import { type Facts, takeFacts, takeWishes } from "./rules/facts.ts";
import { purposeOf, seeksDestination, statedIntents } from "./rules/intents.ts";
import { LONGEST_MESSAGE } from "./rules/normalise.ts";
import { IN_COMPANY } from "./rules/party.ts";
import { Scan } from "./rules/scan.ts";
import { takeInterests } from "./rules/tastes.ts";
import { findOtherThings } from "./rules/things.ts";
import { likedAmong, shortened, takeListedThings, unreadClauses } from "./rules/unread.ts";
import { readingTold } from "./told/told.ts";

export interface ReadingContext {
  /** In the traveller's time zone. */
  today: string;
  gazetteer: Gazetteer;
}

const NEEDS_A_CITY: Intent[] = ["plan", "weather", "concert", "attraction", "packing", "food", "event", "stays"];

function lookUpDetails(scan: Scan, intents: Intent[], cues: Cues, { fields }: Facts): Partial<Reading> {
  const has = (...some: Intent[]) => some.some((intent) => intents.includes(intent));
  const isShow =
    cues.lookUps.includes("concert") ||
    (cues.modes.length === 0 && /tickets? (?:for|to see) [a-z]|\bshow\b(?! me| us)/.test(scan.text) && !fields.origin);
  const ticket = isShow ? "concert" : cues.modes[0];
  const tastes = has("attraction") && !has("plan") ? takeInterests(scan) : undefined;
  return stated({
    ...(has("train", "flight", "order") && {
      ...ticketDetails(scan),
      returnDate: fields.endDate === fields.startDate ? undefined : fields.endDate,
    }),
    ticket: has("order") ? ticket : undefined,
    music: has("event", "concert") ? takeMusic(scan) : undefined,
    artist: has("concert") || (has("order") && isShow) ? takeArtist(scan) : undefined,
    occasion: has("event") ? occasionOf(scan) : undefined,
    interests: tastes?.interests?.filter((interest) => interest !== "food"),
    avoid: tastes?.avoid,
  });
}

/** One question at a time: where to, where from, then when. */
function question(reading: Reading, { route }: Facts, cues: Cues): Pick<Reading, "asks" | "choices"> {
  const { intents, destinations, origin, ordinal, day, artist, ticket } = reading;
  const refersBack = ordinal !== undefined || day !== undefined || cues.ordersThat;
  const travels = intents.some(
    (intent) => intent === "train" || intent === "flight" || (intent === "order" && ticket !== "concert"),
  );
  const needsCity = (travels || intents.some((intent) => NEEDS_A_CITY.includes(intent))) && !refersBack && !artist;
  if (route.choices || (!destinations && (needsCity || route.region)))
    return { asks: "destination", choices: route.choices };
  if (route.originChoices || (travels && !origin && !refersBack))
    return { asks: "origin", choices: route.originChoices };
  return { asks: reading.asks, choices: reading.choices };
}

/** Reads a message by rule. The result holds only what the message said. */
export function read(message: string, context: ReadingContext): Reading {
  const wishes = (text: string) => readWishes(text, context);
  const isWhole = message.length <= LONGEST_MESSAGE;
  return (isWhole && readingTold(message, context.today, context.gazetteer, wishes)) || wishes(message);
}

function readWishes(message: string, { today, gazetteer }: ReadingContext): Reading {
  const scan = new Scan(message);
  const cues = cuesIn(scan);
  const facts = takeFacts(scan, cues, today, gazetteer);
  const intents = statedIntents(cues, facts);
  const seeking = seeksDestination(cues, facts) ? { seeking: takeSeeking(scan, facts.route.ruledOut) } : {};
  const mayHoldWishes = intents.length === 0 || intents.includes("plan");
  const beforeWishes = scan.rest;
  const fields = { ...facts.fields, ...(mayHoldWishes && takeWishes(scan, facts, gazetteer)) };
  const purpose = purposeOf(scan, cues, facts, intents, fields);
  if (!purpose) return { intents: ["out_of_scope"] };

  const reading = { ...purpose, ...fields, ...lookUpDetails(scan, purpose.intents, cues, facts) };
  const beyond = message.slice(LONGEST_MESSAGE).trim();
  const isTrip = Boolean(reading.destinations ?? reading.region) && reading.intents.includes("plan");
  const listed = isTrip ? takeListedThings(scan, beforeWishes) : [];
  const clauses = mayHoldWishes ? unreadClauses(scan) : [];
  const left = isTrip ? likedAmong(clauses, scan) : { tastes: [], unread: clauses };
  const liked = [...(reading.tastes ?? []), ...left.tastes, ...listed];
  const others = isTrip ? findOtherThings(scan, beforeWishes, [...liked, ...left.unread]) : { liked: [], refused: [] };
  const tastes = [...new Set([...liked, ...others.liked])]
    .filter((taste, at) => at === 0 || !isPadding(taste))
    .slice(0, MOST_TASTES);
  const inCompany = (isTrip && reading.adults === undefined && IN_COMPANY.test(scan.text)) || undefined;
  const unread = [...new Set([...left.unread, ...[...others.refused, ...(beyond ? [beyond] : [])].map(shortened)])];
  return {
    intents: reading.intents,
    ...stated({ ...reading, ...question(reading, facts, cues), inCompany, tastes, unread }),
    ...seeking,
  };
}
