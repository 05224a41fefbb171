import { z } from "zod";
import type { Credit } from "../trip/facts.ts";
import { shippedData } from "./shipped-data.ts";

const Country = z.object({
  /** IEC letters of the plugs that its sockets usually take. */
  plugs: z.array(z.string()).optional(),
  volts: z.number().optional(),
  emergency: z.union([z.string(), z.object({ police: z.string(), ambulance: z.string(), fire: z.string() })]),
  tipping: z.enum(["none", "optional", "round", "included", "ten", "twenty"]),
});
export type Country = z.infer<typeof Country>;

const table = shippedData(
  z.object({ source: z.string(), countries: z.record(z.string(), Country) }),
  "countries",
  "countries.json",
);

/** By ISO 3166-1 code. Undefined for a country that the table leaves out. */
export const countryFacts = (code: string): Country | undefined => table().countries[code];

export const countriesCredit = (): Credit => ({ text: table().source });
