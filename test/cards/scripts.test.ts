import fc from "fast-check";
import { expect, it } from "vitest";
import holidays from "../../data/holidays/holidays.json" with { type: "json" };
import { cardText } from "../../src/chat/lines.ts";
import { dayCard } from "../../src/render/cards/day-card.ts";
import { toPng } from "../../src/render/scene/png.ts";
import { runsOf } from "../../src/render/scene/runs.ts";
import { printable, text, widthOf } from "../../src/render/scene/type.ts";
import { holidayName } from "../../src/world/holidays.ts";
import { madeUp, visit } from "./made-up.ts";

it.each([
  ["1. برج خليفة · 09:00", ["1. ", "خليفة", " ", "برج", " · 09:00"]],
  ["יפו → חיפה", ["יפו", " → ", "חיפה"]],
  ["הכותל (ירושלים)", ["(", "ירושלים", ") ", "הכותל"]],
  ["شارع ٢٦", ["٢", "٦", " ", "شارع"]],
  ["Red Fort लाल क़िला", ["Red Fort ", "लाल", " ", "क़िला"]],
])("%s is set in the order in which it is seen", (line, seen) => {
  expect(runsOf(line).map((run) => run.text)).toEqual(seen);
});

it("joins letters, and measures them joined", () => {
  const width = (word) => widthOf(word, { size: 10 });
  expect(width("سسس")).toBeLessThan(0.9 * 3 * width("س"));
  expect(width("क्ष")).toBeLessThan(width("क") + width("ष"));
});

it("draws each script's own letters in a picture", async () => {
  const drawn = async (word) => {
    const shapes = [text(word, { x: 2, y: 15 }, { size: 20, fill: "#f00" })];
    return Buffer.from(await toPng({ width: 40, height: 30, shapes }, 1)).toString("hex");
  };
  const pictures = await Promise.all([..."بجאבकख?"].map(drawn));
  expect(new Set(pictures).size).toBe(7);
});

it("sets any jumble of these scripts with no box, and loses no character", () => {
  const block = (min, max) => fc.integer({ min, max }).map((code) => String.fromCodePoint(code));
  const letter = fc.oneof(block(0x590, 0x6ff), block(0x900, 0x97f), fc.constantFrom(..." a1·故्\u200c\u200d🏯"));
  const holds = (letters) => {
    const line = printable(letters.join(""));
    const runs = runsOf(line);
    expect(runs.flatMap((run) => [...run.text]).sort()).toEqual([...line].sort());
    for (const { text, face } of runs)
      expect(
        face
          .font()
          .layout(text)
          .glyphs.map(({ id }) => id),
      ).not.toContain(0);
  };
  fc.assert(fc.property(fc.array(letter, { maxLength: 12 }), holds), { seed: 1, numRuns: 500 });
});

it("names every holiday in Chinese on a Chinese card", () => {
  const names = Object.values(holidays).flatMap(Object.keys);
  expect(names.filter((name) => /[a-z]|^\P{Script=Han}*$/u.test(holidayName(name, "zh")))).toEqual([]);
  const trip = madeUp([[visit("Temple", "09:00-10:00")]]);
  trip.plan.days[0].holiday = "Children’s Day (substitute day)";
  expect(cardText(dayCard(trip, 0, "zh", []))).toContain("公共假日：儿童节（补假）");
  expect(cardText(dayCard(trip, 0, "en", []))).toContain("Children’s Day (substitute day)");
});
