import { mat4 } from 'gl-matrix';
import {
  type Box,
  cached,
  clearBox,
  type Coverage,
  emptyBox,
  extentOf,
  identity,
  includeBox,
  includeTransformed,
  type Item,
  middle,
  middleOf,
  type Placement,
  selectParts,
  type Trail,
  transformed,
} from '../../core/index.ts';

/** Items that move as one: the primitives of a node, or a whole sub-assembly. */
interface Group {
  items: Item[];
  /** How far its middle is from that of the whole, at rest and in the axes of the element that explodes it. */
  away: number[];
  /** Whether its items' GPU instances each go their own way. */
  scatters: boolean;
  trail: Trail;
}

const inverse = identity();
const relative = identity();
const box = emptyBox();

/** Pushes the parts that a node covers away from the middle of all that it holds, by their places at rest. */
export class Explosion {
  private readonly groups: Group[] = [];
  private readonly whole = emptyBox();
  /** From each placement's model to the element's axes, as the groups were last measured. */
  private readonly relatives = new Map<Placement, Float64Array>();
  private readonly copies = new Map<Item, Float32Array>();

  constructor(private readonly coverage: Coverage) {
    const { together } = coverage.node.values;
    const byPlacement = new Map<Placement, Map<string | number, Group>>();
    for (const item of coverage.covered) {
      const { placement, part } = item;
      if (part.isBackdrop) continue;
      const assembly = together ? selectParts(placement.layout, together).get(part) : undefined;
      const own = cached(byPlacement, placement, () => new Map<string | number, Group>());
      const key = assembly ? `assembly ${assembly.node}` : part.node;
      const group = cached(own, key, (): Group => ({
        items: [],
        away: [0, 0, 0],
        scatters: !assembly && !!part.copies,
        trail: { pointsToSeat: false },
      }));
      if (group.items.push(item) === 1) this.groups.push(group);
    }
    for (const { placement } of coverage.all)
      if (!this.relatives.has(placement)) this.relatives.set(placement, new Float64Array(16));
  }

  apply(): void {
    const { world, values } = this.coverage.node;
    const { amount, spread } = values;
    if (this.hasMoved()) this.measure();
    for (const { items, away, scatters, trail } of this.groups) {
      if (values.trail) for (const { style } of items) style!.trail = trail;
      if (scatters) {
        if (amount) this.scatter(items);
        continue;
      }
      const x = away[0] * amount * spread[0];
      const y = away[1] * amount * spread[1];
      const z = away[2] * amount * spread[2];
      const along = (axis: number) => world[axis] * x + world[4 + axis] * y + world[8 + axis] * z;
      for (const { style } of items) style!.shift(along(0), along(1), along(2));
    }
  }

  /** Whether any mesh has moved within the element. The element's own moves change nothing. */
  private hasMoved(): boolean {
    let hasMoved = false;
    mat4.invert(inverse, this.coverage.node.world);
    this.relatives.forEach((known, { matrix }) => {
      mat4.multiply(relative, inverse, matrix);
      // Less than this is rounding.
      if (known.every((value, at) => Math.abs(value - relative[at]) <= 1e-12 * (1 + Math.abs(value)))) return;
      known.set(relative);
      hasMoved = true;
    });
    return hasMoved;
  }

  private include(out: Box, items: Item[]): Box {
    clearBox(out);
    for (const { part, placement } of items) includeTransformed(out, part.box, this.relatives.get(placement)!);
    return out;
  }

  private measure(): void {
    const whole = this.include(
      this.whole,
      this.coverage.all.filter(({ part }) => !part.isBackdrop),
    );
    for (const { items, away } of this.groups) {
      this.include(box, items);
      for (let axis = 0; axis < 3; axis++) away[axis] = middle(box, axis) - middle(whole, axis) || 0;
    }
  }

  /** Moves each GPU instance of a node's primitives by its own place. */
  private scatter(items: Item[]): void {
    const { amount, spread } = this.coverage.node.values;
    const [{ part, placement }] = items;
    clearBox(box);
    for (const item of items) includeBox(box, extentOf(item.part.geometry).box);
    const [x, y, z] = middleOf(box);
    // A copy's middle p, in its node's axes, moves by `shift` × p.
    const toElement = mat4.multiply(
      identity(),
      this.relatives.get(placement)!,
      placement.layout.rest.matrices[part.matrix],
    );
    const shift = mat4.scale(
      identity(),
      identity(),
      spread.map((factor: number) => factor * amount),
    );
    mat4.translate(shift, shift, [-middle(this.whole, 0), -middle(this.whole, 1), -middle(this.whole, 2)]);
    const back = mat4.invert(identity(), toElement) ?? identity();
    back[12] = back[13] = back[14] = 0;
    mat4.multiply(shift, back, mat4.multiply(shift, shift, toElement));

    for (const item of items) {
      const rest = item.part.copies!;
      const moved = cached(this.copies, item, () => rest.slice());
      const from = item.style!.copies ?? rest;
      for (let at = 0; at < rest.length; at += 16) {
        const place = (axis: number) =>
          rest[at + axis] * x + rest[at + 4 + axis] * y + rest[at + 8 + axis] * z + rest[at + 12 + axis];
        const [px, py, pz] = [place(0), place(1), place(2)];
        for (let axis = 0; axis < 3; axis++)
          moved[at + 12 + axis] = from[at + 12 + axis] + transformed(shift, axis, px, py, pz);
      }
      item.style!.copies = moved;
    }
  }
}
