import { z } from "zod";
import { withoutBlanks } from "../../src/sources/blanks.ts";
import { WIKIPEDIA } from "../../src/sources/credits.ts";
import { SourceError } from "../../src/sources/http/source-error.ts";
import type { Outside } from "../../src/sources/outside.ts";
import { categoryOfName, OTHER_SIGHT } from "../../src/sources/places/categories.ts";
import { type Listing, tidyName } from "../../src/sources/places/listing.ts";
import { type Article, locatedArticles } from "../../src/sources/places/wikipedia.ts";
import type { City } from "../../src/trip/city.ts";
import { nameKey } from "../../src/world/fold.ts";
import { timeoutMsOf } from "../model/allowance.ts";
import type { Model } from "../model/model.ts";

const MOST_SIGHTS = 30;
const MAX_TOKENS = 1400;
/** Nobody is waiting for it, so it may take several times as long as a message. */
const PATIENCE = 4;

const INSTRUCTIONS = `List up to ${MOST_SIGHTS} real, lasting sights that a first visit to the town should consider, best first.
Leave out any that you are not sure exists.
title: its English Wikipedia article's title, or else its usual name.
rank: 0 to 1; the icons at 0.95 or more, niche places under 0.5.
minutes: a usual visit.
best: "morning" if best early, "night" if also good after dark, "evening" if only worth it then, else "any".
months: the months (1 to 12) in which it is worth going, or [] if all year.`;

const Proposal = z.object({
  title: z.string().max(120),
  rank: z.number().min(0).max(1),
  minutes: z.int().min(10).max(600),
  best: z.enum(["any", "morning", "evening", "night"]),
  months: z.array(z.int().min(1).max(12)),
});
const Proposals = z.object({ sights: z.array(Proposal) });

/** "Old Town (Tartu)" and "Old Town, Tartu" are both the Old Town. */
const nameFrom = (title: string) => tidyName(title.replace(/ \(.*\)$|, .*$/, ""));

function listingOf(proposal: z.infer<typeof Proposal>, article: Article | undefined, city: City): Listing[] {
  const name = nameFrom(article?.title ?? proposal.title);
  if (!name || nameKey(name) === nameKey(nameFrom(city.name) ?? "")) return [];
  const { rank, minutes, best, months } = proposal;
  const { tags, worth } = categoryOfName(name) ?? OTHER_SIGHT;
  const place = withoutBlanks({
    id: `wikipedia-${nameKey(name).replaceAll(" ", "-")}`,
    kind: "sight" as const,
    name,
    tags: best === "any" ? tags : [...tags, best],
    months: months.length > 0 && months.length < 12 ? months : undefined,
    wikidata: article?.wikidata,
    source: WIKIPEDIA.name,
    standing: "estimated" as const,
  });
  return [withoutBlanks({ place, at: article?.at, worth, renown: rank, opinion: { rank, minutes } })];
}

/**
 * The model names a city's sights and says how each is best seen. It gives no position: a sight counts only if
 * Wikipedia locates it, or the guide or the map has it by that name.
 */
export async function proposeSights(team: Outside & { model: Model }, city: City, signal: AbortSignal) {
  const question = {
    name: "sights",
    instructions: INSTRUCTIONS,
    data: `TOWN: ${city.name}, ${city.country} (${city.lat}, ${city.lon})`,
    schema: Proposals,
    maxTokens: MAX_TOKENS,
    allowance: { calls: 3, ms: PATIENCE * timeoutMsOf(team.config) },
  };
  const answer = await team.model.json(question, { caller: `research:${city.name}`, signal });
  if (!answer) throw new SourceError("nonsense", "The model proposed no sights");
  const sights = answer.sights.slice(0, MOST_SIGHTS);
  const articles = await locatedArticles(
    team,
    sights.map(({ title }) => title),
  );
  return sights.flatMap((proposal) => listingOf(proposal, articles.get(proposal.title), city));
}
