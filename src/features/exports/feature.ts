import { z } from "zod";
import type { ActionOf } from "../../actions/action.ts";
import { type Button, inRows, type Section, textCard } from "../../chat/card.ts";
import { shorten } from "../../chat/lines.ts";
import type { Feature } from "../../conversation/feature.ts";
import { type Turn, task } from "../../conversation/turn.ts";
import { tripTitle } from "../../render/describe.ts";
import { type Exporter, Format } from "../../render/exporter.ts";
import type { Call } from "../../specialists/contract.ts";
import { Trip } from "../../trip/trip.ts";
import { formatsIn } from "../../understand/files.ts";
import { readCount } from "../../understand/values.ts";
import { exportWords } from "../../wording/exports.ts";
import { settingsOf } from "../personal/settings.ts";
import type { Trips } from "../trips/card.ts";
import { actionButton, onTrip } from "../trips/store.ts";
import { dayNumber } from "../trips/views.ts";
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
export function createExports(make: Exporter, trips: Trips, chapters?: Chapters): Feature {
  const exporting = exportTask(make, chapters);

  async function send(turn: Turn, trip: Trip, { format, day }: ActionOf<"export">): Promise<void> {
    const words = exportWords[turn.language];
    if (!format) return turn.reply({ ...textCard(words.whichFormat), buttons: inRows(formatButtons(trip, turn), 3) });
    const { days } = trip.plan;
    const dayIndex = format === "map" && day !== undefined ? day - 1 : undefined;
    if (dayIndex !== undefined && !days[dayIndex]) return turn.reply(textCard(words.noSuchDay(days.length)));
    turn.start(exporting, { trip, format, dayIndex, units: (await settingsOf(turn)).units });
  }

  trips.extend({
    buttons: formatButtons,
    dayButtons: ({ id }, day, { language }) => [
      { label: exportWords[language].dayMapButton, action: "export", args: [id, "map", String(day)] },
    ],
  });

  return {
    actions: { export: onTrip(send) },
    tasks: [exporting],
    commands: [
      {
        name: "map",
        description: described("mapCommand"),
        response: "public",
        options: [{ name: "day", description: described("dayOption"), type: "integer" }],
        handle: (turn, { text }) => turn.submit({ type: "export", format: "map", day: dayNumber(text.trim()) }),
      },
      {
        name: "export",
        description: described("exportCommand"),
        response: "public",
        options: [{ name: "format", description: described("formatOption"), type: "text" }],
        handle(turn, { text }) {
          const formats = formatsIn(text);
          const unknown = exportWords[turn.language].unknownFormat(shorten(text.trim(), QUOTE_LENGTH));
          if (formats.length === 0 && text.trim()) turn.reply(textCard(unknown));
          if (formats.length === 0) turn.submit({ type: "export" });
          for (const format of formats) turn.submit({ type: "export", format, day: readCount(text) });
        },
      },
    ],
    buttons: [
      actionButton("export", "public", (trip, [format, day]) => ({
        type: "export",
        trip,
        format: Format.safeParse(format).data,
        day: dayNumber(day),
      })),
    ],
  };
}
