import type { Accessor, Primitive, PrimitiveTarget } from '@gltf-transform/core';
import { extentOf } from '../../model/extent.ts';
import type { Geometry, NumberArray, VertexData, Vertices } from '../../model/model.ts';
import { readInfluences } from './influences.ts';
import { checkFinite, once, readFloats } from './numbers.ts';

/** Our name, glTF's name and the allowed sizes. */
const listAttributes = (uvSets: number[]): [keyof Vertices, string, number[]][] => [
  ['position', 'POSITION', [3]],
  ['normal', 'NORMAL', [3]],
  ['tangent', 'TANGENT', [4]],
  ['uv0', `TEXCOORD_${uvSets[0]}`, [2]],
  ['uv1', `TEXCOORD_${uvSets[1]}`, [2]],
  ['color', 'COLOR_0', [3, 4]],
];

function highestIn(values: ArrayLike<number>, start: number, end: number): number {
  let found = 0;
  for (let i = start; i < end; i++) if (values[i] > found) found = values[i];
  return found;
}

/** In short runs, since the engine optimises a function that is called often sooner than one long loop. */
export function highest(values: ArrayLike<number>): number {
  let found = 0;
  for (let i = 0; i < values.length; i += 4096) {
    found = Math.max(found, highestIn(values, i, Math.min(i + 4096, values.length)));
  }
  return found;
}

function readVertexData(accessor: Accessor): VertexData {
  const array = accessor.getArray()!;
  const size = accessor.getElementSize();
  return accessor.getComponentType() < 5125
    ? { array: array as NumberArray, size, normalized: accessor.getNormalized() }
    : { array: array instanceof Float32Array ? array : new Float32Array(array), size };
}

/** Gives a reader of primitives. Those that share an accessor share its data, and it is checked once. */
export function geometryReader(): (
  primitive: Primitive,
  targetCount: number,
  uvSets: number[],
) => Geometry | undefined {
  const vertexData = once(readVertexData);
  const offsets = once((accessor: Accessor) => readFloats(accessor, 'a morph target'));
  const highestIndex = once(highest);
  let ids = 0;
  const idOf = once<Accessor | undefined, number>(() => ids++);
  const influences = new Map<string, ReturnType<typeof readInfluences>>();

  function readIndices(accessor: Accessor | null, count: number): Geometry['indices'] {
    if (!accessor) return undefined;
    const array = accessor.getArray()!;
    // A signed index is read as the unsigned one that its exporter meant.
    const indices =
      array instanceof Uint8Array || array instanceof Uint16Array || array instanceof Uint32Array
        ? array
        : new Uint32Array(array);
    const last = highestIndex(indices);
    if (last >= count) throw new Error(`index ${last} is out of range for a mesh of ${count} vertices`);
    // WebGL 2 takes the largest value of a type to mean "start a new strip".
    return last === 256 ** indices.BYTES_PER_ELEMENT - 1 ? new Uint32Array(indices) : indices;
  }

  return (primitive, targetCount, uvSets) => {
    const count = primitive.getAttribute('POSITION')?.getCount();
    if (!count || primitive.getIndices()?.getCount() === 0) return undefined;
    const mode = primitive.getMode();
    if (![0, 1, 2, 3, 4, 5, 6].includes(mode)) throw new Error(`primitive mode ${mode} is out of range`);

    const attribute = (owner: Primitive | PrimitiveTarget | undefined, name: string, sizes = [3]) => {
      const accessor = owner?.getAttribute(name);
      if (accessor && (accessor.getCount() < count || !sizes.includes(accessor.getElementSize()))) {
        throw new Error(`a mesh's ${name} does not fit its ${count} vertices`);
      }
      return accessor ?? undefined;
    };
    const cut = <T extends NumberArray>(array: T, size: number) =>
      array.length > count * size ? (array.subarray(0, count * size) as T) : array;

    const skinning = primitive.listSemantics().filter((name) => /^(JOINTS|WEIGHTS)_/.test(name));
    const shared = [count, ...skinning.map((name) => name + idOf(attribute(primitive, name, [4])))].join();
    if (!influences.has(shared)) influences.set(shared, readInfluences(primitive, count));
    const vertices = { ...influences.get(shared) } as Vertices;
    for (const [key, name, sizes] of listAttributes(uvSets)) {
      const accessor = attribute(primitive, name, sizes);
      const data = accessor && vertexData(accessor);
      if (data) vertices[key] = accessor.getCount() > count ? { ...data, array: cut(data.array, data.size) } : data;
    }

    const geometry: Geometry = { mode, vertices, indices: readIndices(primitive.getIndices(), count) };
    // Drawing needs this measure anyway, and it shows up any bad position.
    checkFinite([extentOf(geometry).radius], 'a vertex position');
    if (targetCount) {
      const targets = primitive.listTargets();
      geometry.targets = Array.from({ length: targetCount }, (_, index) => {
        const [position, normal, tangent] = ['POSITION', 'NORMAL', 'TANGENT'].map((name) => {
          const accessor = attribute(targets[index], name);
          return accessor && cut(offsets(accessor), 3);
        });
        return { position, normal, tangent };
      });
    }
    return geometry;
  };
}
