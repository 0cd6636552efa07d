import { type Geometry, TRIANGLES } from '../../model/model.ts';
import { cached } from '../../util/cached.ts';
import type { Flaws } from '../flaws.ts';
import { checkLimit, MAX_TEXTURES, MAX_VERTICES } from '../limits.ts';
import { List } from '../list.ts';
import type { Pacer } from '../pacer.ts';
import { narrowIndices, pickRows, pickVertices } from '../pick-vertices.ts';
import { type Colors, readColors } from './colors.ts';
import { addStrips, areSoundTriangles, cornersOf, eachTriangle, indexChecker } from './faces.ts';
import type { Table } from './table.ts';
import { type Points, readVertices } from './vertices.ts';

const [POINTS, LINES] = [0, 1];

export interface Shapes {
  /** By the number of the texture that each wears. */
  geometries: Map<number, Geometry>;
  origin: number[];
  isTranslucent: boolean;
}

const asAttribute = (array: Uint16Array) => ({ array, size: 4, normalized: true });

/** Faces with colours or texture coordinates of their own, so that each corner is a vertex. */
async function unshare(faces: Table, points: Points, colors: Colors | undefined, pacer: Pacer, flaws: Flaws) {
  const { values: indices, starts } = cornersOf(faces)!;
  const uvs = faces.list('texcoord');
  const textureNumbers = faces.find('texnumber')?.[0].values;
  // For each corner: its vertex, its face, and its place in that face.
  const lists = new Map<number, List<Int32Array>>();
  let total = 0;
  await eachTriangle(faces, points, indexChecker(points, flaws), pacer, (face, ...corners) => {
    const texture = textureNumbers?.[face] ?? 0;
    const list = cached(lists, texture, () => new List(Int32Array));
    for (const corner of corners) list.push3(indices[corner], face, corner - starts![face]);
    checkLimit((total += 3), MAX_VERTICES, 'vertices');
    checkLimit(lists.size, MAX_TEXTURES, 'textures');
  });

  const geometries = new Map<number, Geometry>();
  for (const [texture, { items, count }] of lists) {
    const vertices = await pickVertices(points.vertices, count, (at) => items[at * 3], pacer);
    if (colors) vertices.color = asAttribute(await pickRows(colors.array, 4, count, (at) => items[at * 3 + 1], pacer));
    if (uvs) {
      const array = new Float32Array(count * 2);
      await pacer.each(count, (from, to) => {
        for (let at = from; at < to; at++) {
          const place = uvs.starts![items[at * 3 + 1]] + items[at * 3 + 2] * 2;
          array[at * 2] = uvs.values[place] || 0;
          array[at * 2 + 1] = 1 - uvs.values[place + 1] || 0;
        }
      });
      vertices.uv0 = { array, size: 2 };
    }
    geometries.set(texture, { mode: TRIANGLES, vertices });
  }
  return geometries;
}

/** Triangles if it has any, or else lines, or else points. */
async function connect(find: (name: string) => Table | undefined, points: Points, pacer: Pacer, flaws: Flaws) {
  const { vertices, damaged } = points;
  const count = vertices.position.array.length / 3;
  const isSound = indexChecker(points, flaws);
  const [faces, strips] = [find('face'), find('tristrips')];
  if (faces && !strips && !damaged && areSoundTriangles(faces, count)) {
    return {
      mode: TRIANGLES,
      vertices,
      indices: narrowIndices(cornersOf(faces)!.values.subarray(0, faces.count * 3), count),
    };
  }
  const triangles = new List(Int32Array);
  const corners = cornersOf(faces)?.values;
  if (corners) {
    await eachTriangle(faces!, points, isSound, pacer, (_, a, b, c) =>
      triangles.push3(corners[a], corners[b], corners[c]),
    );
  }
  if (cornersOf(strips)) await addStrips(strips!, isSound, triangles, pacer);
  if (triangles.length) {
    return {
      mode: TRIANGLES,
      vertices,
      indices: narrowIndices(triangles.items.subarray(0, triangles.length), count),
    };
  }

  const ends: number[] = [];
  const [from, to] = find('edge')?.find('vertex1 vertex2') ?? [];
  from?.values.forEach((start, row) => isSound(start) && isSound(to.values[row]) && ends.push(start, to.values[row]));
  if (ends.length) return { mode: LINES, vertices, indices: narrowIndices(ends, count) };

  if (!damaged) return { mode: POINTS, vertices };
  const kept = Int32Array.from(damaged.keys()).filter((vertex) => !damaged[vertex]);
  return { mode: POINTS, vertices: await pickVertices(vertices, kept.length, (at) => kept[at], pacer) };
}

export async function buildShapes(tables: Table[], vertexTable: Table, pacer: Pacer, flaws: Flaws): Promise<Shapes> {
  const find = (name: string) => tables.find(({ element }) => element.name === name);
  const points = await readVertices(vertexTable, pacer, flaws);
  const vertexColors = await readColors(vertexTable, pacer);
  if (vertexColors) points.vertices.color = asAttribute(vertexColors.array);
  const faces = cornersOf(find('face')) && find('face');
  const faceColors = faces && !vertexColors ? await readColors(faces, pacer) : undefined;
  const isUnshared = faces && (faceColors || faces.list('texcoord'));
  const geometries = isUnshared ? await unshare(faces, points, faceColors, pacer, flaws) : new Map<number, Geometry>();
  if (!isUnshared) geometries.set(0, await connect(find, points, pacer, flaws));
  if (!geometries.size) throw flaws.toError('it holds no sound faces');
  return { geometries, origin: points.origin, isTranslucent: !!(vertexColors ?? faceColors)?.isTranslucent };
}
