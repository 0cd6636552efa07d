import { vec3 } from 'gl-matrix';
import { asList, cached, type Geometry, TRIANGLES, vertexCountOf, type VertexData, Welder } from '../../core/index.ts';

/** Welds vertices by position, and gives each one's new index. The parts of a merged geometry are never welded together. */
function weldedIndices(geometry: Geometry): Uint32Array {
  const { position, slot } = geometry.vertices;
  // Adding 0 makes −0 the same as 0. Below, the usual golden-ratio hash mixes each part's slot into x.
  const bits = new Int32Array(Float32Array.from(position.array, (value) => value + 0).buffer);
  const welder = new Welder(vertexCountOf(geometry));
  return Uint32Array.from({ length: vertexCountOf(geometry) }, (_, at) =>
    welder.numberOf(bits[at * 3] ^ Math.imul(slot?.array[at] ?? 0, 0x9e3779b1), bits[at * 3 + 1], bits[at * 3 + 2]),
  );
}

function average(geometry: Geometry): VertexData {
  const positions = geometry.vertices.position.array;
  const corners = asList(geometry).indices!;
  const welded = weldedIndices(geometry);
  const sums = new Float32Array(positions.length);
  const [one, other, normal] = [vec3.create(), vec3.create(), vec3.create()];
  for (let at = 0; at < corners.length; at++) {
    const first = at - (at % 3);
    const here = corners[at] * 3;
    for (let axis = 0; axis < 3; axis++) {
      one[axis] = positions[corners[first + ((at + 1) % 3)] * 3 + axis] - positions[here + axis];
      other[axis] = positions[corners[first + ((at + 2) % 3)] * 3 + axis] - positions[here + axis];
    }
    const area = vec3.length(vec3.cross(normal, one, other));
    // Weighted by angle, a face counts the same however it is triangulated.
    const weight = area && Math.atan2(area, vec3.dot(one, other)) / area;
    for (let axis = 0; axis < 3; axis++) sums[welded[corners[at]] * 3 + axis] += normal[axis] * weight;
  }
  return { array: sums.map((_, at) => sums[welded[Math.floor(at / 3)] * 3 + (at % 3)]), size: 3 };
}

const known = new WeakMap<Geometry, VertexData>();

/** The mean direction of the faces that meet at each vertex. Moving along these keeps a faceted mesh in one piece. */
export const smoothNormals = (geometry: Geometry): VertexData | undefined =>
  geometry.mode < TRIANGLES ? undefined : cached(known, geometry, () => average(geometry));
