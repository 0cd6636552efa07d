import { unitOf } from '../../model/extent.ts';
import type { NumberArray, VertexData } from '../../model/model.ts';
import { memoize } from '../../util/cached.ts';
import type { Bytes } from '../download.ts';
import { LoadError } from '../errors.ts';
import { at, isCount } from './flaws.ts';
import type { AccessorJson, Json } from './json.ts';

type Values = NumberArray | Uint32Array;

interface ValuesType {
  new (length: number): Values;
  new (buffer: ArrayBuffer, offset: number, length: number): Values;
  BYTES_PER_ELEMENT: number;
}

/** Tightly packed values. */
export interface Accessor {
  array: Values;
  size: number;
  normalized: boolean;
}

/** By component type, from 5120. */
const TYPES = [Int8Array, Uint8Array, Int16Array, Uint16Array, undefined, Uint32Array, Float32Array] as (
  ValuesType | undefined
)[];
const SIZES = new Map<unknown, number>(Object.entries({ SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 }));

const typeOf = ({ componentType }: AccessorJson) => TYPES[componentType! - 5120];

/** NaN for an accessor of no valid type. */
export const elementBytes = (accessor: AccessorJson): number =>
  SIZES.get(accessor.type)! * (typeOf(accessor)?.BYTES_PER_ELEMENT ?? NaN);

export const countOf = ({ array, size }: Accessor): number => array.length / size;

/** A window on `bytes` where the values lie side by side and aligned, and otherwise a copy. */
export function readValues(accessor: AccessorJson, bytes: Bytes, offset: number, count: number, stride = 0): Accessor {
  const Type = typeOf(accessor)!;
  const size = SIZES.get(accessor.type)!;
  const width = Type.BYTES_PER_ELEMENT;
  const start = bytes.byteOffset + offset;
  let array: Values;
  if (start % width || stride % width) {
    array = new Type(count * size);
    pack(bytes.subarray(offset), new Uint8Array(array.buffer), size * width, stride || size * width);
  } else if (stride > size * width && count) {
    array = new Type(count * size);
    pack(new Type(bytes.buffer, start, ((count - 1) * stride) / width + size), array, size, stride / width);
  } else {
    array = new Type(bytes.buffer, start, count * size);
  }
  return { array, size, normalized: !!accessor.normalized && width < 4 };
}

function pack(stored: Values, packed: Values, size: number, stride: number): void {
  for (let from = 0, to = 0; to < packed.length; from += stride) {
    for (let i = 0; i < size; i++) packed[to++] = stored[from + i];
  }
}

/** Gives a reader of accessors by index. `viewAt` gives the bytes of a buffer view. */
export function accessorReader(json: Json, viewAt: (index?: number) => Bytes): (index?: number) => Accessor {
  return memoize((index) => {
    const accessor = at(json.accessors, index, 'accessor');
    const read = (stored: AccessorJson): Accessor => {
      const { bufferView, byteOffset = 0, count } = stored;
      const size = elementBytes(stored);
      if (!isCount(count) || !size) throw new LoadError(`accessor ${index} has no valid count or type`);
      if (bufferView === undefined) return readValues(stored, new Uint8Array(count * size), 0, count);
      const bytes = viewAt(bufferView);
      // Old exporters write a stride of 0 for "tightly packed".
      const stride = json.bufferViews![bufferView].byteStride || size;
      const end = byteOffset + (count && (count - 1) * stride + size);
      if (!isCount(byteOffset) || !isCount(stride - size) || end > bytes.length) {
        throw new LoadError(`accessor ${index} is out of range of its buffer view`);
      }
      return readValues(stored, bytes, byteOffset, count, stride);
    };

    const base = read(accessor);
    const { count, indices, values } = accessor.sparse ?? {};
    if (!count) return base;
    if (count > accessor.count!) throw new LoadError(`accessor ${index} has more sparse values than places`);
    const places = read({ ...indices, count, type: 'SCALAR' }).array;
    const changes = read({ ...values, count, type: accessor.type, componentType: accessor.componentType }).array;
    const { size } = base;
    const array = base.array.slice();
    for (let i = 0; i < changes.length; i++) array[places[Math.floor(i / size)] * size + (i % size)] = changes[i];
    return { ...base, array };
  });
}

/** An accessor's values, however they are stored. */
export function floatsOf(accessor: Accessor | VertexData): Float32Array {
  const { array } = accessor;
  if (array instanceof Float32Array) return array;
  const floats = new Float32Array(array);
  if (!accessor.normalized) return floats;
  const unit = unitOf(accessor as VertexData);
  for (let i = 0; i < floats.length; i++) floats[i] = Math.max(floats[i] * unit, -1);
  return floats;
}
