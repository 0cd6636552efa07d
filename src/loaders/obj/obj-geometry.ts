import type { Geometry, VertexData } from '../../model/model.ts';
import { toLinear } from '../../math/srgb.ts';
import { List } from '../list.ts';
import type { ObjFile, Piece } from './parse-obj.ts';
import { Polygon } from './polygon.ts';
import { areFinite } from '../surface.ts';
import { Welder } from '../welder.ts';

const polygon = new Polygon();

function checkIndices({ positions, uvs, normals, pieces }: ObjFile): void {
  for (const { corners } of pieces) {
    [positions, uvs, normals].forEach(({ count }, slot) => {
      for (let i = slot, { items, length } = corners; i < length; i += 3) {
        if (items[i] < count) continue;
        // Some exporters write UV and normal indices into a file that has none.
        if (slot && !count) items[i] = -1;
        else
          throw new Error(
            `index ${items[i] + 1} is out of range: it has ${count} ${['vertices', 'UVs', 'normals'][slot]}`,
          );
      }
    });
  }
}

/** Gives each corner in a smoothing group the normal of all that group's faces around it, across seams and materials. */
function addSmoothNormals({ positions, normals, pieces }: ObjFile): void {
  const welder = new Welder();
  const given = normals.count;
  for (const { elements, corners } of pieces) {
    for (let at = 0; at < elements.length; at += 3) {
      const first = elements.items[at];
      const count = elements.items[at + 1];
      const group = elements.items[at + 2];
      if (!group) continue;
      polygon.set(positions.items, corners.items, first, count);
      for (let i = first * 3; i < (first + count) * 3; i += 3) {
        const normal = (corners.items[i + 2] = given + welder.numberOf(corners.items[i], group, 0));
        if (normal === normals.count) normals.push3(0, 0, 0);
        for (let axis = 0; axis < 3; axis++) normals.items[normal * 3 + axis] += polygon.normal[axis];
      }
    }
  }
}

/** Colours are sRGB, from 0 to 1 or to 255. */
function linearizeColors({ colors }: ObjFile): void {
  const values = colors.items.subarray(0, colors.length);
  const full = values.some((value) => value > 2) ? 255 : 1;
  for (let i = 0; i < values.length; i++) if (values[i] >= 0) values[i] = toLinear(Math.min(values[i] / full, 1));
}

export function prepare(file: ObjFile): void {
  checkIndices(file);
  addSmoothNormals(file);
  linearizeColors(file);
}

/** One vertex for each distinct triple of position, UV and normal. */
function gatherVertices({ positions, colors, uvs, normals }: ObjFile, { items, count }: List<Int32Array>) {
  const create = (size: number, blank = 0): VertexData => ({ array: new Float32Array(count * size).fill(blank), size });
  const position = create(3);
  let color, uv0, normal;
  for (let i = 0; i < count; i++) {
    const at = items[i * 3] * 3;
    const uvAt = items[i * 3 + 1] * 3;
    const normalAt = items[i * 3 + 2] * 3;
    if (!areFinite(positions.items[at], positions.items[at + 1], positions.items[at + 2])) {
      throw new Error('a vertex position is not a finite number');
    }
    for (let k = 0; k < 3; k++) position.array[i * 3 + k] = positions.items[at + k];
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
    if (length) {
      // A vertex whose normal has no direction keeps this one.
      normal ??= create(3, Math.sqrt(1 / 3));
      for (let k = 0; k < 3; k++) normal.array[i * 3 + k] = normals.items[normalAt + k] / length;
    }
  }
  return { position, color, uv0, normal };
}

export function buildGeometry(file: ObjFile, { mode, elements, corners }: Piece): Geometry | undefined {
  const welder = new Welder();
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

  for (let at = 0; at < elements.length; at += 3) {
    first = elements.items[at];
    const count = elements.items[at + 1];
    if (mode === 0) for (let i = 0; i < count; i++) add(i);
    else if (mode === 1) for (let i = 2; i < count * 2; i++) add((i - 1) >> 1);
    else if (count === 3) addTriangle(0, 1, 2);
    else {
      polygon.set(file.positions.items, items, first, count);
      polygon.triangulate(addTriangle);
    }
  }
  if (!length) return undefined;
  const used = indices.subarray(0, length);
  const vertices = gatherVertices(file, welder.triples);
  return { mode, vertices, indices: welder.triples.count < 0xffff ? new Uint16Array(used) : used };
}
