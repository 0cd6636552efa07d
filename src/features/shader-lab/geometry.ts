// Unity gives every mesh normals and tangents when it imports it. Ours get them when a shader first asks.
import { vec3 } from 'gl-matrix';
import {
  asList,
  cached,
  type Geometry,
  type NumberArray,
  TRIANGLES,
  vertexCountOf,
  type VertexData,
} from '../../core/index.ts';

const [one, other, sum, normal] = Array.from({ length: 4 }, () => vec3.create());

const cornersOf = (geometry: Geometry) =>
  asList(geometry).indices ?? Uint32Array.from({ length: vertexCountOf(geometry) }, (_, at) => at);

/** Calls `visit` for each triangle, with its two edges from the first corner in `one` and `other`. */
function eachTriangle(geometry: Geometry, visit: (a: number, b: number, c: number) => void): void {
  const corners = cornersOf(geometry);
  const positions = geometry.vertices.position.array;
  for (let at = 0; at + 2 < corners.length; at += 3) {
    const [a, b, c] = [corners[at], corners[at + 1], corners[at + 2]];
    for (let axis = 0; axis < 3; axis++) {
      one[axis] = positions[b * 3 + axis] - positions[a * 3 + axis];
      other[axis] = positions[c * 3 + axis] - positions[a * 3 + axis];
    }
    visit(a, b, c);
  }
}

function addTo(array: Float32Array, size: number, corners: number[], value: ArrayLike<number>): void {
  for (const corner of corners) for (let axis = 0; axis < 3; axis++) array[corner * size + axis] += value[axis];
}

/** With a vertex for each index, in order, so that any range of its indices is that range of vertices. */
function unwelded(geometry: Geometry): Geometry {
  const { indices, vertices, mode, targets } = geometry;
  // Morph targets are found by the number of the vertex.
  if (!indices || mode !== TRIANGLES || targets?.length) return geometry;
  const spread = ({ array, size, ...rest }: VertexData): VertexData => {
    const copy = new (array.constructor as new (length: number) => NumberArray)(indices.length * size);
    for (let at = 0; at < copy.length; at++) copy[at] = array[indices[Math.floor(at / size)] * size + (at % size)];
    return { ...rest, array: copy, size };
  };
  const entries = Object.entries(vertices).flatMap(([name, data]) => (data ? [[name, spread(data)]] : []));
  return { ...geometry, indices: undefined, vertices: Object.fromEntries(entries) };
}

/** Faces are flat, as they are in any other effect. */
function withNormals(given: Geometry): Geometry {
  const geometry = unwelded(given);
  const array = new Float32Array(vertexCountOf(geometry) * 3);
  eachTriangle(geometry, (...corners) => addTo(array, 3, corners, vec3.cross(sum, one, other)));
  for (let at = 0; at < array.length; at += 3) array.set(vec3.normalize(sum, array.subarray(at, at + 3)), at);
  return { ...geometry, vertices: { ...geometry.vertices, normal: { array, size: 3 } } };
}

/** As in glTF: along u, with a w that makes the bitangent point up the texture. */
function withTangents(geometry: Geometry): Geometry {
  const { uv0, normal: normals } = geometry.vertices;
  const count = vertexCountOf(geometry);
  const [array, upward] = [new Float32Array(count * 4), new Float32Array(count * 3)];
  if (uv0) {
    eachTriangle(geometry, (a, b, c) => {
      const step = (corner: number, axis: number) => uv0.array[corner * 2 + axis] - uv0.array[a * 2 + axis];
      const turn = Math.sign(step(b, 0) * step(c, 1) - step(c, 0) * step(b, 1));
      const blend = (first: number, second: number) =>
        vec3.normalize(sum, vec3.scaleAndAdd(sum, vec3.scale(sum, one, first * turn), other, second * turn));
      addTo(array, 4, [a, b, c], blend(step(c, 1), -step(b, 1)));
      addTo(upward, 3, [a, b, c], blend(step(c, 0), -step(b, 0)));
    });
  }
  for (let at = 0; at < count; at++) {
    vec3.normalize(normal, normals!.array.subarray(at * 3, at * 3 + 3) as Float32Array);
    const tangent = array.subarray(at * 4, at * 4 + 4);
    vec3.scaleAndAdd(tangent, tangent, normal, -vec3.dot(tangent, normal));
    // With no UVs to go by, it runs round the y axis, as a projected texture's u does.
    if (vec3.length(tangent) < 1e-6) vec3.set(tangent, normal[2] || +!normal[0], 0, -normal[0]);
    vec3.normalize(tangent, tangent);
    tangent[3] = vec3.dot(vec3.cross(sum, normal, tangent), upward.subarray(at * 3, at * 3 + 3)) < 0 ? -1 : 1;
  }
  return { ...geometry, vertices: { ...geometry.vertices, tangent: { array, size: 4 } } };
}

const [normalled, tangented] = [new WeakMap<Geometry, Geometry>(), new WeakMap<Geometry, Geometry>()];

export function completeGeometry(given: Geometry, needsTangents: boolean): Geometry {
  if (given.mode < TRIANGLES) return given;
  const geometry = given.vertices.normal ? given : cached(normalled, given, () => withNormals(given));
  return needsTangents && !geometry.vertices.tangent
    ? cached(tangented, geometry, () => withTangents(geometry))
    : geometry;
}
