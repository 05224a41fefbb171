import type { TicketSearch } from "../../specialists/tickets.ts";
import { nameKey } from "../../world/fold.ts";

type Wanted = NonNullable<TicketSearch["seatClass"]>;

const BASIC: Wanted[] = ["second", "economy"];

/** Each class that Caravan knows, with what sellers call it and the wishes that it meets. */
const CLASSES: Record<string, { also: string[]; meets: Wanted[] }> = {
  second: { also: ["2", "2nd", "standard", "二等", "二等座"], meets: BASIC },
  first: { also: ["1", "1st", "一等", "一等座", "头等舱"], meets: ["first"] },
  business: { also: ["商务座", "商务舱", "公务舱"], meets: ["business"] },
  premier: { also: ["特等座", "优选一等座"], meets: ["first"] },
  economy: { also: ["coach", "经济舱"], meets: BASIC },
  "hard seat": { also: ["硬座"], meets: BASIC },
  "soft seat": { also: ["软座"], meets: ["first"] },
  sleeper: { also: ["卧铺", "动卧"], meets: ["sleeper"] },
  "hard sleeper": { also: ["硬卧"], meets: ["sleeper"] },
  "soft sleeper": { also: ["软卧"], meets: ["sleeper"] },
  standing: { also: ["无座", "站票"], meets: ["standing"] },
};

const byName = new Map(
  Object.entries(CLASSES).flatMap(([name, { also }]) => [name, ...also].map((word) => [nameKey(word), name] as const)),
);

/** Caravan's own name for a class, or the seller's where it has none. */
export const className = (label: string): string => byName.get(nameKey(label).replace(/ ?class$/, "")) ?? label;

/** An offer that does not name its class may well have the wanted one. */
export function meetsClass(name: string | undefined, wanted: Wanted | undefined): boolean {
  if (!name || !wanted) return true;
  if (Object.hasOwn(CLASSES, name)) return CLASSES[name]?.meets.includes(wanted) ?? false;
  return nameKey(name).includes(wanted) || (wanted === "sleeper" && name.includes("卧"));
}
