import { z } from "zod";
import { Edit } from "../../src/actions/edit.ts";
import { without } from "../../src/fields.ts";
import { TRIP_LIMITS } from "../../src/trip/request.ts";
import type { Known } from "./action-tool.ts";
import { actionTool, BadArgument, cityNamed, costSaid, openTrip, Paid, stopId } from "./action-tool.ts";

/** What each edit does. Those that only code makes, and `wishes`, which is a tool of its own, are left out. */
const EDITS: Partial<Record<Edit["type"], string>> = {
  add: "a place or a kind of place; with booked, a ticket or table that they hold, also for a stop of the plan",
  drop: "",
  swap: "with no place, others are offered",
  move: "",
  keep: "must stay in the plan",
  pin: "locks its day and time",
  unpin: "",
  order: "",
  linger: "length of a visit",
  hotel:
    "their own or a named one; date and checkOut if only for some nights; with no place, cheaper (step -1) or nicer ones are offered",
  start: "of one day, or with no day of all",
  end: "of sights and dinner",
  pace: "step -1 is fewer sights; mostSights 0 frees the day",
  indoors: "",
  fewer: "halves a kind: outdoor-sights, museums, temples, churches, markets, parks",
  fill: "a day's free time, only if asked",
  dropDay: "",
  swapDays: "",
  length: "",
  shift: "moves the trip",
  city: "adds, drops or swaps a city; days or byDays is its share",
  route: "new order",
  party: "adults and children who join (+, with their ages) or leave (-), or else total",
  spend: "step -1 is cheaper, by amount if said; no step lifts the limit; a stated budget is for wishes",
  arrival: "booked time and local date of arriving",
  departure: "booked time of leaving for home",
  journey: "booked ride to another city of the trip, arriving until, on untilDate",
  delay: "of the arrival",
  buffer: "spare time at the airport",
};

const offered = Edit.options.filter(({ shape }) => shape.type.value in EDITS);
/** A model never supplies a coordinate. */
const fieldsOf = ({ shape }: (typeof offered)[number]) =>
  Object.entries(shape).filter(([key]) => !["type", "at", "cost", "longer", "closed", "service"].includes(key));

/** One flat object for all edits, which is a third of the union's size and which every provider takes. */
const FlatEdit = z
  .object({ ...Object.fromEntries(offered.flatMap(fieldsOf)), step: z.int(), paid: Paid })
  .partial()
  .extend({ type: z.enum(offered.map(({ shape }) => shape.type.value)) });

const signatures = offered.map((edit) => {
  const type = edit.shape.type.value;
  return `${type}(${fieldsOf(edit).map(([key]) => key)})${EDITS[type] && ` ${EDITS[type]}`}`;
});

function editOf({ paid, ...flat }: z.infer<typeof FlatEdit>, known: Known): Edit {
  const own = offered.find(({ shape }) => shape.type.value === flat.type);
  const stray = Object.keys(flat).find(
    (key) => key !== "type" && !(own && fieldsOf(own).some(([name]) => name === key)),
  );
  if (paid && !(own && "cost" in own.shape)) throw new BadArgument(`${flat.type} takes no paid.`);
  const parsed = Edit.safeParse({ ...flat, ...(paid && { cost: costSaid(paid, known) }) });
  if (stray) throw new BadArgument(`${flat.type} takes no ${stray}.`);
  if (!parsed.success) throw new BadArgument(z.prettifyError(parsed.error));
  const edit = parsed.data;
  const { days } = openTrip(known).plan.request;
  if ("day" in edit && edit.day !== undefined && (edit.day < 1 || edit.day > TRIP_LIMITS.days))
    throw new BadArgument(`The trip has days 1 to ${days}.`);
  if ("stop" in edit) edit.stop &&= stopId(edit.stop, known);
  if (edit.type === "order") edit.before &&= stopId(edit.before, known);
  if ("to" in edit) edit.to &&= cityNamed(edit.to, known);
  if ("from" in edit) edit.from &&= cityNamed(edit.from, known);
  if (edit.type === "route") edit.cities = edit.cities.map((city) => cityNamed(city, known));
  if (edit.type !== "city") return edit;
  const [add, drop] = [edit.add, edit.drop].map((city) => city && cityNamed(city, known));
  if (drop && !openTrip(known).plan.request.destinations.includes(drop))
    throw new BadArgument(`${drop} is no city of the trip. For a day trip use drop.`);
  return without({ ...edit, add, drop });
}

export const editTool = actionTool({
  name: "edit_trip",
  description: `Changes the open trip. Stops and places go by name, times as HH:MM. Edits: ${signatures.join("; ")}.`,
  input: z.object({
    edits: z.array(FlatEdit).min(1).max(20),
    whatIf: z.boolean().optional(),
    either: z.boolean().optional().describe("Only compares the edits, as alternatives"),
  }),
  actionsFor({ edits: flat, whatIf, either }, known) {
    const [trip, edits] = [openTrip(known).id, flat.map((edit) => editOf(edit, known))];
    if (either) return [{ type: "whatIf", trip, edits: [], either: edits.map((edit) => [edit]) }];
    return [{ type: whatIf ? "whatIf" : "edit", trip, edits }];
  },
});
