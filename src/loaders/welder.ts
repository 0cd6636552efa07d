import { List } from './list.ts';

/** Numbers the distinct triples that it is given. A `Map` would need a string for each. */
export class Welder {
  readonly triples = new List(Int32Array);
  /** A hash table of each triple's number plus 1, never more than half full. */
  private slots: Int32Array;

  /** Growing a large table is one long step, so it starts with room for as many triples as are likely. */
  constructor(expected: number) {
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(expected * 2.5 + 8)));
  }

  numberOf(a: number, b: number, c: number): number {
    const slot = this.find(a, b, c);
    if (this.slots[slot]) return this.slots[slot] - 1;
    this.triples.push3(a, b, c);
    const { count, items } = this.triples;
    this.slots[slot] = count;
    if (count * 2 > this.slots.length) {
      this.slots = new Int32Array(this.slots.length * 4);
      for (let i = 0; i < count; i++) this.slots[this.find(items[i * 3], items[i * 3 + 1], items[i * 3 + 2])] = i + 1;
    }
    return count - 1;
  }

  private find(a: number, b: number, c: number): number {
    const { slots } = this;
    const { items } = this.triples;
    const hash = Math.imul(Math.imul(Math.imul(a, 0x9e3779b1) + b, 0x85ebca6b) + c, 0xc2b2ae35);
    for (let slot = hash ^ (hash >>> 15); ; slot++) {
      slot &= slots.length - 1;
      const at = (slots[slot] - 1) * 3;
      if (at < 0 || (items[at] === a && items[at + 1] === b && items[at + 2] === c)) return slot;
    }
  }
}
