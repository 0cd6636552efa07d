import { type Primitive, TRIANGLES, type Vertices } from '../../model/model.ts';
import { cached } from '../../util/cached.ts';
import type { Flaws } from '../flaws.ts';
import { List } from '../list.ts';
import { OriginFinder } from '../origin.ts';
import type { Pacer } from '../pacer.ts';
import { narrowIndices } from '../pick-vertices.ts';
import { areFinite } from '../surface.ts';
import { Welder } from '../welder.ts';
import { type Finish, type Finishes, isTranslucent } from './finishes.ts';
import { eachPaintedPiece } from './paint.ts';
import { NONE, type ObjectResource } from './resources.ts';

export interface MeshRequest {
  object: ObjectResource;
  /** Which of its triangles, if not all. */
  range?: [first: number, last: number];
  finishes: Finishes;
  /** The finish of one of a slicer's filaments. 0 is the one for triangles that have no other. */
  filament: (number: number) => Finish;
}

/** The triangles of one finish. */
class Batch {
  /** Each vertex is a position and an index into the finish. */
  readonly welder: Welder;
  readonly triangles = new List(Int32Array);
  private readonly isPlain: boolean;

  constructor(
    readonly finish: Finish,
    expected: number,
  ) {
    this.welder = new Welder(expected);
    this.isPlain = !finish.colors && !finish.uvs;
  }

  add(a: number, b: number, c: number, corners: number[]): void {
    this.triangles.push3(this.vertex(a, corners[0]), this.vertex(b, corners[1]), this.vertex(c, corners[2]));
  }

  private vertex(position: number, index: number): number {
    return this.welder.numberOf(position, this.isPlain ? 0 : index, 0);
  }

  async toPrimitive(positions: Float64Array, origin: number[], pacer: Pacer): Promise<Primitive> {
    const { material, colors, uvs } = this.finish;
    const { items, count } = this.welder.triples;
    const vertices: Vertices = {
      position: { array: new Float32Array(count * 3), size: 3 },
      color: colors && { array: new Uint16Array(count * 4), size: 4, normalized: true },
      uv0: uvs && { array: new Float32Array(count * 2), size: 2 },
    };
    await pacer.each(count, (from, to) => {
      for (let at = from; at < to; at++) {
        const index = items[at * 3 + 1];
        for (let i = 0; i < 3; i++) vertices.position.array[at * 3 + i] = positions[items[at * 3] * 3 + i] - origin[i];
        for (let i = 0; uvs && i < 2; i++) vertices.uv0!.array[at * 2 + i] = uvs[index * 2 + i] || 0;
        for (let i = 0; colors && i < 4; i++) {
          const value = i < 3 || isTranslucent(colors[index]) ? colors[index][i] : 1;
          vertices.color!.array[at * 4 + i] = Math.round(value * 0xffff);
        }
      }
    });
    const indices = narrowIndices(this.triangles.items.subarray(0, this.triangles.length), count);
    return { geometry: { mode: TRIANGLES, vertices, indices }, material };
  }
}

async function sortTriangles(
  { object, range, finishes, filament }: MeshRequest,
  pacer: Pacer,
  flaws: Flaws,
): Promise<Batch[]> {
  const { positions, triangles, groups, indices, paint } = object;
  const [first, end] = range ? [Math.max(range[0], 0), Math.min(range[1] + 1, triangles.count)] : [0, triangles.count];
  const batches = new Map<Finish, Batch>();
  // A closed mesh has half as many vertices as triangles, and most meshes are one batch.
  const batchOf = (finish: Finish) =>
    cached(batches, finish, () => new Batch(finish, batches.size ? 0 : (end - first) / 2));
  const { count, items: points } = positions;
  const isSound = (at: number) =>
    at >= 0 && at < count && areFinite(points[at * 3], points[at * 3 + 1], points[at * 3 + 2]);
  const middle = (a: number, b: number) => {
    const mean = (axis: number) => (positions.items[a * 3 + axis] + positions.items[b * 3 + axis]) / 2;
    positions.push3(mean(0), mean(1), mean(2));
    return positions.count - 1;
  };

  const ownCorners = [object.index, object.index, object.index];
  const own = (object.group !== NONE && finishes.find(object.group, ownCorners, true)) || filament(0);
  const corners = [0, 0, 0];
  const add = (at: number) => {
    const a = triangles.items[at * 3];
    const b = triangles.items[at * 3 + 1];
    const c = triangles.items[at * 3 + 2];
    if (!isSound(a) || !isSound(b) || !isSound(c)) {
      flaws.note(
        'Damaged triangles are left out',
        () => `triangle ${at} of "${object.name}" has a missing or damaged vertex`,
      );
    } else if (paint.has(at)) {
      eachPaintedPiece(paint.get(at)!, [a, b, c], middle, (piece, number) =>
        batchOf(number ? filament(number) : own).add(...piece, ownCorners),
      );
    } else if (at < groups.length && groups[at] !== NONE) {
      for (let i = 0; i < 3; i++) corners[i] = indices.items[at * 3 + i];
      const finish = finishes.find(groups[at], corners, false);
      batchOf(finish ?? own).add(a, b, c, finish ? corners : ownCorners);
    } else batchOf(own).add(a, b, c, ownCorners);
  };
  await pacer.each(end - first, (from, to) => {
    for (let at = from; at < to; at++) add(first + at);
  });
  return [...batches.values()];
}

/** Its positions are measured from `origin`. */
export async function buildMesh(
  request: MeshRequest,
  pacer: Pacer,
  flaws: Flaws,
): Promise<{ primitives: Primitive[]; origin: number[] }> {
  const batches = await sortTriangles(request, pacer, flaws);
  const positions = request.object.positions.items;
  const finder = new OriginFinder();
  for (const { welder } of batches) {
    await pacer.each(welder.triples.count, (from, to) => {
      for (let at = from; at < to; at++) finder.include(positions, welder.triples.items[at * 3] * 3);
    });
  }
  const { origin } = finder;
  const primitives = [];
  for (const batch of batches) primitives.push(await batch.toPrimitive(positions, origin, pacer));
  return { primitives, origin };
}
