import { type Box, emptyBox, groupBy, includeBox, type ModelNode } from '../../core/index.ts';
import { areNear, isFastener } from './blocking.ts';
import type { Body } from './body.ts';

/** What is fitted in one go: a part, or a sub-assembly, perhaps less some parts that must be fitted by themselves. */
export class Unit {
  readonly box: Box = emptyBox();
  readonly area: number;
  /** The same for units of the same shape. */
  readonly kind: string;
  readonly isFastener: boolean;

  /** `node` holds all of `bodies`. */
  constructor(
    readonly node: number,
    readonly bodies: Body[],
  ) {
    for (const { box } of bodies) includeBox(this.box, box);
    this.area = bodies.reduce((sum, { area }) => sum + area, 0);
    this.kind = bodies
      .map(({ area, spread }) => [area, spread].map((value) => value.toPrecision(3)).join())
      .sort()
      .join(' ');
    this.isFastener = bodies.length === 1 && isFastener(bodies[0]);
  }
}

export const bodiesOf = (units: Iterable<Unit>): Body[] => [...units].flatMap(({ bodies }) => bodies);

/** One unit, unless the bodies lie apart, as those in a folder of screws do: nobody could hold them in one hand. */
export function unitsOf(node: number, bodies: Body[]): Unit[] {
  const left = new Set(bodies);
  const units: Unit[] = [];
  for (const first of left) {
    const clump = [first];
    left.delete(first);
    for (const body of clump)
      for (const other of left) if (areNear(body, other) && left.delete(other)) clump.push(other);
    units.push(new Unit(clump.length > 1 ? node : first.node, clump));
  }
  return units;
}

/** A unit for each child of `node` that holds any of `bodies`, and for its own mesh. −1 is the model itself. */
export function unitsUnder(nodes: ModelNode[], node: number, bodies: Body[]): Unit[] {
  const childHolding = (body: Body) => {
    let at = body.node;
    while (at !== node && nodes[at].parent !== node) at = nodes[at].parent;
    return at;
  };
  // Exporters wrap a model in nodes that hold nothing else.
  for (;;) {
    const groups = [...groupBy(bodies, childHolding)];
    if (groups.length > 1 || bodies.length === 1) {
      return groups.flatMap(([child, held]) => unitsOf(child, held));
    }
    [[node]] = groups;
  }
}
