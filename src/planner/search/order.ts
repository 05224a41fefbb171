/** Stops that share out some days, a day or more each. The index of home is -1. */
interface Ordering {
  stops: number;
  days: number;
  /** `left` lists the stops still to be made, in order. */
  mayComeNext(index: number, left: number[]): boolean;
  /** Each is minus infinity for what cannot be done. */
  wayWorth(last: number, index: number, day: number): number;
  stayWorth(last: number, index: number, firstDay: number, days: number): number;
}

/** By the day of setting out: what the rest is worth at best, the stop to make next and for how long. */
interface Onward {
  worths: Float64Array;
  nexts: Uint8Array;
  lengths: Uint8Array;
}

const HOME = -1;

/** The best order and lengths of stay, by dynamic programming over the sets of stops made. */
export function bestOrder({ stops, days, mayComeNext, wayWorth, stayWorth }: Ordering) {
  const width = days + 1;
  const indices = Array.from({ length: stops }, (_, index) => index);
  // By leg and first day: the worth of the way, and then of each length of stay. Each is asked for once.
  const legs = new Float64Array((stops + 1) * stops * width * width).fill(Number.NaN);
  const known = new Map<number, Onward>();

  /** `done` has a bit for each stop made. */
  function onward(done: number, last: number): Onward {
    const key = done * (stops + 1) + last + 1;
    const found = known.get(key);
    if (found) return found;
    const worths = new Float64Array(width).fill(Number.NEGATIVE_INFINITY);
    const [nexts, lengths] = [new Uint8Array(width), new Uint8Array(width)];
    const left = indices.filter((index) => !(done & (1 << index)));
    if (left.length === 0) worths[days] = wayWorth(last, HOME, days);
    for (const index of left) {
      if (!mayComeNext(index, left)) continue;
      const after = onward(done | (1 << index), index).worths;
      for (let first = stops - left.length; first <= (done === 0 ? 0 : days - left.length); first++) {
        const row = (((last + 1) * stops + index) * width + first) * width;
        if (Number.isNaN(legs[row])) legs[row] = wayWorth(last, index, first);
        for (let length = 1; first + length <= days; length++) {
          const rest = legs[row]! + after[first + length]!;
          if (rest === Number.NEGATIVE_INFINITY) continue;
          if (Number.isNaN(legs[row + length])) legs[row + length] = stayWorth(last, index, first, length);
          if (rest + legs[row + length]! <= worths[first]!) continue;
          worths[first] = rest + legs[row + length]!;
          nexts[first] = index;
          lengths[first] = length;
        }
      }
    }
    known.set(key, { worths, nexts, lengths });
    return { worths, nexts, lengths };
  }

  const worth = onward(0, HOME).worths[0]!;
  const stays: { index: number; firstDay: number; days: number }[] = [];
  for (let [done, last, firstDay] = [0, HOME, 0]; Number.isFinite(worth) && firstDay < days; ) {
    const { nexts, lengths } = onward(done, last);
    last = nexts[firstDay]!;
    stays.push({ index: last, firstDay, days: lengths[firstDay]! });
    done |= 1 << last;
    firstDay += lengths[firstDay]!;
  }
  return { worth, stays };
}
