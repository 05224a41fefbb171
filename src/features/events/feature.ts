import { z } from "zod";
import type { ActionOf } from "../../actions/action.ts";
import { continued, Details, namesAPlace, saysSomething } from "../../actions/details.ts";
import type { Choice } from "../../actions/question.ts";
import { textCard } from "../../chat/card.ts";
import { noteDialogue } from "../../conversation/dialogue.ts";
import type { Feature } from "../../conversation/feature.ts";
import { offer } from "../../conversation/offers.ts";
import { shortId } from "../../conversation/short-id.ts";
import { type Turn, task } from "../../conversation/turn.ts";
import { without } from "../../fields.ts";
import type { Progress, SpecialistFor } from "../../specialists/contract.ts";
import { EventAnswer, EventWishes, type planEvent } from "../../specialists/events.ts";
import { eventWords } from "../../wording/events.ts";
import { tripWords } from "../../wording/trips.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import type { HearCommand } from "../hearing/hearing.ts";
import { askAboutEvent } from "./asking.ts";
import { eventCard, eventProgressCard, playlistCard } from "./cards.ts";
import { guestTrip } from "./guest-trip.ts";
import { eventsIn, eventTitle, MOST_EVENTS, removeEvents, type SavedEvent, saveEvent } from "./saved.ts";

export function createEvents(
  coordinator: SpecialistFor<typeof planEvent>,
  gazetteer: Gazetteer,
  hearCommand: HearCommand,
): Feature {
  async function show(turn: Turn, event: SavedEvent): Promise<void> {
    const { id, details, plan, venue } = event;
    const { language } = turn;
    const words = eventWords[language];
    const playlist = plan.songs?.playlist;
    const { visit, note } = guestTrip(plan, language);
    const { venues } = plan.venues;
    const isSaved = await saveEvent(turn, event);
    // What is not saved can only be asked for anew.
    const again: ActionOf<"event"> = isSaved ? { type: "event", id, details: {} } : { type: "event", details };
    await noteDialogue(turn, { subject: again });
    const choices: Choice[] = [
      ...venues.map(({ name }) => ({ label: words.choose(name), actions: [{ ...again, venue: name.slice(0, 200) }] })),
      {
        label: words.guestTrip,
        actions: [
          { type: "card", card: textCard(note) },
          { type: "plan", details: visit },
        ],
      },
    ];
    if (playlist)
      choices.push({ label: words.wholePlaylist, actions: [{ type: "card", card: playlistCard(playlist, language) }] });
    const card = eventCard(plan, language, details.budget);
    const notes = [
      ...(venue && !venues.some(({ isChosen }) => isChosen) ? [words.notListed(venue)] : []),
      ...(isSaved ? [] : [words.full(MOST_EVENTS)]),
    ];
    if (notes.length > 0) turn.reply(textCard(...notes));
    const remove = isSaved ? [[{ label: tripWords[language].delete, action: "event-delete", args: [id] }]] : [];
    await offer(turn, { card: { ...card, buttons: [...(card.buttons ?? []), ...remove] }, choices, standing: true });
  }

  const coordinate = task({
    name: "coordinate-event",
    input: z.object({ wishes: EventWishes, details: Details, id: z.string().optional() }),
    output: EventAnswer,
    run({ wishes }, call) {
      const reports: Progress[] = [];
      const progress = (report: Progress) => {
        reports.push(report);
        call.show(eventProgressCard(reports, call.language));
      };
      return coordinator.run(wishes, { ...call, progress });
    },
    async done(turn, plan, { details, id, wishes: { venue } }) {
      if (plan.status !== "ok")
        return askAboutEvent(turn, plan, without({ type: "event", details, id, venue }), gazetteer);
      const isIt = (other: SavedEvent) =>
        id
          ? other.id === id
          : other.plan.occasion === plan.occasion &&
            other.plan.destination === plan.destination &&
            other.plan.date === plan.date;
      const earlier = (await eventsIn(turn)).find(isIt);
      await show(turn, {
        id: earlier?.id ?? shortId(turn.id),
        owner: earlier?.owner ?? turn.user.id,
        details,
        venue,
        plan,
      });
    },
  });

  /** What names no city is about the event last talked of, unless it is for another occasion or says nothing at all. */
  async function savedFor(turn: Turn, { id, details, venue }: ActionOf<"event">) {
    const all = await eventsIn(turn);
    if (id) return all.find((one) => one.id === id);
    if (namesAPlace(details) || !(venue || saysSomething(details))) return undefined;
    return all.findLast(({ plan }) => plan.occasion === (details.occasion ?? plan.occasion));
  }

  async function event(turn: Turn, action: ActionOf<"event">): Promise<void> {
    const saved = await savedFor(turn, action);
    if (action.id && !saved) return turn.reply(textCard(eventWords[turn.language].gone));
    if (saved && !action.venue && !saysSomething(without(action.details, "occasion"))) return show(turn, saved);
    const details = without(saved ? continued(saved.details, action.details) : action.details, "asks");
    const { occasion, destinations, origin, startDate: date, guests, music } = details;
    const isSameCity = destinations?.[0] === saved?.details.destinations?.[0];
    const venue = action.venue ?? (isSameCity ? saved?.venue : undefined);
    const wishes = { occasion, destination: destinations?.[0], origin, date, guests, music, venue };
    turn.start(coordinate, { wishes, details, id: saved?.id });
  }

  async function remove(turn: Turn, [id, answer]: string[]): Promise<void> {
    const words = tripWords[turn.language];
    const saved = (await eventsIn(turn)).find((one) => one.id === id);
    if (!saved) return turn.whisper(textCard(eventWords[turn.language].gone));
    if (saved.owner !== turn.user.id && !turn.user.isAdmin) return turn.whisper(textCard(words.organiserOnly));
    if (answer !== "yes") {
      const buttons = [[{ label: words.deleteForGood, action: "event-delete", args: [saved.id, "yes"] }]];
      return turn.reply({ ...textCard(words.reallyDelete(eventTitle(saved.plan, turn.language))), buttons });
    }
    await removeEvents(turn, (one) => one.id === id);
    await noteDialogue(turn, { subject: undefined });
    turn.reply(textCard(words.deleted));
  }

  return {
    actions: { event },
    tasks: [coordinate],
    buttons: [
      {
        name: "event",
        response: "public",
        handle: (turn, { args: [id] }) => turn.submit({ type: "event", id, details: {} }),
      },
      { name: "event-delete", response: "public", handle: (turn, { args }) => remove(turn, args) },
    ],
    async forget(turn) {
      const isOwn = ({ owner }: SavedEvent) => owner === turn.user.id;
      if ((await eventsIn(turn)).some(isOwn)) await removeEvents(turn, isOwn);
      return [];
    },
    commands: [
      {
        name: "event",
        description: { en: "Plan a wedding, a birthday or an offsite", zh: "策划婚礼、生日会或团建" },
        response: "public",
        options: [
          {
            name: "request",
            type: "text",
            description: {
              en: "Such as: a wedding in Paris for 100 guests, jazz",
              zh: "例如：在三亚办婚礼，80位宾客，爵士乐",
            },
          },
        ],
        handle: (turn, { text }) => hearCommand(turn, text, "event"),
      },
    ],
  };
}
