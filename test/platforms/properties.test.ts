import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { lineMarkdown } from "../../adapters/discord/markdown.ts";
import * as discord from "../../adapters/discord/render.ts";
import { withReplyHint } from "../../adapters/notices.ts";
import * as telegram from "../../adapters/telegram/render.ts";
import { decodePress, encodePress } from "../../src/chat/button-data.ts";
import { textCard } from "../../src/chat/card.ts";
import { linesOf, shorten, textOf } from "../../src/chat/lines.ts";
import { splitCard } from "../../src/chat/split.ts";
import { checkMessage, readMarkdown } from "../support/fakes/discord-rules.ts";
import { checkMarkup, checkText } from "../support/fakes/telegram-rules.ts";
import { file, picture } from "./rig.ts";

const seeded = { seed: 7, numRuns: 60 };
const FAMILY = "👨‍👩‍👧‍👦";
const piece = fc.constantFrom(
  ..."*_~`|\\[]()<>#-:. \n寺a1",
  FAMILY,
  "🇯🇵",
  "é",
  "@someone",
  "https://a.example/x_y",
  "1. ",
);
const short = fc.string({ unit: piece, maxLength: 30 });
const text = fc.oneof({ arbitrary: short, weight: 12 }, { arbitrary: short.map((one) => one.repeat(200)), weight: 1 });
const spanOf = (words) =>
  fc.oneof(
    words,
    fc.record({ bold: words }),
    fc.record({ italic: words }),
    fc.record({
      text: words,
      url: fc.constantFrom("https://a.example/(b)", `https://a.example/${"x".repeat(5000)}`, "nonsense"),
    }),
  );
const lines = fc.array(fc.array(spanOf(text), { maxLength: 4 }), { maxLength: 8 });
const card = fc.record({
  title: fc.option(text, { nil: undefined }),
  sections: fc.array(fc.record({ heading: short, lines }), { maxLength: 4 }),
  footer: fc.constant(["end"]),
  image: fc.constantFrom(undefined, picture),
  files: fc.nat(12).map((count) => Array.from({ length: count }, (_, n) => file(`${n}.ics`))),
  buttons: fc.array(fc.array(fc.record({ label: fc.constant("Go"), action: fc.constant("day") }), { maxLength: 7 })),
});
const squeeze = (written: string) => written.replace(/\s/g, "");
const wordsOf = (one) => squeeze(linesOf(one).flat().map(textOf).join(""));

const accepts = {
  discord(part) {
    const { body, files } = discord.render(part);
    checkMessage({ ...body, files });
  },
  telegram(part) {
    const { text, options, keyboard, upload } = telegram.render(part);
    checkText(text, options.entities, Boolean(upload));
    checkMarkup(keyboard);
  },
};

describe.each([
  ["discord", discord.limits],
  ["telegram", telegram.limits],
])("splitting for %s", (platform, limits) => {
  it("loses nothing, and makes only parts that the platform takes", () => {
    const property = fc.property(card, (whole) => {
      const parts = splitCard(whole, limits);
      expect(parts.map(wordsOf).join("")).toBe(wordsOf(whole));
      expect(parts.flatMap(({ buttons = [] }) => buttons.flat())).toEqual(whole.buttons.flat());
      expect(parts.flatMap(({ image, files = [] }) => [image ?? [], files].flat())).toEqual(
        [whole.image ?? [], whole.files].flat(),
      );
      for (const part of parts) accepts[platform](withReplyHint(part));
    });
    fc.assert(property, seeded);
  });

  it("never cuts inside a character", () => {
    const pieces = splitCard(textCard(FAMILY.repeat(3001)), limits)
      .flatMap(linesOf)
      .flat();
    expect(pieces.length).toBeGreaterThan(8);
    expect(pieces.map((one) => one.replaceAll(FAMILY, "")).join("")).toBe("");
  });

  it("keeps a short section in one message", () => {
    const sections = Array.from({ length: 30 }, (_, n) => ({
      heading: `Day ${n}`,
      lines: Array(7).fill("x".repeat(45)),
    }));
    for (const part of splitCard({ sections }, limits)) expect(wordsOf(part)).toMatch(/^(Day\d+x{315})+$/);
  });
});

it("writes markdown that reads back as its text", () => {
  const property = fc.property(fc.array(spanOf(short), { maxLength: 4 }), (line) => {
    expect(squeeze(readMarkdown(lineMarkdown(line), String))).toBe(squeeze(line.map(textOf).join("")));
  });
  fc.assert(property, { ...seeded, numRuns: 1000 });
});

it("brings back any button's action and arguments", () => {
  const field = fc.string({ unit: fc.constantFrom(..."|%#257Ca寺") });
  const property = fc.property(field, fc.array(field), fc.nat(30), (action, args, copy) => {
    expect(decodePress(encodePress({ action, args }, copy))).toEqual({ action, args });
  });
  fc.assert(property, seeded);
});

it("shortens between characters", () => {
  expect([shorten(`a${FAMILY}${FAMILY}`, 20), shorten("short", 5)]).toEqual([`a${FAMILY}…`, "short"]);
});
