// The drafts' files, in IndexedDB: one record for each drop, by its id.
import type { Drop } from './files.ts';

const DATABASE = 'effect-scene-playground';
const VERSION = 1;
const STORE = 'drops';

/** Bytes rather than Blobs, which Safari refuses to store in a private window. */
type Stored = [path: string, bytes: ArrayBuffer][];

const openDatabase = () =>
  new Promise<IDBDatabase>((resolve, reject) => {
    const request = indexedDB.open(DATABASE, VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Each transaction has a connection of its own, because iOS closes those of a tab in the background. */
async function transact<T>(mode: IDBTransactionMode, ask: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  const database = await openDatabase();
  try {
    const transaction = database.transaction(STORE, mode);
    const request = ask(transaction.objectStore(STORE));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  } finally {
    database.close();
  }
}

const storedIds = () => transact('readonly', (store) => store.getAllKeys()) as Promise<string[]>;

/** Writes under way, by the drop's id. */
const writing = new Map<string, Promise<void>>();

async function writeDrop({ id, entries }: Drop): Promise<void> {
  try {
    const stored = await Promise.all(entries.map(async ([path, blob]) => [path, await blob.arrayBuffer()]));
    await transact('readwrite', (store) => store.put(stored, id));
  } finally {
    writing.delete(id);
  }
}

/** Stores those that the database lacks. It is asked each time, since the browser or another tab may have cleared it. */
export async function storeDrops(drops: readonly Drop[]): Promise<void> {
  const wanted = drops.filter(({ entries }) => entries.length);
  if (!wanted.length) return;
  const stored = new Set(await storedIds());
  const write = (drop: Drop) => writing.get(drop.id) ?? writing.set(drop.id, writeDrop(drop)).get(drop.id)!;
  await Promise.all(wanted.filter(({ id }) => !stored.has(id)).map(write));
}

/** A drop that is no longer there comes back empty, and the playground asks for its files. */
export async function fetchDrop(id: string): Promise<Drop> {
  const stored = await transact<Stored | undefined>('readonly', (store) => store.get(id)).catch(() => {});
  return { id, entries: stored?.map(([path, bytes]) => [path, new Blob([bytes])]) ?? [] };
}

/** `wanted` is asked last, since another tab may be adding a drop. */
export async function deleteOtherDrops(wanted: () => Set<string>): Promise<void> {
  const ids = await storedIds();
  const kept = wanted();
  for (const id of ids) if (!kept.has(id)) await transact('readwrite', (store) => store.delete(id));
}
