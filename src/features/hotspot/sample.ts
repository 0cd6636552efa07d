import { mat3, vec3 } from 'gl-matrix';
import { eachVertex, type Item, unitOf, type VertexData, vertexMatrix } from '../../core/index.ts';
import type { Sample } from './probe.ts';

/** One vertex of an item. */
export type Vertex = [item: Item, index: number];

function read(out: number[], data: VertexData | undefined, index: number): number[] {
  for (let at = 0; at < out.length; at++) out[at] = data ? data.array[index * data.size + at] * unitOf(data) : 0;
  return out;
}

/** The vertex of these items that is most like the surface at a point of the world. */
export function nearestVertex(items: Item[], point: number[]): Vertex {
  const [offset, direction] = [
    [0, 0, 0],
    [0, 0, 0],
  ];
  let nearest: Vertex = [items[0], 0];
  let least = Infinity;
  for (const item of items) {
    const { position, normal } = item.part.geometry.vertices;
    const matrix = vertexMatrix(item);
    const normalMatrix = mat3.normalFromMat4(mat3.create(), matrix) ?? mat3.create();
    eachVertex(item.part.geometry, (index) => {
      vec3.subtract(offset, vec3.transformMat4(offset, read(offset, position, index), matrix), point);
      vec3.normalize(direction, vec3.transformMat3(direction, read(direction, normal, index), normalMatrix));
      // Of the vertices at a corner, this picks the one whose face holds the point: leaving its plane counts triple.
      const distance = vec3.length(offset) + 3 * Math.abs(vec3.dot(offset, direction));
      if (distance < least) [nearest, least] = [[item, index], distance];
    });
  }
  return nearest;
}

/** Where the vertex is that lies nearest to a point of the world, of those that pass a test. */
export function nearestPlace(items: Item[], point: number[], test: (place: number[]) => boolean): number[] | undefined {
  const place = [0, 0, 0];
  let nearest: number[] | undefined;
  let least = Infinity;
  for (const item of items) {
    const matrix = vertexMatrix(item);
    eachVertex(item.part.geometry, (index) => {
      vec3.transformMat4(place, read(place, item.part.geometry.vertices.position, index), matrix);
      const distance = vec3.distance(place, point);
      if (distance < least && test(place)) [nearest, least] = [[...place], distance];
    });
  }
  return nearest;
}

/** A point on the surface, with a vertex's normal and uv. */
export function sampleAt([item, index]: Vertex, point: number[]): Sample {
  const { vertices } = item.part.geometry;
  const normal = read([0, 0, 0], vertices.normal, index);
  const [u, v] = read([0, 0], vertices.uv0, index);
  vec3.transformMat3(normal, normal, mat3.normalFromMat4(mat3.create(), vertexMatrix(item)) ?? mat3.create());
  return { item, point, normal: vec3.normalize(normal, normal) as number[], uv: [u, 1 - v] };
}
