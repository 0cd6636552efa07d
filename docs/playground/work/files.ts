// The author's own files. They stay in the browser: the markup has their names, and the preview their blob: URLs.
import { fileName, isEnvironment, isModel, modelRank } from './file-kinds.ts';

export type Entry = [path: string, content: Blob];

/** Files that came together. */
export interface Drop {
  id: string;
  entries: Entry[];
}

/** New work can still name the files of so many earlier drops. */
const DROPS_KEPT = 8;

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
export const blobUrl = (blob: Blob): string => urls.get(blob) ?? urls.set(blob, URL.createObjectURL(blob)).get(blob)!;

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

  /** Without the oldest drops, unless one has a file at one of `urls`. */
  recent(urls: string[] = []): OwnFiles {
    if (this.drops.length <= DROPS_KEPT) return this;
    const needed = urls.map((url) => this.find(url)?.drop);
    return new OwnFiles(this.drops.filter((drop, at) => needed.includes(drop) || at >= this.drops.length - DROPS_KEPT));
  }

  /** Without the drops that have a file at any of these URLs. */
  without(urls: string[]): OwnFiles {
    return new OwnFiles(this.drops.filter((drop) => !urls.some((url) => new OwnFiles([drop]).find(url))));
  }

  /** Whether any has this file name, in whatever folder. */
  hasName(path: string): boolean {
    return this.drops.some(({ entries }) => entries.some(([other]) => fileName(other) === fileName(path)));
  }

  /** The newest file at each path, of those that have come since the last model, or `withIt` too. */
  sinceLastModel(withIt: boolean): Entry[] {
    const last = this.drops.findLastIndex(({ entries }) => modelsIn(entries).length);
    const start = withIt ? Math.max(last, 0) : last + 1;
    return [...new Map(this.drops.slice(start).flatMap(({ entries }) => entries))];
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
