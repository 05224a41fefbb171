import { z } from "zod";
import type { Remark } from "../../../src/sources/notes/remarks.ts";
import type { Call } from "../../../src/specialists/contract.ts";
import type { City } from "../../../src/trip/city.ts";
import { Note } from "../../../src/trip/place.ts";
import { fold } from "../../../src/world/fold.ts";
import { addsNoFacts, LANGUAGE_NAMES } from "../remarks.ts";
import type { GuideTeam } from "../visit.ts";

/** A remark that is worth passing on, and the words to do it in. */
export interface Picked {
  remark: Remark;
  kind: Note["kind"];
  text: string;
  about?: string;
}

const MOST_OFFERED = 50;
const MOST_PICKED = 10;
const LONGEST_TEXT = 220;

const Picks = z.object({
  notes: z.array(z.object({ id: z.int(), kind: Note.shape.kind, text: z.string(), place: z.string() })),
});

/** The model chooses sentences by number and may shorten or translate them. Each keeps its own link. */
export async function pickByModel({ model }: GuideTeam, city: City, remarks: Remark[], call: Call): Promise<Picked[]> {
  const offered = remarks.slice(0, MOST_OFFERED);
  const answer = await model?.json(
    {
      name: "travellers_notes",
      instructions:
        `The data is numbered sentences from travellers' notes. Choose at most ${MOST_PICKED} that help a visitor most: ` +
        "tips, and warnings of what to avoid. For each give its id, its kind, its advice as one short sentence in " +
        `${LANGUAGE_NAMES[call.language]} that adds nothing, and the one sight or restaurant that it is about, ` +
        'spelt exactly as in the sentence, or "" if none.',
      data: [city.name, ...offered.map(({ text, about }, id) => `${id}. ${about ? `(${about}) ` : ""}${text}`)].join(
        "\n",
      ),
      schema: Picks,
      maxTokens: 700,
    },
    call,
  );
  const distinct = new Map(answer?.notes.map((note) => [note.id, note]));
  return [...distinct.values()].slice(0, MOST_PICKED).flatMap(({ id, kind, place, ...note }) => {
    const remark = offered[id];
    if (!remark) return [];
    const text = note.text.replace(/\s+/g, " ").trim();
    const isFaithful = text && text.length <= LONGEST_TEXT && addsNoFacts(text, remark.text);
    const isNamed = place.length > 1 && fold(remark.text).includes(fold(place));
    return [
      { remark, kind, text: isFaithful ? text : remark.text, about: remark.about ?? (isNamed ? place : undefined) },
    ];
  });
}
