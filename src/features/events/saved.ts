import { z } from "zod";
import { Details } from "../../actions/details.ts";
import type { Turn } from "../../conversation/turn.ts";
import { dotted } from "../../render/describe.ts";
import { EventPlan } from "../../specialists/events.ts";
import { documentKind } from "../../store/document.ts";
import type { Language } from "../../trip/language.ts";
import { eventWords } from "../../wording/events.ts";
import { formatDateRange } from "../../wording/format.ts";

export const MOST_EVENTS = 10;

const SavedEvent = z.object({
  id: z.string(),
  owner: z.string(),
  details: Details,
  venue: z.string().optional(),
  plan: EventPlan,
});
export type SavedEvent = z.infer<typeof SavedEvent>;

const events = documentKind({ name: "events", scope: "conversation", version: 1, schema: z.array(SavedEvent) });

/** The one last talked of comes last. */
export const eventsIn = async (turn: Turn): Promise<SavedEvent[]> => (await turn.load(events)) ?? [];

export const eventTitle = ({ occasion, cityNames, date }: EventPlan, language: Language): string =>
  dotted(
    eventWords[language].title(eventWords[language].occasion[occasion], cityNames.destination),
    formatDateRange(date, date, language),
  );

/** At the limit only one that is over makes way. False if none is. */
export async function saveEvent(turn: Turn, event: SavedEvent): Promise<boolean> {
  const others = (await eventsIn(turn)).filter(({ id }) => id !== event.id);
  const isFull = others.length >= MOST_EVENTS;
  const spare = isFull && others.find(({ plan }) => plan.leave < turn.now.toISOString().slice(0, 10));
  if (isFull && !spare) return false;
  turn.save(events, [...others.filter((other) => other !== spare), event]);
  return true;
}

export async function removeEvents(turn: Turn, goes: (event: SavedEvent) => boolean): Promise<void> {
  turn.save(
    events,
    (await eventsIn(turn)).filter((event) => !goes(event)),
  );
}
