import { extentOf } from '../../model/extent.ts';
import type { Geometry, MorphTarget, NumberArray, VertexData, Vertices } from '../../model/model.ts';
import { cached, idOf, memoize } from '../../util/cached.ts';
import { LoadError } from '../errors.ts';
import { type Accessor, countOf, floatsOf } from './accessors.ts';
import { areFinite, checkFinite, type Flaws } from './flaws.ts';
import { readInfluences } from './influences.ts';
import type { PrimitiveJson } from './json.ts';
import { dropBadVertices, highest } from './repair.ts';
import type { UvLayout } from './textures.ts';

/** A primitive's data, whether it is in accessors or compressed. */
export interface Stored {
  attribute(name: string): Accessor | undefined;
  indices?: Accessor;
}

const asVertexData = (accessor: Accessor): VertexData =>
  accessor.array instanceof Uint32Array ? { array: floatsOf(accessor), size: accessor.size } : (accessor as VertexData);

function dequantise(accessor: Accessor, [u, , , v, left, top]: number[]): VertexData {
  const array = floatsOf(accessor).map((value, at) => (at % 2 ? value * v + top : value * u + left));
  return { array, size: 2 };
}

function fitted(accessor: Accessor | undefined, name: string, count: number, size: number, most = size) {
  if (!accessor) return undefined;
  if (countOf(accessor) < count || accessor.size < size || accessor.size > most) {
    throw new LoadError(`its ${name} does not fit its ${count} vertices`);
  }
  return countOf(accessor) > count
    ? { ...accessor, array: accessor.array.subarray(0, count * accessor.size) }
    : accessor;
}

/** Reads primitives. Those that share an accessor share its data, which is converted and checked once. */
export class GeometryReader {
  private readonly highestIndex = memoize(highest);
  private readonly offsets = memoize((accessor: Accessor) => checkFinite(floatsOf(accessor), 'an offset'));
  private readonly colors = memoize((accessor: Accessor): Accessor => {
    const { array } = accessor;
    // Whole numbers are always shares of their range, though exporters forget to say so.
    if (array.BYTES_PER_ELEMENT < 4) return { ...accessor, normalized: true };
    if (areFinite(array)) return accessor;
    this.flaws.warn('A vertex colour is left out: it is not a finite number.');
    return { ...accessor, array: array.map((value) => (Number.isFinite(value) ? value : 1)) };
  });
  private readonly influences = new Map<string, Pick<Vertices, 'joints' | 'weights'>>();
  private readonly uvs = new Map<string, VertexData>();

  constructor(
    private readonly accessorAt: (index?: number) => Accessor,
    private readonly flaws: Flaws,
  ) {}

  /** Gives nothing for a primitive that is empty. */
  read(primitive: PrimitiveJson, stored: Stored, targetCount: number, uvs: UvLayout): Geometry | undefined {
    const position = stored.attribute('POSITION');
    const count = position && countOf(position);
    if (!count || stored.indices?.array.length === 0) return undefined;
    const { mode = 4 } = primitive;
    if (!(mode >= 0 && mode <= 6) || mode % 1) throw new LoadError(`primitive mode ${mode} is out of range`);

    const vertices: Vertices = { position: asVertexData(fitted(position, 'POSITION', count, 3)!) };
    const find = (name: string, size: number, most?: number) =>
      primitive.attributes![name] === undefined
        ? undefined
        : this.flaws.attempt("A mesh's attribute", () => fitted(stored.attribute(name), name, count, size, most));
    const add = (key: keyof Vertices, accessor?: Accessor, baked?: number[]) => {
      if (!accessor) return;
      vertices[key] = baked
        ? cached(this.uvs, `${idOf(accessor)} ${baked.join()}`, () => dequantise(accessor, baked))
        : asVertexData(accessor);
    };
    add('normal', find('NORMAL', 3));
    // Without normals the faces are flat, and the file's tangents do not lie in them.
    if (vertices.normal) add('tangent', find('TANGENT', 4));
    add('uv0', find(`TEXCOORD_${uvs.sets[0]}`, 2), uvs.baked[0]);
    add('uv1', find(`TEXCOORD_${uvs.sets[1]}`, 2), uvs.baked[1]);
    const color = find('COLOR_0', 3, 4);
    add('color', color && this.colors(color));
    for (const name in primitive.attributes) {
      // An application's own attributes may be of any type, so those that are not single numbers are no flaw.
      const scalar = name.startsWith('_') ? find(name, 1, Infinity) : undefined;
      if (scalar?.size === 1) add(name.toLowerCase() as `_${string}`, scalar);
    }

    const sets: Accessor[][] = [];
    for (
      let joints, weights;
      (joints = find(`JOINTS_${sets.length}`, 4)) && (weights = find(`WEIGHTS_${sets.length}`, 4));
    ) {
      sets.push([joints, weights]);
    }
    if (sets.length)
      Object.assign(
        vertices,
        cached(this.influences, sets.flat().map(idOf).join(), () => readInfluences(sets)),
      );

    const geometry: Geometry = { mode, vertices };
    let last = 0;
    if (stored.indices) {
      const { array } = stored.indices;
      // A signed index is read as the unsigned one that its exporter meant.
      const isUnsigned = array instanceof Uint8Array || array instanceof Uint16Array || array instanceof Uint32Array;
      const indices = isUnsigned ? array : new Uint32Array(array);
      last = this.highestIndex(indices);
      // WebGL 2 takes the largest value of a type to mean "start a new strip".
      geometry.indices = last === 256 ** indices.BYTES_PER_ELEMENT - 1 ? new Uint32Array(indices) : indices;
    }
    if (targetCount) {
      geometry.targets = Array.from({ length: targetCount }, (_, at) =>
        this.readTarget(primitive.targets?.[at], vertices, count),
      );
    }

    // Drawing needs this measure anyway, and it shows up any bad position.
    if (last < count && Number.isFinite(extentOf(geometry).radius)) return geometry;
    const flaw =
      last < count
        ? 'a vertex position is not a finite number'
        : `index ${last} is out of range for a mesh of ${count} vertices`;
    const repaired = dropBadVertices(geometry);
    if (!repaired) throw new LoadError(flaw);
    this.flaws.warn(`Part of a mesh is left out: ${flaw}.`);
    return repaired;
  }

  private readTarget(accessors: PrimitiveJson['attributes'], vertices: Vertices, count: number): MorphTarget {
    const read = (name: string, base?: { array: NumberArray }) =>
      base && accessors?.[name] !== undefined
        ? this.flaws.attempt('Part of a morph target', () =>
            this.offsets(fitted(this.accessorAt(accessors[name]), name, count, 3)!),
          )
        : undefined;
    const unread = Object.keys(accessors ?? {}).find((name) => /^(COLOR|TEXCOORD)_/.test(name));
    if (unread) this.flaws.warn(`The morphing of ${unread} is left out: only shapes are morphed.`);
    return {
      position: read('POSITION', vertices.position),
      normal: read('NORMAL', vertices.normal),
      tangent: read('TANGENT', vertices.tangent),
    };
  }
}
