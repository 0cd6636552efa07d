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

const ids = new WeakMap<object, number>();
let lastId = 0;
const nextId = () => ++lastId;

/** A number that stands for an object in a text key; 0 for nothing. */
export const idOf = (object: object | undefined): number => (object ? cached(ids, object, nextId) : 0);
