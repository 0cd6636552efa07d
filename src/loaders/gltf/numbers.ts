import { type Accessor, MathUtils } from '@gltf-transform/core';

export function checkFinite<T extends ArrayLike<number>>(values: T, what: string): T {
  for (let i = 0; i < values.length; i++) {
    if (!Number.isFinite(values[i])) throw new Error(`${what} is not a finite number`);
  }
  return values;
}

/** An accessor's values as finite floats, however they are stored. */
export function readFloats(accessor: Accessor, what: string): Float32Array {
  const array = accessor.getArray()!;
  if (array instanceof Float32Array) return checkFinite(array, what);
  const floats = new Float32Array(array);
  if (!accessor.getNormalized()) return floats;
  const type = accessor.getComponentType();
  return floats.map((value) => MathUtils.decodeNormalizedInt(value, type));
}

/** Remembers what `make` gave for each key, so that what a file shares stays shared. */
export function once<K, V>(make: (key: K) => V): (key: K) => V {
  const made = new Map<K, V>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key)!;
  };
}
