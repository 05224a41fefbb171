export interface Transfer {
  from: string;
  to: string;
  minor: number;
}

type Balance = [id: string, minor: number];

/** Finding the fewest transfers is NP-hard. Up to this many open balances, every subset is tried in a few ms. */
const MOST_FOR_EXACT = 15;

/** As many circles as possible whose balances cancel out. A circle of n settles in n − 1 transfers. */
function circlesOf(balances: Balance[]): Balance[][] {
  const sums = new Float64Array(2 ** balances.length);
  const circles = new Int8Array(sums.length);
  const lastIn = new Int8Array(sums.length);
  for (let set = 1; set < sums.length; set++) {
    let best = -1;
    for (const [at, [, minor]] of balances.entries()) {
      const rest = set & ~(1 << at);
      if (rest === set || (circles[rest] ?? 0) <= best) continue;
      best = circles[rest] ?? 0;
      lastIn[set] = at;
      sums[set] = (sums[rest] ?? 0) + minor;
    }
    circles[set] = best + Number(sums[set] === 0);
  }
  const found: Balance[][] = [];
  for (let set = sums.length - 1; set > 0; set &= ~(1 << (lastIn[set] ?? 0))) {
    if (sums[set] === 0) found.push([]);
    found.at(-1)?.push(...balances.filter((_, at) => at === lastIn[set]));
  }
  return found;
}

/** The largest debt goes to the largest credit, which clears at least one of the two. */
function largestFirst(balances: Balance[]): Transfer[] {
  const open = balances.map(([id, minor]) => ({ id, minor }));
  const transfers: Transfer[] = [];
  for (;;) {
    open.sort((a, b) => a.minor - b.minor);
    const [debtor, creditor] = [open[0], open.at(-1)];
    if (!debtor || !creditor || debtor.minor >= 0 || creditor.minor <= 0) return transfers;
    const minor = Math.min(-debtor.minor, creditor.minor);
    transfers.push({ from: debtor.id, to: creditor.id, minor });
    debtor.minor += minor;
    creditor.minor -= minor;
  }
}

/** Transfers that bring every balance to zero, the largest first. */
export function settle(balances: ReadonlyMap<string, number>): Transfer[] {
  const open = [...balances].filter(([, minor]) => minor !== 0);
  const circles = open.length > MOST_FOR_EXACT ? [open] : circlesOf(open);
  return circles.flatMap(largestFirst).sort((a, b) => b.minor - a.minor);
}
