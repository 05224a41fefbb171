import { z } from "zod";
import { Card } from "../chat/card.ts";
import { ChatFile } from "../chat/event.ts";
import { distinct, without } from "../fields.ts";
import { Bill } from "../group/bill.ts";
import { Payment } from "../group/ledger.ts";
import { OwnTime } from "../group/members.ts";
import { MapPlace } from "../trip/map-place.ts";
import { Currency } from "../trip/money.ts";
import { Place } from "../trip/place.ts";
import { Report } from "../trip/progress.ts";
import type { Request } from "../trip/request.ts";
import { EDGES } from "../trip/stations.ts";
import type { Trip } from "../trip/trip.ts";
import { continued, Details, Doubt, requestIn } from "./details.ts";
import { Edit, When } from "./edit.ts";
import { Fact } from "./fact.ts";

/** The id of a trip. Without it, the Action is about the one in hand when its turn comes. */
const trip = z.string().optional();
const Name = z.string().max(200);
const details = Details;

const action = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape });

/** A detail that Caravan can ask for. */
export const DetailName = z.enum([...Doubt.options, "days", "adults", "interests", "currency", "guests", "music"]);
export type DetailName = z.infer<typeof DetailName>;

export const PlanTopic = z.enum([
  ...(["hours", "way", "length", "when", "whyNot", "cost", "booking", "place"] as const),
  ...(["sleep", "eat", "journeys", "walking", "tipping", "safety", "dress"] as const),
  ...(["dayCosts", "lastChange"] as const),
]);
export type PlanTopic = z.infer<typeof PlanTopic>;

export const GuideTopic = z.enum([
  ...(["attractions", "weather", "food", "packing", "stays"] as const),
  ...(["bookahead", "notes", "photos", "links"] as const),
]);
export type GuideTopic = z.infer<typeof GuideTopic>;

export const SettingName = z.enum(["language", "currency", "units", "timezone", "home"]);
export type SettingName = z.infer<typeof SettingName>;

/** What a member can tell their group. */
export const GroupTopic = z.enum(["free", "when", "suggest", "from", "wish", "friend", "paid"]);
export type GroupTopic = z.infer<typeof GroupTopic>;

/** A payment as it was read. It may wait long, so it has people by keys, which lead nowhere once they are forgotten. */
export const DraftPayment = Payment.omit({ sum: true }).extend({
  amount: z.number(),
  currency: z.string(),
  /** The number of the entry whose place it takes. */
  corrects: z.int().optional(),
});

/**
 * All that anyone can ask, by command, button or sentence. Confirming a booking, a cancellation or an erasure is not
 * among them: only a person's press does that.
 */
