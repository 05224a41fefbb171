import type { Limit } from "../../group/limits.ts";
import { money } from "../../trip/money.ts";
import type { Reading } from "../reading.ts";
import { readSum } from "./sum.ts";

type Trouble = "nothing" | "currency" | "amount" | "daily";

/** A ceiling is the whole trip's, in a currency that was named: a wrong guess would bind the plan unseen. */
export function readLimit(text: string, reading: Reading): { limit: Limit; unread: string[] } | Trouble {
  const sum = readSum(text, []);
  if (sum === "unclear") return "amount";
  if (sum !== "none" && (reading.budget?.per.endsWith("day") || /\b(?:day|night)\b|[每一][天晚]/i.test(text)))
    return "daily";
  const [currency, other] = sum === "none" ? [] : sum.currencies;
  if (sum !== "none" && (!currency || other)) return "currency";
  const ceiling = sum !== "none" && currency ? money(sum.amount, currency) : undefined;
  if (ceiling && !(Number.isSafeInteger(ceiling.minor) && ceiling.minor > 0)) return "amount";
  const { diet, wheelchair } = reading;
  const limit = { ...(ceiling && { ceiling }), ...(diet && { diet }), ...(wheelchair && { wheelchair }) };
  return Object.keys(limit).length > 0 ? { limit, unread: reading.unread ?? [] } : "nothing";
}

/** Whether what was typed to the private question is about something else. A bare amount, or a word on food, is not. */
export const isOtherTalk = ({ destinations, days, intents }: Reading, told: ReturnType<typeof readLimit>): boolean =>
  Boolean(destinations && (days || told === "nothing")) ||
  (told === "nothing" && intents.some((intent) => !["plan", "food", "out_of_scope"].includes(intent)));
