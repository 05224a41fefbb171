import { COLOURS } from "../palette.ts";
import { path, rectangle, type Scene } from "./scene.ts";
import { fitted, text } from "./type.ts";

const MARGIN = 20;
const HEAD = 86;
const FOOT = 36;

/** A picture on paper under its title, to be sent by itself. */
export function poster(body: Scene, words: { title: string; subtitle: string; note: string }): Scene {
  const width = body.width + 2 * MARGIN;
  const height = body.height + HEAD + FOOT;
  const write = (content: string, y: number, style: Parameters<typeof text>[2], room = body.width) =>
    text(fitted(content, style, room), { x: MARGIN + 2, y }, style);
  const foot = height - FOOT / 2;
  return {
    width,
    height,
    shapes: [
      path(rectangle({ x: 0, y: 0, width, height }), { fill: COLOURS.paper }),
      write(words.title, 34, { size: 27, bold: true, fill: COLOURS.ink }),
      write(words.subtitle, 65, { size: 15, fill: COLOURS.muted }),
      { kind: "shift", x: MARGIN, y: HEAD, shapes: body.shapes },
      write(words.note, foot, { size: 11, fill: COLOURS.muted }, body.width - 80),
      text("Caravan", { x: width - MARGIN - 2, y: foot }, { size: 14, bold: true, fill: COLOURS.brand, anchor: 1 }),
    ],
  };
}
