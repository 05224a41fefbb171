import { createRequire } from "node:module";
import type { Bidi } from "bidi-js";
import { FACES, type Face, faceFor, needsShaping, shapedFaceOf } from "./faces.ts";

/** Text that one face draws in one direction. Its width is in ems. */
export interface Run {
  text: string;
  face: Face;
  width: number;
}

// Its types declare a default export, which its CommonJS build does not have.
const bidi: Bidi = createRequire(import.meta.url)("bidi-js")();
/** What Caravan puts between a name and the next thing. Counted as Latin, it keeps "A → B · 09:00" in that order. */
const SEPARATORS = /[·→×]|[:,;](?= \d)/g;
export const JOINERS = /[\u200C\u200D]/;

function measured(text: string, face: Face): Run {
  const width = needsShaping(text)
    ? face.font().layout(text).advanceWidth / face.font().unitsPerEm
    : [...text].reduce((sum, letter) => sum + (face.advance(letter) ?? 0), 0);
  return { text, face, width };
}

/** One line of printable text, from left to right as it is seen, by Unicode's bidirectional algorithm. */
export function runsOf(line: string, bold?: boolean): Run[] {
  if (!needsShaping(line)) return [measured(line, faceFor(line, bold))];
  const ordered = line.replace(SEPARATORS, "a");
  const embedding = bidi.getEmbeddingLevels(ordered, "ltr");
  const letters = line.split("");
  const faces = letters.map(shapedFaceOf);
  for (const [at, letter] of letters.entries()) if (JOINERS.test(letter)) faces[at] = faces[at - 1];

  const pieces: { text: string; face?: Face; level: number }[] = [];
  for (const at of bidi.getReorderedIndices(ordered, embedding)) {
    const [letter = "", face, level = 0] = [letters[at], faces[at], embedding.levels[at]];
    const isFromRight = level % 2 === 1;
    // Fontkit turns round all that is Arabic, so its digits, which run from the left, go one by one.
    const standsAlone = face === FACES.arabic && !isFromRight && !/\p{M}/u.test(letter);
    const last = pieces.at(-1);
    const piece = last && last.face === face && last.level === level && !standsAlone ? last : { text: "", face, level };
    if (piece !== last) pieces.push(piece);
    // A shaper takes its letters as they are read. Spaces and brackets between them are set as they are seen.
    if (isFromRight && face) piece.text = letter + piece.text;
    else piece.text += (isFromRight && bidi.getMirroredCharacter(letter)) || letter;
  }
  return pieces.map(({ text, face }) => measured(text, face ?? faceFor(text, bold)));
}

/** Each run with where it starts, for a line that starts at `x`. */
export function placedRuns(line: string, x: number, { size, bold }: { size: number; bold?: boolean }) {
  let next = x;
  return runsOf(line, bold).map((run) => {
    const start = next;
    next += run.width * size;
    return { ...run, x: start };
  });
}
