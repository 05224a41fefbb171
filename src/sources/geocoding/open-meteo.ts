import { z } from "zod";
import { hasHan, nameKey } from "../../world/fold.ts";
import { DAY_SECONDS } from "../http/call.ts";
import type { Town } from "../maps/engine.ts";
import type { Outside } from "../outside.ts";
import { OPEN_METEO_SERVICE } from "../weather/open-meteo.ts";

const Hit = z.object({
  id: z.number(),
  name: z.string(),
  latitude: z.number(),
  longitude: z.number(),
  feature_code: z.string().default("PPL"),
  country_code: z.string().optional(),
  country: z.string().default(""),
  admin1: z.string().optional(),
  timezone: z.string().optional(),
  population: z.number().optional(),
});
/** With no match there is no `results`, only the time that it took. */
const Hits = z.union([
  z.object({ results: z.array(Hit) }),
  z.strictObject({ generationtime_ms: z.number().optional() }).transform(() => ({ results: [] })),
]);

/** Countries, provinces, islands and regions. */
const AREA = /^(PCL|ADM1$|ISL|RGN|TERR)/;
/** A town this large is worth planning even though an area shares its name. */
const LARGE_TOWN = 20_000;

/** `Name` or `Name, Province or country`. The service matches by prefix, so the name is checked again here. */
export async function geocodeTown({ config, http }: Outside, typed: string): Promise<Town | undefined> {
  const [name = "", area = ""] = typed.split(/[,，]/).map((part) => part.trim());
  const search = async (language: string) => {
    const url = `${config.OPEN_METEO_GEOCODING_URL}/v1/search`;
    const call = {
      service: OPEN_METEO_SERVICE,
      url,
      query: { name, count: 20, language },
      freshSeconds: 30 * DAY_SECONDS,
    };
    return (await http.json(call, Hits.parse)).results;
  };
  const [english, chinese] = await Promise.all([search("en"), search("zh").catch(() => [])]);
  const hits = (english.length > 0 ? english : chinese)
    .map((hit) => ({ ...hit, zh: chinese.find(({ id, name }) => id === hit.id && hasHan(name))?.name }))
    .filter((hit) =>
      [hit.name, hit.zh].some(
        (own) => own && nameKey(own).replace(/[市镇县]$/, "") === nameKey(name).replace(/[市镇县]$/, ""),
      ),
    )
    .filter(
      (hit) => !area || [hit.country, hit.country_code, hit.admin1].some((own) => nameKey(own ?? "") === nameKey(area)),
    );

  const town = hits.find(({ feature_code }) => feature_code.startsWith("PPL"));
  const outranks = (hit: (typeof hits)[number]) =>
    AREA.test(hit.feature_code) && hit.country_code !== town?.country_code;
  if (!town?.country_code || ((town.population ?? 0) < LARGE_TOWN && hits.slice(0, hits.indexOf(town)).some(outranks)))
    return undefined;
  const { latitude: lat, longitude: lon, country_code: country, admin1: province, zh, timezone, population } = town;
  return { name: town.name, zh, lat, lon, country, province, timezone, population };
}
