import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { read } from "../../src/understand/read.ts";
import { doneFor, noTrip, withTrip } from "./trips.ts";
import { CHANGES, QUESTIONS, VALUES } from "./wordings.ts";

/** The rows of the table under a heading: each one's first cell, and the sentences in its second. */
function rowsOf(page, heading) {
  const text = readFileSync(new URL(`../../docs/${page}.md`, import.meta.url), "utf8");
  const [section] = text.split(`## ${heading}\n`)[1].split("\n## ");
  const rows = section.split("\n").filter((line) => line.startsWith("|"));
  return rows.slice(2).flatMap((row) => {
    const cells = row.split("|").slice(1);
    return [...cells[1].matchAll(/`([^`]+)`/g)].map(([, sentence]) => [sentence, cells[0].trim()]);
  });
}

const kansai = await withTrip(
  "5 days in Kyoto and Osaka from 12 April, 2 adults, must see Gion, Kiyomizu-dera and Nijo Castle",
);
const TRIPS = [
  [/故宫|798|景山/, await withTrip("4 days in Beijing from 12 April, must see 故宫, 景山公园 and 北海公园")],
  [/Vatican/, await withTrip("3 days in Rome from 12 April, must see the Vatican Museums")],
  [/Louvre|opera/, await withTrip("3 days in Paris from 12 April, must see the Louvre")],
  [/add Osaka|the castle|sushi/, await withTrip("3 days in Kyoto from 12 April, must see Nijo Castle")],
];
const gion = kansai.places.find(({ name }) => name.includes("Gion")).id;

/** In a trip that has what it names. "It" is a stop that was just asked about. */
function done(sentence) {
  const [, situation = kansai] = TRIPS.find(([names]) => names.test(sentence)) ?? [];
  const last =
    situation === kansai ? { action: { type: "ask", trip: "trip", about: "place", place: gion } } : undefined;
  return doneFor(sentence, { ...situation, last });
}

const EDITS = {
  Stops: "add move drop swap",
  "Their times": "move swapDays order pin linger",
  Dates: "length dropDay shift",
  Cities: "city route",
  People: "party wishes",
  Money: "spend wishes hotel",
  Pace: "pace start end indoors fewer",
  Bookings: "arrival delay buffer",
};

const sentencesOf = (page, heading) => rowsOf(page, heading).map(([sentence]) => sentence);

describe("the sentences in the docs, and others like them", () => {
  it.each([
    ...rowsOf("chat", "Changes").map(([sentence, row]) => [sentence, EDITS[row]]),
    ...Object.entries(CHANGES).flatMap(([edits, sentences]) => sentences.map((sentence) => [sentence, edits])),
  ])("“%s” is a change of its kind: %s", (sentence, edits) => {
    const types = done(sentence).map(({ type }) => type);
    expect(types).not.toEqual([]);
    expect(edits.split(" ")).toEqual(expect.arrayContaining(types));
  });

  it.each([...sentencesOf("chat", "Questions"), ...QUESTIONS])("“%s” is answered from the plan", (sentence) =>
    expect(done(sentence)).toMatchObject([{ type: expect.stringMatching(/^(?:ask|show)$/) }]),
  );

  it.each([...sentencesOf("language", "Values"), ...VALUES])("“%s” gives a value", (sentence) => {
    const { intents, language, implied, unread, ...values } = read(sentence, noTrip);
    expect(Object.keys(values).length + intents.length).toBeGreaterThan(0);
    expect(unread).toBeUndefined();
  });
});
