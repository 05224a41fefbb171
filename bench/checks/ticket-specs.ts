import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import { ticketmaster } from "../../src/sources/tickets/ticketmaster.ts";
import { transitous } from "../../src/sources/tickets/transitous.ts";
import { startTicketSellers } from "../../test/support/ticket-sellers.ts";
import { baseWith } from "../../test/tickets/support.ts";

const ROUTES = [
  ["Rome", "Florence"],
  ["London", "Paris"],
  ["New York", "Boston"],
  ["Sydney", "Melbourne"],
  ["Tokyo", "Kyoto"],
];
const DATES = ["2027-03-08", "2027-03-28", "2027-07-01"];

/** Each parameter must be one that the operation lists, of its type, and none that is required may be missing. */
function assertFits({ path, query }, spec) {
  const { parameters } = spec.paths[path].get;
  const formats = { "date-time": /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(Z|[+-]\d\d:\d\d)$/, double: true as const };
  const validate = new Ajv2020({ strict: false, coerceTypes: "array", formats, logger: false }).compile({
    type: "object",
    properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
    additionalProperties: false,
    components: spec.components,
  });
  assert(validate({ ...query }), `${JSON.stringify(query)}: ${JSON.stringify(validate.errors)}`);
}

export default async function (folder: string): Promise<string> {
  const load = (...path: string[]) => JSON.parse(readFileSync(join(folder, "replies", ...path), "utf8"));
  const sellers = await startTicketSellers();
  const { requests, handlers } = sellers.web;
  // A base for each search, so that no rate limit is met.
  function ask(provider, from: string, to: string, date: string) {
    const base = baseWith(sellers.settings);
    const cities = { from: base.gazetteer.find(from), to: base.gazetteer.find(to) };
    return provider(base).find(
      { ...cities, date, untilDate: date, people: 1, artist: "WGC" },
      AbortSignal.timeout(20_000),
    );
  }

  try {
    for (const [from, to] of ROUTES) for (const date of DATES) await ask(transitous, from, to, date);
    const planSpec = load("transitous", "openapi.json");
    const plans = requests.splice(0);
    assert.equal(plans.length, 3 * ROUTES.length * DATES.length);
    for (const request of plans) assertFits(request, planSpec);

    handlers.TRANSITOUS_URL = () => load("transitous", "plan-transit.json");
    const trains = await ask(transitous, "Meaux", "Paris", "2024-11-06");
    assert.equal(trains[0]?.ride.start, "2024-11-06T17:36:00+01:00");
    handlers.TRANSITOUS_URL = () => load("transitous", "plan-direct-walk.json");
    assert.deepEqual(await ask(transitous, "Meaux", "Paris", "2024-11-06"), []);

    // The recorded event's sale had ended, which would leave it out.
    const recorded = load("ticketmaster", "events-search.json");
    for (const event of recorded._embedded.events) event.dates.status.code = "onsale";
    handlers.TICKETMASTER_URL = () => recorded;
    const events = await ask(ticketmaster, "Miami", "Miami", "2016-03-06");
    assert.equal(events[0]?.venue, "Trump National Doral");
    const listed = load("ticketmaster", "swagger.json").paths["/discovery/v2/events"].get.parameters.map(
      ({ name }) => name,
    );
    assert.deepEqual(
      Object.keys(requests.at(-1).query).filter((name) => name !== "apikey" && !listed.includes(name)),
      [],
    );

    return `${plans.length} Transitous requests fit its OpenAPI spec; Ticketmaster's parameters are all listed; 3 recorded replies read`;
  } finally {
    await sellers.stop();
  }
}
