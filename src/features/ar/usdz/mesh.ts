import { asList, isMirrored, type Item, longestSide, type Matrix } from '../../../core/index.ts';
import type { Look, Mapping } from './look.ts';
import { meanOf, paletteOf, type VertexColors } from './palette.ts';
import { boxAround, faceNormal, poseVertices, projectUvs, valueOf } from './vertices.ts';

/** How far a back is behind its front, as a share of the mesh's size. In a viewer that culls nothing, the two would fight. */
const BACK_GAP = 2e-4;

/** Triangles whose fronts wind anticlockwise, with one value of each kind for each vertex. */
export interface Mesh {
  points: Float32Array;
  normals: Float32Array;
  uvSets: Float32Array[];
  indices: Uint32Array;
  colors: VertexColors;
}

/** The geometry's vertices that are used, and the corners' places among those. */
function weld(corners: Uint32Array): [vertices: number[], indices: Uint32Array] {
  const vertices: number[] = [];
  const places: number[] = [];
  const indices = corners.map((vertex) => (places[vertex] ??= vertices.push(vertex) - 1));
  return [vertices, indices];
}

function mapUvs(item: Item, vertices: ArrayLike<number>, { source, transform }: Mapping): Float32Array {
  const { uv0, uv1 } = item.part.geometry.vertices;
  const [a, b, c, d, e, f] = transform;
  const own = uv0 && ((source && uv1) || uv0);
  const uvs = own ? Array.from(vertices, (vertex) => valueOf(own, vertex)) : projectUvs(item, vertices);
  return Float32Array.from(uvs.flatMap(([u, v]) => [a * u + c * v + e, b * u + d * v + f]));
}

function join<T extends Float32Array | Uint32Array>(first: T, second: ArrayLike<number>): T {
  const both = new (first.constructor as new (length: number) => T)(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

/** Quick Look culls back faces whatever the file says, so each gets a front of its own. */
function withBacks({ points, normals, uvSets, indices, colors }: Mesh): Mesh {
  const backs = indices.toReversed().map((index) => index + points.length / 3);
  const opposite = normals.map((value) => -value);
  const gap = longestSide(boxAround(points)) * BACK_GAP;
  const behind = points.map((value, at) => value - normals[at] * gap);
  return {
    points: join(points, behind),
    normals: join(normals, opposite),
    uvSets: uvSets.map((uvs) => join(uvs, uvs)),
    indices: join(indices, backs),
    colors,
  };
}

/** An item's shape as it is now, transformed by `matrix`. */
export function meshOf(item: Item, look: Look, matrix: Matrix): Mesh {
  const { geometry, skinned } = item.part;
  const { normal, uv0, color } = geometry.vertices;
  const corners = Uint32Array.from(asList(geometry).indices!);
  if (skinned ? item.mirrored : isMirrored(matrix)) corners.reverse();
  const hasMaps = look.mappings.length > 0;
  const hasPalette = look.paint && !hasMaps;
  // What is worked out for each face needs vertices that no other face shares.
  const isPerFace = !normal || hasPalette || (hasMaps && !uv0);
  const [vertices, indices] = isPerFace ? [corners, corners.map((_, at) => at)] : weld(corners);

  const { points, normals } = poseVertices(item, vertices, matrix);
  if (!normal) for (const at of indices) normals.set(faceNormal(points, at - (at % 3)), at * 3);
  const uvSets = look.mappings.map((mapping) => mapUvs(item, vertices, mapping));
  const colors: VertexColors = {};
  if (look.paint) colors.mean = meanOf(color!, vertices);
  if (hasPalette) {
    const { palette, uvs } = paletteOf(color!, corners);
    uvSets.push(uvs);
    colors.palette = palette;
    // The palette has all but the alpha.
    colors.mean!.fill(1, 0, 3);
  }
  const mesh = { points, normals, uvSets, indices, colors };
  return look.twoSided ? withBacks(mesh) : mesh;
}
