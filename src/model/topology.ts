// The same shape, stored in another way.
import { type Geometry, type NumberArray, TRIANGLES, type VertexData, vertexCountOf, type Vertices } from './model.ts';

const LINES = 1;
const LINE_LOOP = 2;
const TRIANGLE_FAN = 6;

export const attributesOf = (vertices: Vertices) =>
  Object.entries(vertices).filter(([, data]) => data) as [keyof Vertices, VertexData][];

/** WebGL 2 takes 16-bit index 65,535 to mean "start a new strip". */
export const indicesFor = (vertices: number, length: number) =>
  new (vertices > 65_535 ? Uint32Array : Uint16Array)(length);

/** Of each point, line or triangle. */
export const cornersIn = (mode: number): number => (mode >= TRIANGLES ? 3 : mode ? 2 : 1);

/** With indices for whole, separate points, lines or triangles, so that another shape's can follow them. */
export function asList(geometry: Geometry): Geometry {
  const { mode, vertices, indices } = geometry;
  const length = indices?.length ?? vertexCountOf(geometry);
  const corners = cornersIn(mode);
  const isList = mode <= LINES || mode === TRIANGLES;
  if (isList && indices && length % corners === 0) return geometry;

  const count = isList ? Math.floor(length / corners) : mode === LINE_LOOP ? length : length - corners + 1;
  const list = indicesFor(
    indices instanceof Uint32Array ? Infinity : vertexCountOf(geometry),
    Math.max(count, 0) * corners,
  );
  for (let at = 0; at < list.length; at++) {
    const shape = Math.floor(at / corners);
    let corner = at % corners;
    // Every other triangle of a strip winds the other way.
    if (mode === TRIANGLES + 1 && shape % 2 && corner) corner = 3 - corner;
    const from = isList ? at : mode === TRIANGLE_FAN && !corner ? 0 : (shape + corner) % length;
    list[at] = indices ? indices[from] : from;
  }
  return { mode: mode >= TRIANGLES ? TRIANGLES : mode && LINES, vertices, indices: list };
}

function gather({ array, size, normalized }: VertexData, kept: number[]): VertexData {
  const packed = new (array.constructor as new (length: number) => NumberArray)(kept.length * size);
  for (let vertex = 0, to = 0; vertex < kept.length; vertex++) {
    for (let axis = 0; axis < size; axis++) packed[to++] = array[kept[vertex] * size + axis];
  }
  return { array: packed, size, normalized };
}

/** With only the vertices that its indices use. Primitives often take a few each from one large array. */
export function compact(geometry: Geometry): Geometry {
  const { mode, vertices, indices } = geometry;
  if (!indices) return geometry;
  const places = new Map<number, number>();
  const renumbered = indicesFor(Math.min(indices.length, vertexCountOf(geometry)), indices.length);
  for (let at = 0; at < indices.length; at++) {
    let place = places.get(indices[at]);
    if (place === undefined) places.set(indices[at], (place = places.size));
    renumbered[at] = place;
  }
  const kept = [...places.keys()];
  const gathered = attributesOf(vertices).map(([name, data]) => [name, gather(data, kept)]);
  return { mode, vertices: Object.fromEntries(gathered) as Vertices, indices: renumbered };
}
