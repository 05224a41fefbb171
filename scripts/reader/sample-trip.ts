import { coverPlaces, mentionsIn } from "../../src/understand/mentions.ts";
import { signsOf } from "../../src/understand/signs.ts";
import { hasHan } from "../../src/world/fold.ts";
import { createGazetteer } from "../../src/world/gazetteer/gazetteer.ts";

const gazetteer = createGazetteer([]);
const place = (name: string, zh: string) => ({ id: name, kind: "sight", name, names: { zh }, tags: [] });
const stops = [place("Vorlen", "霭岚阁"), place("Quessa", "潋滟台"), place("Drumlow", "嵯峨坞")];
const others = [place("Tazzori", "翡珑苑"), place("Wexmoor", "霁岫斋")];
const cities = ["Kyoto", "Osaka"].map((name) => gazetteer.find(name));

/** The trip that data/language/README.md describes, with only what the reader looks at. */
const trip = {
  cities,
  plan: {
    request: { startDate: "2027-04-12", days: 7, destinations: cities.map(({ name }) => name) },
    days: [{ items: stops.map((place) => ({ type: "visit", place })) }],
  },
};

const FILLERS = {
  stop: stops,
  place: others,
  city: cities,
  hotel: [place("Hotel Miramonte", "锦澜酒店"), place("the Ashcombe", "云栖民宿")],
};

/** An example's signs. With `isUnlisted`, its places are ones that no list has. */
export function signsOfExample(text: string, { hasTrip = true, isUnlisted = false, seed = 0 } = {}): string[] {
  const used = { stop: 0, place: 0, city: 0, hotel: seed };
  const filled = text.replace(/\{(stop|place|city|hotel)\}/g, (_, kind) => {
    const { name, names } = FILLERS[kind][used[kind]++ % FILLERS[kind].length];
    if (isUnlisted && kind === "place") return hasHan(text) ? "蘅芜坊" : "Pellinor";
    return hasHan(text) ? names.zh : name;
  });
  const situation = { today: "2027-02-01", gazetteer, places: others, trip: hasTrip ? trip : undefined };
  const { covered, meant } = coverPlaces(filled, situation);
  return signsOf(mentionsIn(covered, meant, situation));
}
