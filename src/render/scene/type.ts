import { readFileSync } from "node:fs";
import { create, type Font } from "fontkit";
import { shipped } from "../../package-root.ts";
import type { Shape, Spot, TextStyle } from "./scene.ts";

function load(weight: string) {
  const file = shipped("data", "fonts", `caravan-sans-${weight}.ttf`);
  const bytes = readFileSync(file);
  const font = create(bytes) as Font;
  const known = new Map<number, number>();
  /** In ems; undefined for a character that the font lacks. */
  const advance = (character: string) => {
    const code = character.codePointAt(0) ?? 0;
    if (!known.has(code) && font.hasGlyphForCodePoint(code)) {
      known.set(code, font.glyphForCodePoint(code).advanceWidth / font.unitsPerEm);
    }
    return known.get(code);
  };
  return { name: `Caravan ${weight}`, file, bytes, advance };
}

export const FACES = { regular: load("regular"), bold: load("bold") };
type Face = (typeof FACES)["regular"];

/** How far below the middle of its capitals a line's baseline lies, in ems. */
export const BASELINE = 0.36;

const covers = ({ advance }: Face, text: string) => {
  for (const character of text) if (advance(character) === undefined) return false;
  return true;
};

/**
 * Text that the fonts can draw without a box. Emoji and marks go, a styled or accented letter becomes its plain
 * form, and a word in a script that the fonts lack becomes a question mark.
 */
export function printable(text: string): string {
  if (covers(FACES.regular, text)) return text;
  const characters = [...text.normalize("NFC").replace(/\s+/g, " ")].map((character) => {
    const plain = covers(FACES.regular, character) ? character : character.normalize("NFKD").replace(/\p{M}/gu, "");
    if (covers(FACES.regular, plain)) return plain;
    return /[\p{L}\p{N}]/u.test(character) ? "\0" : "";
  });
  return characters.join("").replace(/\0+/g, "?");
}

export const faceFor = (text: string, bold?: boolean): Face =>
  bold && covers(FACES.bold, text) ? FACES.bold : FACES.regular;

/** Without kerning, so never too little. */
export function widthOf(text: string, { size, bold }: TextStyle): number {
  const shown = printable(text);
  const { advance } = faceFor(shown, bold);
  return size * [...shown].reduce((sum, letter) => sum + (advance(letter) ?? 0), 0);
}

/** Cut with an ellipsis where it is wider. */
export function fitted(text: string, style: TextStyle, width: number): string {
  const whole = printable(text).trim();
  if (widthOf(whole, style) <= width) return whole;
  let kept = "";
  for (const letter of whole) {
    if (widthOf(`${kept}${letter}…`, style) > width) break;
    kept += letter;
  }
  return `${kept.trimEnd()}…`;
}

const words = new Intl.Segmenter("zh", { granularity: "word" });

/** One line, or two of about equal width. */
export function balanced(text: string, style: TextStyle, width: number): string[] {
  const whole = fitted(text, style, 2 * width);
  if (widthOf(whole, style) <= width) return [whole];
  const widest = (lines: string[]) => Math.max(...lines.map((line) => widthOf(line, style)));
  const splits = [...words.segment(whole)]
    .filter(({ index, isWordLike }) => index > 0 && isWordLike && !/['’(（]/.test(whole.charAt(index - 1)))
    .map(({ index }) => [whole.slice(0, index).trim(), whole.slice(index)]);
  return (splits.sort((a, b) => widest(a) - widest(b))[0] ?? [whole]).map((line) => fitted(line, style, width * 1.2));
}

interface Lettering extends TextStyle {
  fill: string;
  halo?: string;
  /** Which part of the text stands at the spot: 0 its start, 0.5 its middle, 1 its end. */
  anchor?: number;
}

export function text(content: string, { x, y }: Spot, { anchor = 0, ...style }: Lettering): Shape {
  return { kind: "text", text: printable(content), x: x - anchor * widthOf(content, style), y, ...style };
}
