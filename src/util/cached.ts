interface Cache<K, V> {
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
}

/** The cache's value for `key`, made on first use. */
export function cached<K, V>(cache: Cache<K, V>, key: K, create: () => NoInfer<V>): V {
  let value = cache.get(key);
  if (value === undefined) cache.set(key, (value = create()));
  return value;
}

/** Remembers what `create` gave for each key. */
export function memoize<K, V>(create: (key: K) => V, cache: Cache<K, [V]> = new Map()): (key: K) => V {
  // Boxed, so that `undefined` is remembered too.
  return (key) => (cache.get(key) ?? cached(cache, key, (): [V] => [create(key)]))[0];
}

/** The same, for as long as the key lives. */
export const memoizeWeakly = <K extends object, V>(create: (key: K) => V) => memoize(create, new WeakMap());

/** `Map.groupBy`, which the oldest supported browsers lack. */
export function groupBy<T, K>(all: Iterable<T>, keyOf: (each: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const each of all) cached(groups, keyOf(each), () => []).push(each);
  return groups;
}

const ids = new WeakMap<object, number>();
let lastId = 0;
const nextId = () => ++lastId;

/** A number that stands for an object in a text key; 0 for nothing. */
export const idOf = (object: object | undefined): number => (object ? cached(ids, object, nextId) : 0);
