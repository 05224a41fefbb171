import { z } from "zod";
import type { Details } from "../../src/actions/details.ts";
import { requestIn } from "../../src/actions/details.ts";
import type { Edit } from "../../src/actions/edit.ts";
import { stated, without } from "../../src/fields.ts";
import { IntercityMode } from "../../src/trip/journey.ts";
import type { Pin, Wish } from "../../src/trip/request.ts";
import { Diet, Request } from "../../src/trip/request.ts";
import { ClockTime, IsoDate } from "../../src/trip/time.ts";
import type { DatedRide } from "../../src/understand/told/legs.ts";
import { withRides } from "../../src/understand/told/outline.ts";
import type { Known } from "./action-tool.ts";
import { actionTool, BadArgument, cityNamed, costSaid, openTrip, Paid } from "./action-tool.ts";

const Names = z.array(z.string().min(1).max(200)).max(20);

/** Something booked, on the local clock. */
const Booked = z
  .object({
    name: z.string().min(1).max(200),
    mode: IntercityMode,
    from: z.string(),
    to: z.string(),
    time: ClockTime,
    until: ClockTime,
    untilDate: IsoDate,
    paid: Paid,
  })
  .partial()
  .extend({ date: IsoDate });

/** The details with what is booked, which gives them any cities and dates that they lack. */
function withBooked(details: Details, booked: z.infer<typeof Booked>[], known: Known): Details {
  const people = (details.adults ?? 1) + (details.children ?? 0);
  const cityOf = (name?: string) => (name ? known.gazetteer.find(name) : undefined);
  const pins: Pin[] = [];
  const rides: DatedRide[] = [];
  for (const { name, mode, from, to, date, time, until, untilDate, paid } of booked) {
    const cost = paid && costSaid(paid, known, people);
    if (mode) {
      const [leaves, arrives] = [time && { time, date }, until && { time: until, date: untilDate ?? date }];
      rides.push({
        from: cityOf(from),
        to: cityOf(to),
        leaves: leaves || undefined,
        arrives: arrives || undefined,
        mode,
        cost,
        isHomeward: false,
      });
    } else if (!name) throw new BadArgument("A booking needs a name or a mode.");
    else if (untilDate && untilDate > date)
      pins.push(without({ type: "hotel", name, date, checkOut: untilDate, cost, booked: true }));
    else pins.push(without({ type: "stop", name, date, time, cost, booked: true }));
  }
  const whole = withRides(details, rides, known.gazetteer);
  if (!whole) throw new BadArgument("Give each ride from, to, date, time, until and untilDate, or ask for them.");
  return { ...whole, pins: [...(whole.pins ?? []), ...pins] };
}

/** A request, less what other tools say better, and with its wishes as plain names. */
const Wishes = Request.omit({
  inCompany: true,
  include: true,
  exclude: true,
  pins: true,
  dayRules: true,
  guests: true,
  arriveBy: true,
  tripType: true,
  freeWishes: true,
})
  .extend({
    atMost: Request.shape.atMost.unwrap().describe('For the trip: {"museums":1}'),
    tastes: Names.describe('Such as wine, "Taj at sunrise"'),
    mustSee: Names,
    skip: Names,
    foods: Names.describe("Dishes or restaurants wanted"),
    region: z.string().describe("A country or region, in place of cities"),
    ideas: z.enum(["warm", "mild", "cold", "any"]).describe("They want suggestions of where to go"),
    hotel: z.string(),
    booked: z
      .array(Booked)
      .max(12)
      .describe("New trips only: hotels (name, check-in, check-out), tickets (name) and rides (mode)"),
    arrival: ClockTime,
    departure: ClockTime,
    startAt: ClockTime,
    endBy: ClockTime,
    noLonger: z.array(z.enum([...Diet.options, "wheelchair", "fewStairs", "lessWalking"])),
    other: Names.describe("Wishes that fit no key, in their words"),
  })
  .partial();

function detailsFor(wishes: z.infer<typeof Wishes>, known: Known): Details {
  const {
    mustSee = [],
    skip = [],
    foods = [],
    region,
    ideas,
    hotel,
    arrival,
    departure,
    startAt,
    endBy,
    other,
  } = wishes;
  const city = (name: string) => cityNamed(name, known);
  const area = region ? known.gazetteer.region(region)?.name : undefined;
  if (region && !area) throw new BadArgument(`Name cities in ${region} as destinations.`);
  const pins: (Pin | false)[] = [
    !!hotel && { type: "hotel", name: hotel, booked: true },
    !!arrival && { type: "arrival", time: arrival },
    !!departure && { type: "departure", time: departure },
  ];
  const details = stated({
    ...requestIn(wishes),
    origin: wishes.origin && city(wishes.origin),
    destinations: wishes.destinations?.map(city),
    cityDays: Object.fromEntries(Object.entries(wishes.cityDays ?? {}).map(([name, days]) => [city(name), days])),
    legModes: wishes.legModes?.map((leg) => without({ ...leg, from: city(leg.from), to: leg.to && city(leg.to) })),
    include: [
      ...mustSee.map((name): Wish => ({ kind: "sight", name })),
      ...foods.map((name): Wish => ({ kind: "food", name })),
    ],
    exclude: skip.map((name): Wish => ({ kind: "sight", name })),
    pins: pins.filter((pin) => pin !== false),
    dayRules: startAt || endBy ? [without({ startAt, endBy })] : [],
    freeWishes: other,
    region: area,
  });
  return ideas && !details.destinations ? { ...details, seeking: ideas === "any" ? {} : { climate: ideas } } : details;
}

export const wishesTool = actionTool({
  name: "wishes",
  description:
    "Plans a new trip, or sets these keys on the open one, or prices that. To compare, call it with either for each alternative. Lists add to what the trip has.",
  input: Wishes.extend({ for: z.enum(["new", "open", "whatIf", "either"]) }),
  actionsFor(input, known) {
    const details = detailsFor(input, known);
    if (input.for === "new")
      return [{ type: "plan", details: input.booked ? withBooked(details, input.booked, known) : details }];
    if (input.booked) throw new BadArgument("Tell the open trip of bookings with edit_trip.");
    const { noLonger = [] } = input;
    const lifted = Request.parse({
      ...Object.fromEntries(noLonger.map((need) => [need, true])),
      diet: Diet.options.filter((diet) => noLonger.includes(diet)),
    });
    // As edits of their own, a place that cannot be found is said so, and a hotel is asked about.
    const { mustSee = [], hotel } = input;
    const wishes = stated({
      ...requestIn(details),
      include: details.include?.slice(mustSee.length),
      pins: details.pins?.filter(({ type }) => type !== "hotel"),
    });
    const edits: Edit[] = [
      { type: "wishes", wishes, ...stated({ lifted: stated(lifted) }) },
      ...mustSee.map((place): Edit => ({ type: "add", place })),
      ...(hotel ? [{ type: "hotel" as const, place: hotel, booked: true }] : []),
    ];
    if (input.for === "either") return [{ type: "whatIf", trip: openTrip(known).id, edits: [], either: [edits] }];
    return [{ type: input.for === "open" ? "edit" : "whatIf", trip: openTrip(known).id, edits }];
  },
});
