import { z } from "zod";
import { shorten } from "../src/chat/lines.ts";
import type { Config } from "../src/config.ts";
import { DAY_SECONDS } from "../src/sources/http/call.ts";
import type { Cache } from "../src/sources/shared-state.ts";
import type { Place } from "../src/trip/place.ts";
import { SERIOUS } from "../src/understand/rules/unread.ts";
import { fold } from "../src/world/fold.ts";
import { allowanceOfPlan } from "./model/allowance.ts";
import type { Model } from "./model/model.ts";
import { tokensIn } from "./model/tokens.ts";
import type { PlanningTeam } from "./planning/team.ts";

const MAX_TOKENS = 180;
const LIST_TOKENS = 2500;
const MOST_WISHES = 5;
const MOST_PICKS = 6;
/** The first pick scores 1, and each later one this much less. */
const STEP = 0.1;

const INSTRUCTIONS = `You choose among numbered places for a traveller's numbered wishes.
For each wish, "good" has up to ${MOST_PICKS} places that truly meet it, best first, and "bad" those that go against it.
Leave both empty if no place does, or if the wish is not about the choice of places.
Example: {"picks":[{"wish":1,"good":[12,4],"bad":[]}]}`;

const Picks = z.object({ picks: z.array(z.object({ wish: z.int(), good: z.array(z.int()), bad: z.array(z.int()) })) });

const lineOf = ({ name, kind, tags }: Place) =>
  shorten(`${name}: ${[kind, ...tags.slice(0, 3)]}`.replace(/\s+/g, " "), 80);

/** As many as fit the prompt: those that share a word with a wish, then the best known. */
function candidatesFor(wishes: string[], places: Place[]): Place[] {
  const words = fold(wishes.join(" ")).match(/[a-z]{4,}|\p{Script=Han}{2}/gu) ?? [];
  const weighed = places.flatMap((place) => {
    if (place.kind === "station" || place.kind === "venue") return [];
    const about = fold([place.name, place.names?.zh, place.tags, place.why?.en, place.why?.zh].join(" "));
    return [{ place, weight: (place.rank ?? 0) + words.filter((word) => about.includes(word)).length }];
  });
  let left = LIST_TOKENS;
  return weighed
    .sort((a, b) => b.weight - a.weight)
    .map(({ place }) => place)
    .filter((place) => {
      if (left > 0) left -= tokensIn(`100 ${lineOf(place)}\n`);
      return left > 0;
    });
}

/** The model sees the public wishes and the places' names, and answers in numbers. */
export function createCurator(team: { model: Model; cache: Cache; config: Config }): PlanningTeam["curate"] {
  const { model, cache, config } = team;
  return async ({ freeWishes = [] }, places, call) => {
    if (freeWishes.length === 0) return undefined;
    const wishes = freeWishes.slice(-MOST_WISHES);
    const candidates = candidatesFor(wishes, places);
    if (candidates.length === 0) return undefined;
    const numbered = (lines: string[]) => lines.map((line, at) => `${at + 1} ${line}`);
    const data = ["WISHES", ...numbered(wishes), "PLACES", ...numbered(candidates.map(lineOf))].join("\n");

    // Kept, so that a change to the trip costs no call and does not reshuffle it.
    const key = `curator:1:${data}`;
    const kept = await cache.get(key);
    const question = { name: "picks", instructions: INSTRUCTIONS, data, schema: Picks, maxTokens: MAX_TOKENS };
    const answer = kept
      ? Picks.parse(JSON.parse(kept))
      : await model.json({ ...question, allowance: allowanceOfPlan(config, call) }, call);
    if (!answer) return undefined;
    if (!kept) await cache.set(key, JSON.stringify(answer), 7 * DAY_SECONDS);

    const scores: Record<string, number> = {};
    const served = new Set<string>();
    for (const { wish, good, bad } of answer.picks) {
      const wished = wishes[wish - 1];
      if (!wished) continue;
      for (const [numbers, sign] of [
        [good, 1],
        [bad, -1],
      ] as const) {
        const picked = [...new Set(numbers)].flatMap((number) => candidates[number - 1] ?? []).slice(0, MOST_PICKS);
        for (const [at, { id }] of picked.entries()) {
          scores[id] = Math.max(-1, Math.min(1, (scores[id] ?? 0) + sign * (1 - at * STEP)));
          served.add(wished);
        }
      }
    }
    // A leaning in the choice of places is no answer to an allergy.
    return { scores, unserved: freeWishes.filter((wish) => !served.has(wish) || SERIOUS.test(fold(wish))) };
  };
}
