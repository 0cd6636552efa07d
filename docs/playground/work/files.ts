// The author's own files. They stay in the browser: the markup has their names, and the preview their blob: URLs.

export type Entry = [path: string, content: Blob];

/** Files that came together. */
export interface Drop {
  id: string;
  entries: Entry[];
}

/** The likeliest to be the one that was meant comes first. */
const MODEL_TYPES = ['glb', 'gltf', 'obj', 'stl'];
/** New work can still name the files of so many earlier drops. */
const DROPS_KEPT = 8;

export const typeOf = (path: string): string => path.split('.').at(-1)!.toLowerCase();
const modelRank = (path: string) => MODEL_TYPES.indexOf(typeOf(path));
export const isModel = (path: string): boolean => modelRank(path) >= 0;
export const isEnvironment = (path: string): boolean => /\.hdr$/i.test(path);
export const fileName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-');

/** A path as a relative URL, with only what would change its meaning escaped. */
export const urlOf = (path: string): string => path.replace(/[%#?:\\]/g, encodeURIComponent);

/** Escapes as the characters that they stand for. A stray `%` stays. */
export const decoded = (url: string): string =>
  new URLSearchParams(`p=${url.replace(/[+&]/g, encodeURIComponent)}`).get('p')!;

export const isRelative = (url: string): boolean => !/^\s*([a-z][\w+.-]*:|\/\/)/i.test(url);

/** The path that a relative URL asks its server for. */
export const pathOf = (url: string): string => decoded(url.trim().replace(/^\.\/|[?#].*/g, ''));

export const modelsIn = (entries: Entry[]): string[] =>
  entries
    .map(([path]) => path)
    .filter(isModel)
    .sort((a, b) => modelRank(a) - modelRank(b) || a.split('/').length - b.split('/').length);

const urls = new Map<Blob, string>();
const blobUrl = (blob: Blob) => urls.get(blob) ?? urls.set(blob, URL.createObjectURL(blob)).get(blob)!;

export function releaseFiles(): void {
  for (const url of urls.values()) URL.revokeObjectURL(url);
  urls.clear();
}

/** It never changes, so that each step of the history keeps the files that it had. */
export class OwnFiles {
  /** Oldest first. */
  constructor(readonly drops: readonly Drop[] = []) {}

  with(entries: Entry[]): OwnFiles {
    return new OwnFiles([...this.drops, { id: newId(), entries }]);
  }

  recent(): OwnFiles {
    return this.drops.length > DROPS_KEPT ? new OwnFiles(this.drops.slice(-DROPS_KEPT)) : this;
  }

  /** The newest file that an attribute names, by its path or its bare name. */
  find(url: string): { entry: Entry; drop: Drop } | undefined {
    // Dropped paths are composed. A Mac's are not, and a host tells the two apart.
    const wanted = pathOf(url).normalize();
    for (const drop of this.drops.toReversed()) {
      const entry =
        drop.entries.find(([path]) => path === wanted) ?? drop.entries.find(([path]) => fileName(path) === wanted);
      if (entry) return { entry, drop };
    }
    return undefined;
  }

  /** The URL to preview it by, in the form that docs/models.md gives for files from a disk. */
  resolve(url: string): string | undefined {
    const found = this.find(url);
    if (!found) return undefined;
    const [name, content] = found.entry;
    const companions = isModel(name) ? this.companionsOf(found.drop) : [];
    const files = JSON.stringify(Object.fromEntries(companions.map(([path, blob]) => [path, blobUrl(blob)])));
    return `${blobUrl(content)}#${new URLSearchParams({ name, files })}`;
  }

  /** What came with a model, and what has come without one since. It never borrows another model's files. */
  private companionsOf(drop: Drop): Entry[] {
    const later = this.drops
      .slice(this.drops.indexOf(drop) + 1)
      .flatMap(({ entries }) => (modelsIn(entries).length ? [] : entries))
      .filter(([path]) => !isEnvironment(path));
    const newest = new Map(later.map(([path, content]) => [fileName(path), content]));
    return [...drop.entries, ...later].map(([path, content]) => [path, newest.get(fileName(path)) ?? content]);
  }
}
