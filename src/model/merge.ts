// Joins a model's small parts into shared buffers, so that thousands of them take a few draws.
import { cached } from '../util/cached.ts';
import type { Steps } from '../util/steps.ts';
import { materialKind } from './material-kind.ts';
import { type Geometry, type NumberArray, type Primitive, TRIANGLES, vertexCountOf, type Vertices } from './model.ts';
import { asList, attributesOf, compact, indicesFor } from './topology.ts';

/** One object, shared by all the members of a group. */
export interface Merged {
  /** Points, lines or triangles, with 16- or 32-bit indices. `vertices.slot` says whose each vertex is. */
  geometry: Geometry;
  /** The indices of the member in `slot` run from `starts[slot]` to `starts[slot + 1]`. */
  starts: Uint32Array;
}

export interface Member extends Primitive {
  skinned: boolean;
  /** Whether it is drawn wound the other way, at rest. Merging may turn its triangles round instead. */
  mirrored: boolean;
  /** Whether a clip can change that. */
  flips?: boolean;
  /** Its GPU instances, as 4 × 4 matrices. */
  copies?: Float32Array;
  /** Its group, unless it is drawn from its own geometry. */
  merged?: Merged;
  /** Its number in the group. */
  slot?: number;
}

/** Past this many vertices × uses, a geometry is worth a draw of its own, instanced if it is shared. */
const SMALL = 65_535;
/** Slots are 16-bit. */
const MOST_MEMBERS = 65_535;
/** A group is copied and uploaded as a whole, which must stay a short task. */
const MOST_VERTICES = 500_000;
/** How many vertices merging may add to a model, by copying those that its parts share. */
const MOST_REPEATED = 4_000_000;

function formatOf({ mode, vertices }: Geometry): string {
  let format = `${mode}`;
  for (const [name, { array, size, normalized }] of attributesOf(vertices)) {
    format += name + array.constructor.name + size + !normalized;
  }
  return format;
}

/** Whether mirrored and unmirrored uses of it can share a draw. Normals that are yet to be made go by the winding. */
const mayRewind = ({ mode, vertices }: Geometry) => mode < TRIANGLES || !!vertices.normal;

/** Lists of members that can share a draw, each with its geometry as it will be stored. */
function* group(members: Member[]): Steps<Map<Member, Geometry>[]> {
  const uses = new Map<Geometry, number>();
  const sharers = new Map<NumberArray, number>();
  let room = MOST_REPEATED;
  for (const { geometry } of members) {
    const { array } = geometry.vertices.position;
    if (!sharers.has(array)) room += vertexCountOf(geometry);
    if (!uses.has(geometry)) sharers.set(array, (sharers.get(array) ?? 0) + 1);
    uses.set(geometry, (uses.get(geometry) ?? 0) + 1);
  }

  const groups: Map<Member, Geometry>[] = [];
  const open = new Map<string, { group: Map<Member, Geometry>; vertices: number }>();
  const prepared = new Map<Geometry, Geometry>();
  for (const member of members) {
    const { geometry, material, variants, mirrored, flips, skinned, copies } = member;
    const most = Math.min(vertexCountOf(geometry), geometry.indices?.length ?? Infinity);
    if (most * uses.get(geometry)! > SMALL || most > room) continue;
    const isShared = sharers.get(geometry.vertices.position.array)! > 1;
    const stored = cached(prepared, geometry, () =>
      asList(isShared || most < vertexCountOf(geometry) ? compact(geometry) : geometry),
    );
    const count = vertexCountOf(stored);
    room -= count;

    // A draw has one count of instances for all its members.
    let key =
      formatOf(stored) + (mirrored && !mayRewind(stored)) + flips + skinned + copies?.length + materialKind(material);
    for (const [name, other] of variants ?? []) key += name + materialKind(other);
    let last = open.get(key);
    if (!last || last.group.size === MOST_MEMBERS || last.vertices + count > MOST_VERTICES) {
      open.set(key, (last = { group: new Map(), vertices: 0 }));
      groups.push(last.group);
    }
    last.group.set(member, stored);
    last.vertices += count;
    yield;
  }
  return groups.filter(({ size }) => size > 1);
}

function writeIndices(to: Uint16Array | Uint32Array, start: number, own: ArrayLike<number>, first: number): void {
  for (let at = 0; at < own.length; at++) to[start + at] = own[at] + first;
}

function rewind(indices: Uint16Array | Uint32Array, start: number, end: number): void {
  for (let at = start; at < end; at += 3) {
    const second = indices[at + 1];
    indices[at + 1] = indices[at + 2];
    indices[at + 2] = second;
  }
}

function* join(members: Map<Member, Geometry>): Steps {
  const pieces = [...members.values()];
  const starts = new Uint32Array(pieces.length + 1);
  let total = 0;
  pieces.forEach((piece, slot) => {
    starts[slot + 1] = starts[slot] + piece.indices!.length;
    total += vertexCountOf(piece);
  });
  const indices = indicesFor(total, starts.at(-1)!);
  const ownIndices = new Uint16Array(indices.length);
  const slots = new Uint16Array(total);
  const attributes = attributesOf(pieces[0].vertices).map(([name, data]) => {
    const Type = data.array.constructor as new (length: number) => NumberArray;
    return [name, { ...data, array: new Type(total * data.size) }] as const;
  });
  const vertices = { ...Object.fromEntries(attributes), slot: { array: slots, size: 1 } } as Vertices;
  const merged = { geometry: { mode: pieces[0].mode, vertices, indices }, starts };

  let slot = 0;
  let first = 0;
  for (const [member, piece] of members) {
    const end = first + vertexCountOf(piece);
    const own = {} as Vertices;
    for (const [name, { array, size, normalized }] of attributes) {
      own[name] = { array: array.subarray(first * size, end * size), size, normalized };
      own[name].array.set(piece.vertices[name]!.array);
    }
    writeIndices(indices, starts[slot], piece.indices!, first);
    if (member.mirrored && mayRewind(piece)) {
      if (piece.mode === TRIANGLES) rewind(indices, starts[slot], starts[slot + 1]);
      member.mirrored = false;
    }
    ownIndices.set(piece.indices!, starts[slot]);
    slots.fill(slot, first, end);
    // The same shape as before, but now a window on the group's arrays, so that the file's own can be freed.
    Object.assign(member.geometry, {
      mode: piece.mode,
      vertices: own,
      indices: ownIndices.subarray(starts[slot], starts[slot + 1]),
    });
    member.merged = merged;
    member.slot = slot++;
    first = end;
    yield;
  }
}

/** Sets `merged` and `slot` on those that join a group, in their order. */
export function* mergeInSteps(members: Member[]): Steps {
  const groups = yield* group(members.filter(({ geometry }) => !geometry.targets?.length));
  for (const each of groups) yield* join(each);
}
