import { z } from "zod";
import { type Button, inRows, type Section, textCard } from "../../chat/card.ts";
import { shorten } from "../../chat/lines.ts";
import type { Feature } from "../../conversation/feature.ts";
import type { Talk } from "../../conversation/talk.ts";
import { type Turn, task } from "../../conversation/turn.ts";
import { tripTitle } from "../../render/describe.ts";
import { type Exporter, Format } from "../../render/exporter.ts";
import type { Call } from "../../specialists/contract.ts";
import { Trip } from "../../trip/trip.ts";
import { exportWords } from "../../wording/exports.ts";
import { settingsOf } from "../personal/settings.ts";
import { currentTrip, pressedTrip } from "../trips/store.ts";
import { askedFor } from "./asked-for.ts";
import { createCardMap } from "./card-map.ts";
import { attached, File } from "./file.ts";

/** Further chapters for a trip's PDF, such as packing and food. */
export type Chapters = (trip: Trip, call: Omit<Call, "progress">) => Promise<Section[]>;

const QUOTE_LENGTH = 40;

const described = (key: "mapCommand" | "dayOption" | "exportCommand" | "formatOption") => ({
  en: exportWords.en[key],
  zh: exportWords.zh[key],
});

const formatButtons = (trip: Trip, { language }: Turn): Button[] =>
  Format.options.map((format) => ({
    label: exportWords[language].button[format],
    action: "export",
    args: [trip.id, format],
  }));

function exportTask(make: Exporter, chapters?: Chapters) {
  return task({
    name: "export",
    input: z.object({
      trip: Trip,
      format: Format,
      dayIndex: z.int().optional(),
      units: z.enum(["metric", "imperial"]).optional(),
    }),
    output: File,
    async run({ trip, format, ...options }, call) {
      const sections = format === "pdf" ? await chapters?.(trip, call) : undefined;
      return attached(await make(format, trip, call.language, { ...options, sections, signal: call.signal }));
    },
    done(turn, file, { trip, format }) {
      const title = tripTitle(trip, turn.language);
      if (format === "map" || format === "graph") turn.reply({ title, sections: [], image: file });
      else turn.reply({ title, ...textCard(exportWords[turn.language].caption[format]), files: [file] });
    },
    failed: (turn) => turn.reply(textCard(exportWords[turn.language].failed)),
  });
}

/** Pictures and files of a trip, by command, button and sentence. */
export function createExports(make: Exporter, talk: Pick<Talk, "redraw">, chapters?: Chapters): Feature {
  const cardMap = createCardMap(make, talk);
  const exporting = exportTask(make, chapters);

  async function send(turn: Turn, trip: Trip, format: Format, day?: number): Promise<void> {
    const { days } = trip.plan;
    const dayIndex = format === "map" && day !== undefined ? day - 1 : undefined;
    if (dayIndex !== undefined && !days[dayIndex])
      return turn.reply(textCard(exportWords[turn.language].noSuchDay(days.length)));
    turn.start(exporting, { trip, format, dayIndex, units: (await settingsOf(turn)).units });
  }

  async function onCommand(turn: Turn, text: string, usual?: Format): Promise<void> {
    const words = exportWords[turn.language];
    const trip = await currentTrip(turn);
    if (!trip) return turn.reply(textCard(words.noTrip));
    const { format = usual, day, rest } = askedFor(text);
    if (format && !rest) return send(turn, trip, format, day);
    if (format) return turn.reply(textCard(words.noSuchDay(trip.plan.days.length)));
    const question = rest ? words.unknownFormat(shorten(text.trim(), QUOTE_LENGTH)) : words.whichFormat;
    turn.reply({ ...textCard(question), buttons: inRows(formatButtons(trip, turn), 3) });
  }

  return {
    ...cardMap,
    tasks: [...cardMap.tasks, exporting],
    commands: [
      {
        name: "map",
        description: described("mapCommand"),
        response: "public",
        options: [{ name: "day", description: described("dayOption"), type: "integer" }],
        handle: (turn, { text }) => onCommand(turn, text, "map"),
      },
      {
        name: "export",
        description: described("exportCommand"),
        response: "public",
        options: [{ name: "format", description: described("formatOption"), type: "text" }],
        handle: (turn, { text }) => onCommand(turn, text),
      },
    ],
    actions: [
      {
        name: "export",
        response: "public",
        async handle(turn, { args: [tripId, format, day] }) {
          const trip = await pressedTrip(turn, tripId);
          const asked = Format.safeParse(format);
          if (trip && asked.success) await send(turn, trip, asked.data, day === undefined ? undefined : Number(day));
        },
      },
    ],
    async claim(turn, { text }, trip) {
      const { format, day } = askedFor(text);
      if (format) await send(turn, trip, format, day);
      return format !== undefined;
    },
    tripButtons: formatButtons,
    dayButtons: (trip, day, { language }) => [
      { label: exportWords[language].dayMapButton, action: "export", args: [trip.id, "map", String(day)] },
    ],
  };
}
