import type { Approach } from "../trip/city.ts";
import { distanceKm, type Point } from "../trip/geo.ts";
import type { Place } from "../trip/place.ts";
import type { Move, Mover } from "./moves.ts";

/** Stages as one transfer, in the mode of the last that is no walk. The lines of its rides are not told. */
function joined(moves: Move[]): Move {
  const sum = (part: (move: Move) => number) => moves.reduce((all, move) => all + part(move), 0);
  return {
    mode: moves.findLast(({ mode }) => mode !== "walk")?.mode ?? "walk",
    minutes: sum(({ minutes }) => minutes),
    km: sum(({ km }) => km),
    fare: moves.some(({ fare }) => fare === undefined) ? undefined : sum(({ fare = 0 }) => fare),
    toll: sum(({ toll }) => toll),
    stages: moves.flatMap(({ stages, mode }) => stages ?? (mode === "walk" ? [] : [mode])),
  };
}

/** A mover that goes to and from an island or a summit by its boat or cable car. `ride` is undefined where the party may not take it. */
export function withApproaches(
  direct: Mover,
  approaches: Approach[],
  places: Place[],
  ride: (approach: Approach) => Move | undefined,
): Mover {
  const ways = approaches.flatMap((approach) => {
    const serves = (place: Point) => distanceKm(place, approach.to) <= approach.km;
    const [move, served] = [ride(approach), places.find(serves)];
    if (!move || !served) return [];
    const end = (point: Point): Place => ({ ...served, ...point, kind: "sight", id: "" });
    return [{ serves, move, near: end(approach.from), far: end(approach.to) }];
  });
  if (ways.length === 0) return direct;
  const known = new Map<Place, (typeof ways)[number] | undefined>();
  const wayTo = (place: Place) => {
    if (!known.has(place))
      known.set(
        place,
        ways.find(({ serves }) => serves(place)),
      );
    return known.get(place);
  };
  return (from, to) => {
    const [out, into] = [wayTo(from), wayTo(to)];
    if (out === into) return direct(from, to);
    const moves = [
      ...(out ? [direct(from, out.far), out.move] : []),
      direct(out?.near ?? from, into?.near ?? to),
      ...(into ? [into.move, direct(into.far, to)] : []),
    ];
    return moves.every((move) => move !== undefined) ? joined(moves) : undefined;
  };
}
