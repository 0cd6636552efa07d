import { mat4, vec3 } from 'gl-matrix';
import {
  asList,
  type Box,
  eachVertex,
  emptyBox,
  extentOf,
  type Geometry,
  identity,
  includeRange,
  longestSide,
  memoize,
  memoizeWeakly,
  middle,
  modelMatrix,
  side,
  type Sorted,
  transformed,
  TRIANGLES,
  unitOf,
} from '../../core/index.ts';
import { encloses } from './enclosure.ts';

/** A box in the world, at any angle. */
export interface OrientedBox {
  center: vec3;
  /** From the centre to three of its faces. */
  halves: vec3[];
  /** Those faces' unit normals. */
  normals: vec3[];
  /** Whether what it holds is a surface that lies all around another box. */
  encloses(inner: OrientedBox): boolean;
}

/** A box in axes of its own, and the matrix from those. */
type Fit = [box: Box, axes: mat4];

const UNTURNED = identity();
/** Any large triangle of a flat sheet gives its plane, so only the first few are tried. */
const TRIANGLES_TRIED = 64;

/** Sides count as at least a thousandth of the longest, so that flat boxes can be compared too. */
const bulkOf = (box: Box) => [0, 1, 2].reduce((bulk, axis) => bulk * (side(box, axis) + longestSide(box) / 1000), 1);

/** Axes along the shortest edge and the normal of a large triangle. A rectangle's longest edge is its diagonal. */
function axesOf(geometry: Geometry): mat4 {
  const { array } = geometry.vertices.position;
  const indices = asList(geometry).indices!;
  const pointAt = (corner: number) => [...array.subarray(indices[corner] * 3, indices[corner] * 3 + 3)];
  let [along, normal]: vec3[] = [[], [0, 0, 0]];
  for (let first = 0; first < Math.min(indices.length, TRIANGLES_TRIED * 3); first += 3) {
    const edges = [0, 1, 2].map((at) => vec3.subtract([], pointAt(first + ((at + 1) % 3)), pointAt(first + at)));
    const cross = vec3.cross([], edges[0], edges[1]);
    if (vec3.length(cross) <= vec3.length(normal)) continue;
    [along, normal] = [edges.sort((a, b) => vec3.length(a) - vec3.length(b))[0], cross];
  }
  if (!along.length) return UNTURNED;
  const axes = identity();
  [along, vec3.cross([], normal, along), normal].forEach((axis, at) => axes.set(vec3.normalize([], axis), at * 4));
  return axes;
}

/** Exporters often bake a part's turn into its vertices, which leaves its own axes a poor fit. */
const fitOf = memoizeWeakly((geometry: Geometry): Fit => {
  const plain = extentOf(geometry).box;
  if (geometry.mode < TRIANGLES) return [plain, UNTURNED];
  const axes = axesOf(geometry);
  const inverse = mat4.transpose(identity(), axes);
  const { array } = geometry.vertices.position;
  const unit = unitOf(geometry.vertices.position);
  const box = emptyBox();
  eachVertex(geometry, (vertex) => {
    for (let axis = 0; axis < 3; axis++) {
      const at = unit * transformed(inverse, axis, array[vertex * 3], array[vertex * 3 + 1], array[vertex * 3 + 2]);
      includeRange(box, axis, at, at);
    }
  });
  return bulkOf(box) < bulkOf(plain) ? [box, axes] : [plain, UNTURNED];
});

const sizeOf = (halves: vec3[]) => halves.reduce((sum, half) => sum + vec3.length(half), 0);

export function orientedBoxOf({ what: { items }, box: upright }: Sorted): OrientedBox {
  const { geometry, skinned, copies, matrix: node } = items[0].part;
  // What is not one rigid part keeps its box in the world's axes.
  const isRigid = items.length === 1 && !skinned && !copies && !geometry.targets?.length;
  const placed = mat4.multiply(identity(), modelMatrix(items[0]), items[0].placement.pose.matrices[node]);
  const box = isRigid ? fitOf(geometry)[0] : upright;
  const matrix = isRigid ? mat4.multiply(identity(), placed, fitOf(geometry)[1]) : UNTURNED;
  const axes = [0, 4, 8].map((at) => [matrix[at], matrix[at + 1], matrix[at + 2]]);
  const halves = axes.map((axis, at) => vec3.scale([], axis, side(box, at) / 2));
  const inverse = isRigid && geometry.mode >= TRIANGLES && mat4.invert(placed, placed);
  const isAround = (inner: OrientedBox) =>
    !!inverse &&
    sizeOf(inner.halves) < sizeOf(halves) &&
    inner.halves.every((half) =>
      [1, -1].every((sign) => encloses(geometry, inverse, vec3.scaleAndAdd([], inner.center, half, sign))),
    );
  return {
    center: vec3.transformMat4([], [middle(box, 0), middle(box, 1), middle(box, 2)], matrix),
    halves,
    normals: axes.map((_, at) => vec3.normalize([], vec3.cross([], axes[(at + 1) % 3], axes[(at + 2) % 3]))),
    encloses: memoize(isAround),
  };
}
