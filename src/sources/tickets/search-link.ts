import { nameIn } from "../../trip/language.ts";
import type { TicketQuery } from "./provider.ts";

const link = (page: string, query: Record<string, string>) => `${page}?${new URLSearchParams(query)}`;

/** Where travellers can run the same search themselves. */
export function searchLink({ kind, from, to, date, returnDate, artist }: TicketQuery): string {
  const isInChina = from.country === "CN" && to.country === "CN";
  if (kind === "concert") {
    return isInChina
      ? link("https://search.damai.cn/search.htm", { keyword: artist ?? "演唱会", cty: nameIn(to, "zh") })
      : link("https://www.songkick.com/search", { query: artist ?? to.name });
  }
  if (kind === "flight") {
    const q = `Flights from ${from.name} to ${to.name} on ${date} ${returnDate ? `through ${returnDate}` : "one way"}`;
    return link("https://www.google.com/travel/flights", { q });
  }
  if (isInChina) {
    const route = { dStation: nameIn(from, "zh"), aStation: nameIn(to, "zh"), dDate: date };
    return link("https://trains.ctrip.com/webapp/train/list", route);
  }
  const route = { origin: `${from.name}, ${from.country}`, destination: `${to.name}, ${to.country}` };
  return link("https://www.google.com/maps/dir/", { api: "1", ...route, travelmode: "transit" });
}
