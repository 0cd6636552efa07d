// The drafts' files, in IndexedDB: one record for each drop, by its id.
import type { Drop } from './files.ts';

const DATABASE = 'effect-scene-playground';
const VERSION = 1;
const STORE = 'drops';

/** Bytes rather than Blobs, which Safari refuses to store in a private window. */
type Stored = [path: string, bytes: ArrayBuffer][];

let database: Promise<IDBDatabase> | undefined;

const openDatabase = () =>
  new Promise<IDBDatabase>((resolve, reject) => {
    const request = indexedDB.open(DATABASE, VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function transact<T>(mode: IDBTransactionMode, ask: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  const transaction = (await (database ??= openDatabase())).transaction(STORE, mode);
  const request = ask(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

export async function storeDrop({ id, entries }: Drop): Promise<void> {
  const stored = await Promise.all(entries.map(async ([path, blob]) => [path, await blob.arrayBuffer()]));
  await transact('readwrite', (store) => store.put(stored, id));
}

/** A drop that is no longer there comes back empty, and the playground asks for its files. */
export async function fetchDrop(id: string): Promise<Drop> {
  const stored = await transact<Stored | undefined>('readonly', (store) => store.get(id)).catch(() => {});
  return { id, entries: stored?.map(([path, bytes]) => [path, new Blob([bytes])]) ?? [] };
}

/** `wanted` is asked last, since another tab may be adding a drop. */
export async function deleteOtherDrops(wanted: () => Set<string>): Promise<void> {
  const ids = (await transact('readonly', (store) => store.getAllKeys())) as string[];
  const kept = wanted();
  for (const id of ids) if (!kept.has(id)) await transact('readwrite', (store) => store.delete(id));
}
