import { type Box, emptyBox, includeBox } from '../../core/index.ts';
import type { Solid } from './closure.ts';

// A closed surface that faces the other way from the one around it is no solid, but a hollow in that one. CAD programs
// write each face as a primitive or a node, so the two are first found apart.

const encloses = (outer: Box, inner: Box) =>
  outer.every((bound, at) => (at < 3 ? bound <= inner[at] : bound >= inner[at]));

/** A sibling of another material is more likely a part of its own that was saved inside out. */
const mayBelong = ({ items: [host] }: Solid, { items: [cavity] }: Solid) =>
  host.part.node === cavity.part.node || host.part.material === cavity.part.material;

/** Makes each cavity part of the smallest solid around it. `solids` are those of one node and its siblings. */
export function joinCavities(solids: Solid[]): Solid[] {
  const sorted = solids.toSorted((a, b) => a.closure.volume - b.closure.volume);
  // The largest cannot be a cavity, so it tells which way is out.
  const facesOut = ({ closure }: Solid) => closure.isInverted === sorted.at(-1)!.closure.isInverted;
  if (sorted.every(facesOut)) return solids;

  const boxOf = ({ items }: Solid) => items.reduce((box, { part }) => includeBox(box, part.box), emptyBox());
  const hosts = sorted.filter(facesOut).map((solid) => ({ solid, box: boxOf(solid) }));
  return solids.filter((cavity) => {
    if (facesOut(cavity)) return true;
    const inner = boxOf(cavity);
    const host = hosts.find(({ solid, box }) => encloses(box, inner) && mayBelong(solid, cavity))?.solid;
    if (!host) return true;
    host.items.push(...cavity.items);
    return false;
  });
}
