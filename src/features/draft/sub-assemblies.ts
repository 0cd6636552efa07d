// A sub-assembly stays whole while it can. One that grips other parts, as a nut and bolt do, is put together in place.
import type { ModelNode, Steps } from '../../core/index.ts';
import type { Assembly } from './assembly.ts';
import { Unit, unitsOf, unitsUnder } from './unit.ts';

/** Gives the units that a sub-assembly comes apart into. */
export type Split = (group: Unit) => Unit[];

/** The bodies of a group that touch others that are present. */
function gripping(assembly: Assembly, { bodies }: Unit) {
  const touched = new Set(
    assembly.neighboursOf(assembly.neighboursOf(bodies).filter((body) => assembly.present.has(body))),
  );
  return bodies.filter((body) => touched.has(body));
}

/** Takes out only the fasteners that touch other units, so that a motor gives up its mounting screws and no more. */
export const byFasteners =
  (assembly: Assembly): Split =>
  (group) => {
    const loose = gripping(assembly, group)
      .map((body) => new Unit(body.node, [body]))
      .filter(({ isFastener }) => isFastener);
    return [
      ...loose,
      ...unitsOf(
        group.node,
        group.bodies.filter((body) => !loose.some(({ node }) => node === body.node)),
      ),
    ];
  };

export const byChildren =
  (nodes: ModelNode[]): Split =>
  ({ node, bodies }) =>
    unitsUnder(nodes, node, bodies);

/** The units once a sub-assembly and its like are split, if that frees a piece that grips some other unit. */
export function* openSubAssembly(assembly: Assembly, units: Unit[], split: Split): Steps<Unit[] | undefined> {
  for (const group of units.filter(({ bodies }) => bodies.length > 1)) {
    const grips = gripping(assembly, group);
    for (const piece of split(group)) {
      if (!piece.bodies.some((body) => grips.includes(body)) || piece.bodies.length === group.bodies.length) continue;
      if ((yield* assembly.freeWays(piece)).length)
        return units.flatMap((unit) => (unit.kind === group.kind ? split(unit) : unit));
    }
  }
  return undefined;
}
