import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { textCard } from "../../chat/card.ts";
import { offer } from "../../conversation/offers.ts";
import type { Talk } from "../../conversation/talk.ts";
import type { Turn } from "../../conversation/turn.ts";
import { documentKind } from "../../store/document.ts";
import { Place } from "../../trip/place.ts";
import type { Trip } from "../../trip/trip.ts";
import { type Edit, Revision } from "../../understand/changes/edit.ts";
import { stated } from "../../understand/rules/facts.ts";
import { changeWords } from "../../wording/changes.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import { learnFromSwaps } from "../personal/memory.ts";
import { settingsOf } from "../personal/settings.ts";
import { type Asking, answer } from "./answers.ts";
import { type Ask, type Draft, type Editors, lacksDay } from "./draft.ts";
import { DAY_EDITORS } from "./edit-days.ts";
import { HOTEL_EDITORS } from "./edit-hotel.ts";
import { ORDER_EDITORS } from "./edit-order.ts";
import { STOP_EDITORS } from "./edit-stops.ts";
import { TRIP_EDITORS } from "./edit-trip.ts";
import { stopsOf } from "./stops.ts";

export const CHOICE = "revise";
export const Errand = Revision.extend({ tripId: z.string() });
export type Errand = z.infer<typeof Errand>;

/** The place that each person last talked of, which is what "it" means. */
const foci = documentKind({ name: "focus", scope: "conversation", version: 1, schema: Place, keepSeconds: 24 * 3600 });

export const focusOf = (turn: Turn): Promise<Place | undefined> => turn.load(foci, turn.user.id);
export const forgetFocus = (turn: Turn): void => turn.remove(foci, turn.user.id);

const EDITORS: Editors<Edit["type"]> = {
  ...STOP_EDITORS,
  ...ORDER_EDITORS,
  ...HOTEL_EDITORS,
  ...TRIP_EDITORS,
  ...DAY_EDITORS,
};
const apply = <Type extends Edit["type"]>(draft: Draft, type: Type, edit: Parameters<(typeof EDITORS)[Type]>[1]) =>
  EDITORS[type](draft, edit);

/** Shows a question or a menu. `revisionOf` gives all that a choice asks for. */
export function present(
  turn: Turn,
  trip: Trip,
  ask: Ask,
  revisionOf = (option: Ask["options"][number]): Revision => ({
    edits: option.edits ?? [],
    questions: option.question && [option.question],
  }),
) {
  const choices = ask.options.map((option) => ({
    label: option.label,
    value: JSON.stringify({ tripId: trip.id, ...revisionOf(option) } satisfies Errand),
  }));
  return offer(turn, {
    name: CHOICE,
    card: { ...textCard(...ask.lines), buttons: ask.buttons && [ask.buttons] },
    choices,
  });
}

async function answerAll(talk: Talk, turn: Turn, asking: Asking, { questions = [], edits }: Revision): Promise<void> {
  const { trip } = asking;
  for (const question of questions) {
    // The total that is asked for is the new one, which the card shows.
    if (question.about === "cost" && !question.stop && edits.length > 0) continue;
    const day = question.when?.day ?? question.stop?.day;
    if (question.about !== "hours" && lacksDay(asking, day)) continue;
    if (question.about === "day" && day) {
      await talk.showDay(turn, trip, day);
      continue;
    }
    const answered = answer(asking, question);
    if (answered) await present(turn, trip, answered);
  }
}

/** The one handler of changes and questions, typed or pressed. Nothing changes until every edit is clear. */
export function createReviser(talk: Talk, gazetteer: Gazetteer) {
  return async function revise(turn: Turn, trip: Trip, revision: Revision, found: Place[] = []): Promise<void> {
    const { language } = turn;
    const { edits, unread = [] } = revision;
    const last = await focusOf(turn);
    const known = last ? [...found.filter(({ id }) => id !== last.id), last] : found;
    const draft: Asking = {
      ...{ trip, request: { ...trip.asked }, known, language, notes: [], swapped: [], focus: last?.id },
      findCity: (name) => gazetteer.find(name),
      now: turn.now,
      units: (await settingsOf(turn)).units ?? "metric",
    };
    await answerAll(talk, turn, draft, revision);
    let open: [Ask, number] | undefined;
    for (const [at, edit] of edits.entries()) {
      const ask = apply(draft, edit.type, edit);
      if (!ask) continue;
      open = [ask, at];
      break;
    }
    const focus = [...stopsOf(trip).map(({ place }) => place), ...known].find(({ id }) => id === draft.focus);
    if (focus) turn.save(foci, focus, turn.user.id);
    if (open) {
      const [ask, at] = open;
      return present(turn, trip, ask, (option) => ({ edits: edits.toSpliced(at, 1, ...(option.edits ?? [])), unread }));
    }

    const request = stated(draft.request);
    const isChanged = !isDeepStrictEqual(request, stated(trip.asked));
    const words = changeWords[language];
    const notes = [...new Set(draft.notes), ...(unread.length > 0 && !isChanged ? [words.notUnderstood(unread)] : [])];
    if (notes.length > 0) turn.reply(textCard(...notes));
    if (isChanged) {
      await learnFromSwaps(turn, draft.swapped);
      await talk.replan(turn, trip, request, { unread });
    } else if (edits.length > 0 && notes.length === 0) turn.reply(textCard(words.nothingToChange));
  };
}
