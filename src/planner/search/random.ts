/** Seeded, so that one request gives one plan. */
export class Random {
  private readonly state = new Int32Array(1);

  constructor(seed: number) {
    this.state[0] = Math.imul(seed + 1, 0x9e3779b1) | 1;
  }

  /** From 0 up to, but never, 1. */
  next(): number {
    let bits = this.state[0]!;
    bits ^= bits << 13;
    bits ^= bits >>> 17;
    bits ^= bits << 5;
    this.state[0] = bits;
    return (Math.imul(bits, 0x2c1b3c6d) >>> 2) / 0x40000000;
  }

  below(limit: number): number {
    return (this.next() * limit) | 0;
  }
}
