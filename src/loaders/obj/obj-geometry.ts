import type { Geometry, VertexData } from '../../model/model.ts';
import type { List } from '../list.ts';
import type { Pacer } from '../pacer.ts';
import { Polygon } from '../polygon.ts';
import { Welder } from '../welder.ts';
import { eachElement, type ObjFile, type Piece } from './obj-file.ts';

const polygon = new Polygon();

/** One vertex for each distinct triple of position, UV and normal. */
async function gatherVertices(file: ObjFile, { items, count }: List<Int32Array>, origin: number[], pacer: Pacer) {
  const { positions, colors, uvs, normals } = file;
  const create = (size: number, blank = 0): VertexData => {
    const array = new Float32Array(count * size);
    return { array: blank ? array.fill(blank) : array, size };
  };
  const position = create(3);
  let color: VertexData | undefined, uv0: VertexData | undefined, normal: VertexData | undefined;
  const gather = (i: number) => {
    const at = items[i * 3] * 3;
    const uvAt = items[i * 3 + 1] * 3;
    const normalAt = items[i * 3 + 2] * 3;
    for (let k = 0; k < 3; k++) position.array[i * 3 + k] = positions.items[at + k] - origin[k];
    if (at < colors.length && colors.items[at] >= 0) {
      color ??= create(3, 1);
      for (let k = 0; k < 3; k++) color.array[i * 3 + k] = colors.items[at + k];
    }
    if (uvAt >= 0) {
      uv0 ??= create(2);
      uv0.array[i * 2] = uvs.items[uvAt];
      uv0.array[i * 2 + 1] = 1 - uvs.items[uvAt + 1];
    }
    const length =
      normalAt < 0
        ? 0
        : Math.sqrt(normals.items[normalAt] ** 2 + normals.items[normalAt + 1] ** 2 + normals.items[normalAt + 2] ** 2);
    if (length && length < Infinity) {
      // A vertex whose normal has no direction keeps this one.
      normal ??= create(3, Math.sqrt(1 / 3));
      for (let k = 0; k < 3; k++) normal.array[i * 3 + k] = normals.items[normalAt + k] / length;
    }
  };
  await pacer.each(count, (from, to) => {
    for (let i = from; i < to; i++) gather(i);
  });
  return { position, color, uv0, normal };
}

/** Its positions are measured from `origin`. */
export async function buildGeometry(
  file: ObjFile,
  piece: Piece,
  origin: number[],
  pacer: Pacer,
): Promise<Geometry | undefined> {
  const { mode, elements, corners } = piece;
  const welder = new Welder(
    Math.min(corners.count, Math.max(file.positions.count, file.uvs.count, file.normals.count)),
  );
  const { items } = corners;
  // Enough for faces, which make two fewer triangles than they have corners, as well as for lines and points.
  const indices = new Uint32Array(mode === 4 ? corners.length - elements.length * 2 : corners.count * (mode + 1));
  let length = 0;
  let first = 0;
  const add = (corner: number) => {
    const at = (first + corner) * 3;
    indices[length++] = welder.numberOf(items[at], items[at + 1], items[at + 2]);
  };
  const addTriangle = (a: number, b: number, c: number) => (add(a), add(b), add(c));

  await eachElement(piece, pacer, (firstCorner, count) => {
    first = firstCorner;
    if (mode === 0) for (let i = 0; i < count; i++) add(i);
    else if (mode === 1) for (let i = 2; i < count * 2; i++) add((i - 1) >> 1);
    else if (count === 3) addTriangle(0, 1, 2);
    else {
      polygon.set(file.positions.items, items, first, count);
      polygon.triangulate(addTriangle);
    }
  });
  if (!length) return undefined;
  const used = indices.subarray(0, length);
  const vertices = await gatherVertices(file, welder.triples, origin, pacer);
  return { mode, vertices, indices: welder.triples.count < 0xffff ? new Uint16Array(used) : used };
}