export const Action = z.discriminatedUnion("type", [
  /** `steps` are the questions still to be asked in a walk through the choices. `recalled` replaces the memory. */
  action("plan", {
    details,
    steps: z.array(DetailName).optional(),
    recalled: z.array(Fact).optional(),
    /** The trip that is to be deleted to make room for it. */
    replaces: z.string().optional(),
  }),
  action("edit", {
    trip,
    edits: z.array(Edit).max(60),
    unread: z.array(z.string()).optional(),
    /** What a geocoder found of the places that the edits name and no list has. */
    located: z.array(Place).optional(),
    /** The group has decided it, so it is made even if the request stays the same, and is nobody's proposal. */
    approved: z.boolean().optional(),
    /** The trip is planned anew from the latest facts, keeping nothing of its plan but what was asked for. */
    afresh: z.boolean().optional(),
    /** The ids of the stops that the traveller has agreed to lose for it. */
    mayLose: z.array(z.string()).optional(),
    /** Stops may move between the days that it does not name. */
    reshuffle: z.boolean().optional(),
    /** It brings back the request of an earlier version. */
    undoes: z.boolean().optional(),
  }),
  /** Prices some edits, and leaves the trip alone. With `either`, it prices them with each of those in turn. */
  action("whatIf", { trip, edits: z.array(Edit).max(60), either: z.array(z.array(Edit).max(60)).optional() }),
  /** Prices the likeliest ways to spend less. */
  action("savings", { trip }),
  /** With `version`, only if the trip is still at it. A change that is `corrected` is about to be made anew. */
  action("undo", { trip, version: z.int().optional(), corrected: z.boolean().optional() }),
  action("cancel", {}),
  action("ask", {
    trip,
    about: PlanTopic,
    /** The id of a stop, or the name of another place or of a city. */
    place: Name.optional(),
    /** Where the way begins. */
    from: Name.optional(),
    ...When.shape,
    now: z.boolean().optional(),
    currency: Currency.optional(),
  }),
  action("show", { trip, day: z.int().optional(), budget: z.boolean().optional() }),
  /** What is next. A `report` has the rest of the day planned again; an `outing` plans it in a city, with no trip. */
  action("today", { trip, report: Report.optional(), outing: details.optional() }),
  action("trips", {}),
  action("delete", { trip }),
  /** With no name, it asks for one. `which` is the traveller's word for another trip than the one in hand. */
  action("rename", { trip, name: Name.optional(), which: Name.optional() }),
  action("export", {
    trip,
    format: z.enum(["map", "pdf", "calendar", "graph", "json"]).optional(),
    day: z.int().optional(),
  }),
  action("share", { trip, off: z.boolean().optional() }),
  /** Without `on`, it says whether they are. */
  action("remind", { trip, on: z.boolean().optional() }),

  /** With `around`, it is about the whole stay in the city of `details.day`. */
  action("lookUp", { trip, topic: GuideTopic, details, around: z.boolean().optional() }),
  /** `things` are in the traveller's words. */
  action("packed", { trip, things: Name }),
  action("tickets", { details }),
  /** Asks for a quote: with `details.ordinal`, for that offer of a list, which is the latest unless one is named. */
  action("book", { details, list: z.string().optional() }),
  action("bookings", { cancel: z.boolean().optional(), ticket: Details.shape.ticket }),
  /** With `id`, it changes that saved event, or shows it if it says nothing. */
  action("event", { details, id: z.string().optional(), venue: Name.optional() }),
  /** Shows the bookings in some files, or in a `text` that was pasted, and offers to plan around them. */
  action("confirmation", {
    files: z.array(ChatFile).optional(),
    text: z.string().optional(),
    /** It was typed to a private question, and so is for no model. */
    isPrivate: z.boolean().optional(),
  }),

  /** A message that holds map links. */
  action("mapLinks", { text: z.string() }),
  /** Shows which of the places would fit in the trip, and offers to add them. */
  action("savedList", { places: z.array(MapPlace) }),
  /** Checks a day-by-day plan, and offers it repaired. `said` is where or when, as told afterwards. */
  action("itinerary", { text: z.string(), said: Details.optional() }),

  /** What was told in passing is `quiet`, and gets no answer. `origin` is where one trip set out from. */
  action("remember", { facts: z.array(Fact), quiet: z.boolean().optional(), origin: Name.optional() }),
  action("unremember", { facts: z.array(Fact), quiet: z.boolean().optional() }),
  action("memory", {}),
  /** With no value, it asks for one. */
  action("settings", { name: SettingName.optional(), value: Name.optional() }),
  action("forget", {}),

  action("group", {
    step: z.enum(["start", "show", "join", "leave", "plan", "restore", "balance", "entries"]),
    currency: z.string().optional(),
  }),
  /** `text` is the member's own, since it is read against what the group holds. */
  action("tell", { topic: GroupTopic, text: z.string(), isLastTry: z.boolean().optional() }),
  /** One member comes later or goes earlier than the others. It changes no plan. */
  action("ownJourney", { edge: z.enum(EDGES), when: OwnTime }),
  /** Decides the one proposal that is open. */
  action("decide", { verdict: z.enum(["accepted", "declined"]) }),
  action("pay", { payment: DraftPayment }),
  /** Fills in a payment for confirming, from a photo or from what was `read` in one. `text` is its caption. */
  action("bill", { file: ChatFile.optional(), read: Bill.optional(), text: z.string() }),
  /** Takes back an entry, or with `revision` that correction of it. */
  action("unpay", { number: z.int(), revision: z.int().optional() }),
  /** Opens the user's private limits for the group that a link names. `text` is a limit that was typed in the group. */
  action("limits", { link: z.string(), text: z.string().optional() }),

  action("help", {}),
  /** Asks nothing that Caravan can do. */
  action("remark", { kind: z.enum(["greeting", "thanks", "aside", "question", "offTopic", "unclear", "wordless"]) }),
  /** Shows a card that was made for a button, such as another photo. */
  action("card", { card: Card }),
  /** Has the concierge read a message or a voice note. What it makes of them takes this Action's place. */
  action("hear", { texts: z.array(z.string()), voice: ChatFile.optional(), toPlan: z.boolean().optional() }),
]);
export type Action = z.infer<typeof Action>;
export type ActionOf<Type extends Action["type"]> = Extract<Action, { type: Type }>;

/** An Action that a fragment can continue. */
export type Detailed = Extract<Action, { details: Details }>;

/** The Action without some of its details, which are about to be asked for. */
export const lacking = <Open extends Detailed>(action: Open, ...keys: (keyof Details)[]): Open => ({
  ...action,
  details: without(action.details, ...keys),
});

export const editing = (trip: string | undefined, ...edits: Edit[]): ActionOf<"edit"> => ({
  type: "edit",
  trip,
  edits,
});

/** An edit that sets some keys of a trip's request. */
export const patching = ({ id, asked }: Trip, keys: Request): ActionOf<"edit"> =>
  editing(id, { type: "patch", base: asked, request: { ...asked, ...keys } });

/** The Action with what an answer or a fragment says. */
export function filled<Open extends Action>(action: Open, said: Details): Open {
  if (action.type === "edit")
    return { ...action, edits: [...action.edits, { type: "wishes", wishes: requestIn(said) }] };
  if (!("details" in action)) return action;
  // A trip keeps its length when it moves, but "and tomorrow?" is about one day.
  const isOtherTime = action.type !== "plan" && (said.startDate || said.month || said.day);
  const before = isOtherTime ? without(action.details, "startDate", "endDate", "days", "month", "day") : action.details;
  return { ...action, details: continued(before, said) };
}

/** Sharing, paying and giving up a trip, which no model may do on its own word. Booking and erasing ask for a press themselves. */
export const needsAPerson = (action: Action): boolean =>
  (action.type === "share" && !action.off) ||
  (action.type === "plan" && action.replaces !== undefined) ||
  action.type === "pay" ||
  (action.type === "tell" && action.topic === "paid");

/** Neighbouring edits of one trip become one change, which one Undo takes back. */
export function mergeEdits(actions: readonly Action[]): Action[] {
  const all: Action[] = [];
  for (const next of actions) {
    const last = all.at(-1);
    if (last && "edits" in last && "edits" in next && last.type === next.type && last.trip === next.trip) {
      const either = [last, next].flatMap((one) => (one.type === "whatIf" && one.either) || []);
      all[all.length - 1] = {
        ...last,
        ...next,
        edits: distinct([...last.edits, ...next.edits]),
        ...(either.length > 0 && { either }),
      };
    } else all.push(next);
  }
  return distinct(all);
}
