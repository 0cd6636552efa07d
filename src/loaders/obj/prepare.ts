// What is done to a whole OBJ file before it is cut into geometries.
import { toLinear } from '../../math/srgb.ts';
import type { Flaws } from '../flaws.ts';
import type { Pacer } from '../pacer.ts';
import { Polygon } from '../polygon.ts';
import { Welder } from '../welder.ts';
import { eachElement, FACES_LEFT_OUT, type ObjFile, type Piece } from './obj-file.ts';

/** Empties the elements that lack a vertex. A corner can do without its UV or normal. */
function dropDamaged({ positions, uvs, normals }: ObjFile, piece: Piece, pacer: Pacer, flaws: Flaws) {
  const { items } = piece.corners;
  const [positionCount, uvCount, normalCount] = [positions.count, uvs.count, normals.count];
  const noteIndex = (outcome: string, index: number, count: number, things: string) =>
    flaws.note(outcome, () => `index ${index + 1} is out of range: it has ${count} ${things}`);
  const forget = (at: number, count: number, things: string) => {
    // Some exporters write UV and normal indices into a file that has none.
    if (count) noteIndex(`Missing ${things} are ignored`, items[at], count, things);
    items[at] = -1;
  };
  return eachElement(piece, pacer, (first, count, element) => {
    for (let at = first * 3; at < (first + count) * 3; at += 3) {
      if (items[at] >= positionCount || Number.isNaN(positions.items[items[at] * 3])) {
        if (items[at] >= positionCount) noteIndex(FACES_LEFT_OUT, items[at], positionCount, 'vertices');
        piece.elements.items[element * 3 + 1] = 0;
        return;
      }
      if (items[at + 1] >= uvCount) forget(at + 1, uvCount, 'UVs');
      if (items[at + 2] >= normalCount) forget(at + 2, normalCount, 'normals');
    }
  });
}

/** Gives each corner in a smoothing group the normal of all that group's faces around it, across seams and materials. */
async function addSmoothNormals({ positions, normals, pieces }: ObjFile, pacer: Pacer): Promise<void> {
  const polygon = new Polygon();
  const given = normals.count;
  let welder: Welder | undefined;
  for (const piece of pieces) {
    const { items } = piece.corners;
    await eachElement(piece, pacer, (first, count, element) => {
      const group = piece.elements.items[element * 3 + 2];
      if (!group) return;
      welder ??= new Welder(positions.count);
      polygon.set(positions.items, items, first, count);
      for (let i = first * 3; i < (first + count) * 3; i += 3) {
        const normal = (items[i + 2] = given + welder.numberOf(items[i], group, 0));
        if (normal === normals.count) normals.push3(0, 0, 0);
        for (let axis = 0; axis < 3; axis++) normals.items[normal * 3 + axis] += polygon.normal[axis];
      }
    });
  }
}

/** Colours are sRGB, from 0 to 1 or to 255. */
async function linearizeColors({ colors: { items, length } }: ObjFile, pacer: Pacer): Promise<void> {
  let full = 1;
  await pacer.each(length, (from, to) => {
    for (let i = from; i < to; i++) if (items[i] > 2) full = 255;
  });
  await pacer.each(length, (from, to) => {
    for (let i = from; i < to; i++) if (items[i] >= 0) items[i] = toLinear(Math.min(items[i] / full, 1));
  });
}

export async function prepare(file: ObjFile, pacer: Pacer, flaws: Flaws): Promise<void> {
  for (const piece of file.pieces) await dropDamaged(file, piece, pacer, flaws);
  await addSmoothNormals(file, pacer);
  await linearizeColors(file, pacer);
}
