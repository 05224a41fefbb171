import { readFileSync } from "node:fs";
import { create, type Font } from "fontkit";
import { shipped } from "../../package-root.ts";

function load(cut: string) {
  const file = shipped("data", "fonts", `caravan-sans-${cut}.ttf`);
  /** The files are 10 MB, and a map needs only the widths of its letters, so a font stays open only while in use. */
  let opened: WeakRef<Font> | undefined;
  function font(): Font {
    const open = opened?.deref() ?? (create(readFileSync(file)) as Font);
    opened = new WeakRef(open);
    return open;
  }
  const known = new Map<number, number | undefined>();
  /** In ems; undefined for a character that the font lacks. */
  const advance = (character: string) => {
    const code = character.codePointAt(0) ?? 0;
    if (!known.has(code)) {
      const open = font();
      known.set(
        code,
        open.hasGlyphForCodePoint(code) ? open.glyphForCodePoint(code).advanceWidth / open.unitsPerEm : undefined,
      );
    }
    return known.get(code);
  };
  return { name: `Caravan ${cut}`, file, font, advance };
}

export const FACES = {
  regular: load("regular"),
  bold: load("bold"),
  arabic: load("arabic"),
  hebrew: load("hebrew"),
  devanagari: load("devanagari"),
};
export type Face = (typeof FACES)["regular"];

export function covers({ advance }: Face, text: string): boolean {
  for (const character of text) if (advance(character) === undefined) return false;
  return true;
}

export const faceFor = (text: string, bold?: boolean): Face =>
  bold && covers(FACES.bold, text) ? FACES.bold : FACES.regular;

const SHAPED = /[\u0590-\u06FF\u0900-\u097F]/;

/** Whether it has letters that join, change places or run from the right. */
export const needsShaping = (text: string): boolean => SHAPED.test(text);

export const shapedFaceOf = (character: string): Face | undefined =>
  needsShaping(character)
    ? [FACES.arabic, FACES.hebrew, FACES.devanagari].find((face) => covers(face, character))
    : undefined;
