import { z } from "zod";
import type { Turn } from "../../conversation/turn.ts";
import { documentKind } from "../../store/document.ts";
import { Language } from "../../trip/language.ts";
import { Currency } from "../../trip/money.ts";
import type { Units } from "../../wording/format.ts";

const Settings = z.object({
  language: Language.optional(),
  currency: Currency.optional(),
  units: z.enum(["metric", "imperial"]).default("metric"),
  timezone: z.string().optional(),
  /** The city's English name. */
  home: z.string().optional(),
});
export type Settings = z.infer<typeof Settings>;

const settings = documentKind({ name: "settings", scope: "user", version: 1, schema: Settings });

export const settingsOf = async (turn: Turn): Promise<Settings> => (await turn.load(settings)) ?? Settings.parse({});

export async function changeSettings(turn: Turn, change: Partial<Settings>): Promise<void> {
  turn.save(settings, Settings.parse({ ...(await settingsOf(turn)), ...change }));
}

/** A card that a group shares must not change with whoever last touched it. */
export const sharedUnits = async (turn: Turn): Promise<Units> =>
  turn.conversation.isGroup ? "metric" : (await settingsOf(turn)).units;
