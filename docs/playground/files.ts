import { fileName } from '../../src/loaders/dropped.ts';

// The reader's own files. They stay in the browser: the markup has their names, and the preview their blob: URLs.

export type Dropped = [path: string, file: File][];

const MAX_FILES = 5000;
/** The likeliest to be the one that was meant comes first. */
const MODEL_TYPES = ['glb', 'gltf', 'obj', 'stl'];

const modelRank = (path: string) => MODEL_TYPES.indexOf(path.split('.').at(-1)!.toLowerCase());
const isWanted = (path: string) => !/(^|\/)(\.|__MACOSX)/.test(path);

/** A file's name as a relative URL, with only what would change its meaning escaped. */
export const urlOf = (path: string): string => fileName(path).replace(/[%#?:\\]/g, encodeURIComponent);

function checkCount(count: number): void {
  if (count > MAX_FILES) throw new Error(`That is more than ${MAX_FILES} files. Choose the model's own folder.`);
}

async function readEntry(entry: FileSystemEntry, found: Dropped): Promise<void> {
  if (!isWanted(entry.name)) return;
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return checkCount(found.push([entry.fullPath.slice(1), file]));
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const readSome = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  for (let some; (some = await readSome()).length;) for (const child of some) await readEntry(child, found);
}

export const readChosen = (files: Iterable<File>): Dropped =>
  [...files].map((file): Dropped[0] => [file.webkitRelativePath || file.name, file]).filter(([path]) => isWanted(path));

/** It must be called during the event, after which the browser empties `transfer`. */
export async function readDrop(transfer: DataTransfer): Promise<Dropped> {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter((entry) => !!entry);
  if (!entries.some((entry) => entry.isDirectory)) return readChosen(transfer.files);
  const found: Dropped = [];
  for (const entry of entries) await readEntry(entry, found);
  return found;
}

export const modelsIn = (paths: string[]): string[] =>
  paths
    .filter((path) => modelRank(path) >= 0)
    .sort((a, b) => modelRank(a) - modelRank(b) || a.split('/').length - b.split('/').length);

export class OwnFiles {
  /** blob: URLs by path. */
  private readonly blobs = new Map<string, string>();

  get paths(): string[] {
    return [...this.blobs.keys()];
  }

  /** Pictures join the model that is there. A new model replaces it, so that it never borrows the old one's. */
  add(dropped: Dropped): void {
    checkCount(dropped.length);
    if (modelsIn(dropped.map(([path]) => path)).length && modelsIn(this.paths).length) this.clear();
    for (const [path, file] of dropped) this.blobs.set(path, URL.createObjectURL(file));
  }

  clear(): void {
    for (const url of this.blobs.values()) URL.revokeObjectURL(url);
    this.blobs.clear();
  }

  /** The path of the file that an attribute names. */
  find(value: string): string | undefined {
    const wanted = value.trim().replace(/^\.\//, '');
    return [...modelsIn(this.paths), ...this.paths].find((path) =>
      [path, fileName(path), urlOf(path)].includes(wanted),
    );
  }

  /** A URL for it in the form that the loader takes; see src/loaders/dropped.ts. */
  resolve(value: string): string | undefined {
    const name = this.find(value);
    if (!name) return undefined;
    const files = modelRank(name) < 0 ? '{}' : JSON.stringify(Object.fromEntries(this.blobs));
    return `${this.blobs.get(name)}#${new URLSearchParams({ name, files })}`;
  }
}
