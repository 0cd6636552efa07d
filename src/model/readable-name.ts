import type { Layout, Piece } from './part.ts';

/** Open CASCADE's label for a node that has no name, and the number of a STEP assembly link. */
const REFERENCE = /^(=>\s*\[[\d:]+\]|0(:\d+){2,}|NAUO\d+)$/;
/** What exporters call a body, a node or a whole scene that the designer did not name. */
const GENERIC = [
  /^(COMPOUND|COMPSOLID|SOLID|SHELL|Open CASCADE STEP translator .*)$/,
  /^((node|mesh|object|geometry|primitive)([_.-]?\d+)+|(GLTF_Scene)?RootNode|Sketchfab_model|root|scene)$/i,
];

/** Whether a person gave this name, and not an exporter. */
export const isGiven = (name = ''): boolean =>
  !!name && !REFERENCE.test(name) && !GENERIC.some((pattern) => pattern.test(name));

/** The first name that a person gave, or else the first that is at least a word. */
export const bestName = (names: (string | undefined)[]): string =>
  names.find(isGiven) ?? names.find((name) => name && !REFERENCE.test(name)) ?? '';

/** What readers are told that a piece is called. Where an exporter made its name up, its mesh's or an ancestor's. */
export function readableName({ model: { nodes } }: Layout, piece?: Piece): string {
  if (!piece || isGiven(piece.name)) return piece?.name ?? '';
  const { mesh, parent } = nodes[piece.node];
  let ancestor = nodes[parent];
  while (ancestor && !isGiven(ancestor.name)) ancestor = nodes[ancestor.parent];
  return bestName([piece.name, mesh?.name, ancestor?.name]);
}
