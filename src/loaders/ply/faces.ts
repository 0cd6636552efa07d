import type { Flaws } from '../flaws.ts';
import { List } from '../list.ts';
import type { Pacer } from '../pacer.ts';
import { Polygon } from '../polygon.ts';
import type { Column, Table } from './table.ts';
import type { Points } from './vertices.ts';

export const cornersOf = (table?: Table): Column | undefined => table?.list('vertex_indices', 'vertex_index');

/** Tells whether an index is that of a sound vertex, and notes one that is out of range. */
export function indexChecker({ vertices, damaged }: Points, flaws: Flaws): (index: number) => boolean {
  const count = vertices.position.array.length / 3;
  const noteBad = (index: number) =>
    flaws.note('Damaged faces are left out', () => `one uses vertex ${index}, and the last is ${count - 1}`);
  return (index) => (index >= 0 && index < count ? !damaged?.[index] : (noteBad(index), false));
}

/** Whether the faces' corners can serve as indices just as they are, as most can. */
export function areSoundTriangles(faces: Table, vertices: number): boolean {
  const { values, starts } = cornersOf(faces) ?? {};
  if (!values || !starts) return false;
  for (let face = 1; face <= faces.count; face++) if (starts[face] !== face * 3) return false;
  for (let at = 0; at < faces.count * 3; at++) if (!(values[at] >= 0 && values[at] < vertices)) return false;
  return true;
}

/** Cuts faces into triangles. `emit` is given the face, and three places in the column of corners. */
export async function eachTriangle(
  faces: Table,
  points: Points,
  isSound: (index: number) => boolean,
  pacer: Pacer,
  emit: (face: number, a: number, b: number, c: number) => void,
): Promise<void> {
  const { values, starts } = cornersOf(faces) as Required<Column>;
  const polygon = new Polygon();
  const corners = new List(Int32Array);
  const cut = (face: number, start: number, end: number) => {
    corners.length = 0;
    for (let at = start; at < end; at++) corners.push3(values[at], 0, 0);
    polygon.set(points.vertices.position.array as Float32Array, corners.items, 0, end - start);
    polygon.triangulate((a, b, c) => emit(face, start + a, start + b, start + c));
  };
  // A concave face with many corners is slow to cut, so the batches are small.
  const batch = 256;
  const work = (from: number, to: number) => {
    for (let face = from; face < to; face++) {
      const start = starts[face];
      const end = starts[face + 1];
      let at = start;
      while (at < end && isSound(values[at])) at++;
      if (at < end || end - start < 3) continue;
      if (end - start === 3) emit(face, start, start + 1, start + 2);
      else cut(face, start, end);
    }
  };
  await pacer.each(faces.count, work, values.length > faces.count * 8 ? batch : undefined);
}

/** Adds the triangles of strips, in which −1 starts a new one. */
export async function addStrips(
  strips: Table,
  isSound: (index: number) => boolean,
  triangles: List<Int32Array>,
  pacer: Pacer,
) {
  const { values, starts } = cornersOf(strips) as Required<Column>;
  let row = 0;
  let run = 0;
  await pacer.each(starts[strips.count], (from, to) => {
    for (let at = from; at < to; at++) {
      for (; at === starts[row]; row++) run = 0;
      run = values[at] === -1 || !isSound(values[at]) ? 0 : run + 1;
      // Every other triangle of a strip runs the other way round.
      if (run >= 3) triangles.push3(values[at - (run % 2 ? 2 : 1)], values[at - (run % 2 ? 1 : 2)], values[at]);
    }
  });
}
