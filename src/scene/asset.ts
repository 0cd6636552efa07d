import { loadModel } from '../loaders/load-model.ts';
import { loadPicture } from '../loaders/load-picture.ts';
import type { Model } from '../model/model.ts';

type Loader<T> = (url: string, signal: AbortSignal, onProgress: (loaded: number, total: number) => void) => Promise<T>;

interface Download<T extends object> {
  waiting: Set<Asset<T>>;
  controller: AbortController;
}

/** Files of one kind by URL: one download however many ask, and one copy for as long as anything holds it. */
export class Library<T extends object> {
  private readonly load: Loader<T>;
  private readonly downloads = new Map<string, Download<T>>();
  private readonly finished = new Map<string, WeakRef<T>>();

  constructor(load: Loader<T>) {
    this.load = load;
  }

  request(asset: Asset<T>): void {
    const value = this.finished.get(asset.url)?.deref();
    // It still arrives later, so that events come in the same order either way.
    const load = value ? () => Promise.resolve(value) : this.load;
    (this.downloads.get(asset.url) ?? this.start(asset.url, load)).waiting.add(asset);
  }

  withdraw(asset: Asset<T>): void {
    const download = this.downloads.get(asset.url);
    if (!download?.waiting.delete(asset) || download.waiting.size) return;
    this.downloads.delete(asset.url);
    download.controller.abort();
  }

  private start(url: string, load: Loader<T>): Download<T> {
    const download = { waiting: new Set<Asset<T>>(), controller: new AbortController() };
    this.downloads.set(url, download);
    const end = (value?: T, error?: string) => {
      if (download.controller.signal.aborted) return;
      this.downloads.delete(url);
      for (const [other, held] of this.finished) if (!held.deref()) this.finished.delete(other);
      if (value) this.finished.set(url, new WeakRef(value));
      for (const asset of download.waiting) asset.end(value, error);
    };
    load(url, download.controller.signal, (loaded, total) => {
      for (const asset of download.waiting) asset.progress(loaded, total);
    }).then(end, (error: Error) => end(undefined, error.message));
    return download;
  }
}

export const models = new Library<Model>(loadModel);
export const pictures = new Library<ImageBitmap>(loadPicture);

/** One element's use of one file. */
export class Asset<T extends object = object> {
  readonly url: string;
  state: 'idle' | 'loading' | 'done' = 'idle';
  value?: T;
  error?: string;
  loaded = 0;
  /** 0 while unknown. */
  total = 0;
  private readonly library: Library<T>;
  private readonly onChange: (asset: Asset<T>) => void;

  constructor(library: Library<T>, url: string, onChange: (asset: Asset<T>) => void) {
    this.library = library;
    this.url = url;
    this.onChange = onChange;
  }

  start(): void {
    if (this.state !== 'idle') return;
    this.state = 'loading';
    this.library.request(this);
  }

  /** It can be started again. */
  cancel(): void {
    if (this.state !== 'loading') return;
    this.state = 'idle';
    this.library.withdraw(this);
  }

  progress(loaded: number, total: number): void {
    this.loaded = loaded;
    this.total = total;
    this.onChange(this);
  }

  end(value?: T, error?: string): void {
    if (this.state !== 'loading') return;
    this.state = 'done';
    this.value = value;
    this.error = error;
    this.onChange(this);
  }
}
