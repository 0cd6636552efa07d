import { nameIndex, selectNodes, splitSelectors } from '../../model/names.ts';
import type { Layout } from '../../model/part.ts';
import { isGiven, readableName } from '../../model/readable-name.ts';
import { selectedParts } from '../../model/selection.ts';
import { labelOf } from '../../scene/item-name.ts';
import type { Item } from '../../scene/item.ts';
import type { Placement } from '../../scene/placement.ts';
import { groupBy, memoizeWeakly } from '../../util/cached.ts';

/** One thing that a reader could pick up: a node with all its materials and bodies, or a whole sub-assembly. */
export interface Piece {
  placement: Placement;
  node: number;
  items: Item[];
  /** More than 1 if the GPU repeats it. */
  count: number;
  /** The page's name for it. */
  label?: string;
  /** The file's names: of this use of it, as `bolt:2`, and of its mesh, as `bolt`, if that has one. */
  name: string;
  product?: string;
}

/** For each node, the one that it counts as. Exporters write a part of several bodies as nameless nodes under a named one. */
const ownersOf = memoizeWeakly((layout: Layout): number[] => {
  const { nodes } = layout.model;
  const { children, partsOf } = nameIndex(layout);
  const isBody = (node: number) => !children[node] && !isGiven(nodes[node].name) && !isGiven(nodes[node].mesh?.name);
  const owners = nodes.map((_, node) => node);
  children.forEach((bodies, parent) => {
    const isWholeModel = bodies.flatMap((body) => partsOf[body] ?? []).length === layout.parts.length;
    if (isGiven(nodes[parent].name) && !isWholeModel && bodies.every(isBody))
      for (const it of bodies) owners[it] = parent;
  });
  return owners;
});

/** For a shape, or a file such as an STL that holds one part and may not name it. */
function elementName({ node: { values, host } }: Placement): string {
  const file = /^(?!data:|blob:)(?:[^?#]*\/)?([^?#/]+?)(?:\.\w+)?(?:[?#]|$)/.exec(values.src ?? '')?.[1];
  // The search of a URL undoes percent-encoding without throwing on a stray `%`.
  return (
    host.element.title ||
    (file ? new URLSearchParams(`=${file.replace(/[+&]/g, encodeURIComponent)}`).get('') : values.shape) ||
    ''
  );
}

function describe(placement: Placement, node: number, items: Item[]): Piece {
  const { layout } = placement;
  const { name, mesh, copies } = layout.model.nodes[node];
  const labels = new Set(items.map(labelOf));
  const own = readableName(layout, { name, node });
  const isAlone = items.length === layout.parts.length && (!isGiven(own) || !!placement.node.host.element.title);
  return {
    placement,
    node,
    items,
    count: (copies?.length ?? 16) / 16,
    label: labels.size === 1 ? labelOf(items[0]) : undefined,
    name: (isAlone && elementName(placement)) || own || items[0].part.material.name || 'Part',
    product: !isAlone && isGiven(mesh?.name) ? mesh!.name : undefined,
  };
}

/** For each node, the outermost one around it that a list names: `Wheel*` means the wheel, and not also its `Wheel nut`. */
function assembliesOf(layout: Layout, list: string): (number | undefined)[] {
  const named = new Set(
    splitSelectors(list).flatMap((selector) => selectNodes(layout, selector).map(({ node }) => node)),
  );
  const assemblies: (number | undefined)[] = [];
  // Parents come first.
  for (const [node, { parent }] of layout.model.nodes.entries())
    assemblies.push(assemblies[parent] ?? (named.has(node) ? node : undefined));
  return assemblies;
}

/** The pieces that these items of one placement make up, in the file's order. */
export function piecesOf(placement: Placement, items: Item[], together?: string | null): Piece[] {
  const { layout } = placement;
  const joined = together ? selectedParts(layout, together) : undefined;
  const assemblies = together ? assembliesOf(layout, together) : [];
  const owners = ownersOf(layout);
  const byNode = groupBy(
    items,
    ({ part }) => owners[(joined?.has(part) ? assemblies[part.node] : undefined) ?? part.node],
  );
  return [...byNode].map(([node, own]) => describe(placement, node, own));
}
