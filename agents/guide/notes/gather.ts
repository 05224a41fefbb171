import { WIKIVOYAGE } from "../../../src/sources/credits.ts";
import { LATE, within } from "../../../src/sources/deadline.ts";
import { writingsIn } from "../../../src/sources/notes/wikivoyage.ts";
import type { Writing } from "../../../src/sources/notes/writing.ts";
import { XIAOHONGSHU, xiaohongshuNotes } from "../../../src/sources/notes/xiaohongshu.ts";
import type { Provider } from "../../../src/sources/outside.ts";
import { searchWeb } from "../../../src/sources/search.ts";
import { cityAndDistrictGuides } from "../../../src/sources/wikivoyage/pages.ts";
import type { Call } from "../../../src/specialists/contract.ts";
import type { City } from "../../../src/trip/city.ts";
import { nameIn } from "../../../src/trip/language.ts";
import { guideWords } from "../../../src/wording/guide.ts";
import type { GuideTeam } from "../visit.ts";
import { type Digest, digestKey, keepDigest, keptDigest } from "./digest.ts";
import { distil } from "./distil.ts";

/** The first digest makes do with the sources that have answered by then. Xiaohongshu may take minutes. */
const WAIT_MS = { first: 6000, last: 120_000, inAll: 170_000 };
const FRESH_MS = { whole: 7 * 24 * 3_600_000, partial: 10 * 60_000 };

interface Shelf {
  provider: Provider | { name: string; credit?: undefined };
  writings: Promise<Writing[]>;
}

interface Gathering {
  first: Promise<Digest>;
  last: Promise<Digest>;
}

const underWay = new WeakMap<GuideTeam["cache"], Map<string, Gathering>>();

function shelvesFor(team: GuideTeam, city: City, { language, signal }: Call): Shelf[] {
  const words = guideWords[language];
  async function guide(): Promise<Writing[]> {
    const own = (await cityAndDistrictGuides(team, city, language)).flatMap(writingsIn);
    // The Chinese edition has little or nothing on most cities.
    const isThin = language === "zh" && !own.some(({ isAdvice, text }) => isAdvice && text);
    return isThin ? own.concat((await cityAndDistrictGuides(team, city, "en")).flatMap(writingsIn)) : own;
  }
  async function web(): Promise<Writing[]> {
    const { answer, failed } = await searchWeb(team, words.searchTips(nameIn(city, language)), language, signal);
    if (!answer && failed.length > 0) throw new Error("No search service answered");
    return (answer?.value ?? []).map(({ text, url }) => ({
      text,
      url,
      source: new URL(url).hostname.replace(/^www\./, ""),
    }));
  }
  return [
    { provider: WIKIVOYAGE, writings: guide() },
    { provider: { name: words.webSearch }, writings: web() },
    { provider: XIAOHONGSHU, writings: xiaohongshuNotes(team, guideWords.zh.searchTips(nameIn(city, "zh")), signal) },
  ];
}

function begin(team: GuideTeam, city: City, asker: Call): Gathering {
  // It is for everyone, so it outlasts the question that began it.
  const call = { ...asker, signal: AbortSignal.timeout(WAIT_MS.inAll), progress() {} };
  const shelves = shelvesFor(team, city, call).map((shelf) => ({
    ...shelf,
    writings: shelf.writings.catch(() => undefined),
  }));
  const collect = (ms: number) =>
    Promise.all(shelves.map(async ({ provider, writings }) => ({ provider, read: await within(writings, ms) })));

  async function digestOf(collected: Awaited<ReturnType<typeof collect>>): Promise<Digest> {
    const answered = collected.flatMap(({ provider, read }) => (Array.isArray(read) ? [{ provider, read }] : []));
    const writings = answered.flatMap(({ read }) => read);
    const digest = {
      ...(await distil(team, city, writings, call)),
      madeMs: team.clock().getTime(),
      credits: answered.flatMap(({ provider, read }) => (read.length > 0 && provider.credit) || []),
      silent: collected.flatMap(({ provider, read }) => (Array.isArray(read) ? [] : [provider.name])),
    };
    await keepDigest(team.cache, city, call.language, digest).catch((err) =>
      team.log.warn({ err }, "Notes were not kept"),
    );
    return digest;
  }

  const early = collect(WAIT_MS.first);
  const first = early.then(digestOf);
  const last = first.then(async (digest) =>
    (await early).some(({ read }) => read === LATE) ? digestOf(await collect(WAIT_MS.last)) : digest,
  );
  return { first, last };
}

/** The city's notes, read anew if they are old: the `first` that can be had, or the `last`, with every source in. */
export async function gatherNotes(team: GuideTeam, city: City, call: Call, which: keyof Gathering) {
  const kept = await keptDigest(team.cache, city, call.language);
  if (team.config.CARAVAN_OFFLINE) return kept;
  const running = underWay.get(team.cache) ?? new Map<string, Gathering>();
  underWay.set(team.cache, running);
  const key = digestKey(city, call.language);
  let gathering = running.get(key);
  const isFresh = kept && team.clock().getTime() - kept.madeMs < FRESH_MS[kept.silent.length ? "partial" : "whole"];
  if (isFresh && !(gathering && which === "last")) return kept;
  if (!gathering) {
    gathering = begin(team, city, call);
    running.set(key, gathering);
    void gathering.last
      .catch((err) => team.log.warn({ err }, "Notes were not distilled"))
      .then(() => running.delete(key));
  }
  return gathering[which].catch(() => kept);
}
