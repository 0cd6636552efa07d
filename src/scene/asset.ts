import { enableExtension } from '../gl/context.ts';
import type { ErrorKind, Failure } from '../loaders/errors.ts';
import { loadModel } from '../loaders/load-model.ts';
import { loadImage } from '../loaders/load-image.ts';
import type { LoadOptions } from '../loaders/source.ts';
import type { Model, StoredImage } from '../model/model.ts';

type Loader<T> = (url: string, signal: AbortSignal, options: LoadOptions<T>) => Promise<T>;

interface Download<T extends object> {
  waiting: Set<Asset<T>>;
  controller: AbortController;
  placeholder?: T;
  /** What can be shown so far. */
  partial?: T;
  /** The URL of a file that is no longer waited for. */
  stalled?: string;
}

/** A server may answer differently when it gets cookies. */
const keyOf = ({ credentials, url }: Pick<Asset, 'credentials' | 'url'>) => `${credentials} ${url}`;

/** Files of one kind by URL: one download however many ask, and one copy for as long as anything holds it. */
export class AssetCache<T extends object> {
  private readonly downloads = new Map<string, Download<T>>();
  private readonly finished = new Map<string, WeakRef<T>>();

  constructor(private readonly load: Loader<T>) {}

  request(asset: Asset<T>): void {
    const download = this.downloads.get(keyOf(asset)) ?? this.start(asset);
    download.waiting.add(asset);
    if (download.placeholder || download.partial || download.stalled)
      queueMicrotask(() => download.waiting.has(asset) && catchUp(asset, download));
  }

  /** Whether the asset was still waiting for anything. */
  withdraw(asset: Asset<T>): boolean {
    const download = this.downloads.get(keyOf(asset));
    if (!download?.waiting.delete(asset)) return false;
    if (!download.waiting.size) {
      this.downloads.delete(keyOf(asset));
      download.controller.abort();
    }
    return true;
  }

  private start(first: Asset<T>): Download<T> {
    const key = keyOf(first);
    const download: Download<T> = { waiting: new Set(), controller: new AbortController() };
    const { waiting, controller } = download;
    this.downloads.set(key, download);
    const end = (value?: T, error?: Failure) => {
      if (controller.signal.aborted) return;
      this.downloads.delete(key);
      for (const [other, held] of this.finished) if (!held.deref()) this.finished.delete(other);
      if (value) this.finished.set(key, new WeakRef(value));
      for (const asset of waiting) asset.end(value, error);
      waiting.clear();
    };
    const update = (news: Partial<Download<T>>) => {
      Object.assign(download, news);
      for (const asset of waiting) catchUp(asset, download);
    };
    const kept = this.finished.get(key)?.deref();
    // What is kept still arrives later, so that events come in the same order either way.
    const loading = kept
      ? Promise.resolve(kept)
      : this.load(first.url, controller.signal, {
          credentials: first.credentials,
          onProgress: (loaded, total) => waiting.forEach((asset) => asset.progress(loaded, total)),
          enableExtension,
          onPlaceholder: (placeholder) => download.partial || update({ placeholder }),
          onPartial: (partial) => update({ partial }),
          onStall: (stalled) => update({ stalled }),
        });
    loading.then(end, (error: Failure) => end(undefined, error));
    return download;
  }
}

function catchUp<T extends object>(asset: Asset<T>, { placeholder, partial, stalled }: Download<T>): void {
  if (stalled) asset.end(partial, undefined, `${stalled} has stalled. It is left out until it arrives.`);
  else asset.show(partial, placeholder);
}

export const models = new AssetCache<Model>(loadModel);
export const images = new AssetCache<StoredImage>(loadImage);

/** While it still loads, an asset may get its first placeholder, or else a fuller placeholder or value. */
export type Preview = 'first' | 'fuller';
type Listener<T extends object> = (asset: Asset<T>, preview?: Preview) => void;

/** One element's use of one file. */
export class Asset<T extends object = object> {
  /** One that is done without a stalled file ends again if that file arrives. */
  state: 'idle' | 'loading' | 'done' = 'idle';
  /** While it loads, this may be a part of it, such as a model without its images. */
  value?: T;
  /** What stands for it until there is a value. */
  placeholder?: T;
  error?: string;
  errorKind?: ErrorKind;
  warning?: string;
  loaded = 0;
  /** 0 while unknown. */
  total = 0;
  /** As they were when it was started. */
  credentials?: RequestCredentials;

  constructor(
    readonly cache: AssetCache<T>,
    readonly url: string,
    private readonly onChange: Listener<T>,
    private readonly wantedCredentials?: () => RequestCredentials,
  ) {}

  /** Does nothing if it has been started with the credentials that are wanted now. */
  start(): void {
    const credentials = this.wantedCredentials?.();
    if (this.state !== 'idle' && credentials === this.credentials) return;
    this.cancel();
    this.credentials = credentials;
    this.error = this.errorKind = undefined;
    this.state = 'loading';
    this.cache.request(this);
  }

  /** It can be started again. */
  cancel(): void {
    if (this.cache.withdraw(this) || this.state === 'loading') this.state = 'idle';
  }

  progress(loaded: number, total: number): void {
    this.loaded = loaded;
    this.total = total;
    if (this.state === 'loading') this.onChange(this);
  }

  show(partial?: T, placeholder?: T): void {
    const preview = placeholder === this.placeholder ? 'fuller' : 'first';
    this.value = partial;
    this.placeholder = placeholder;
    this.onChange(this, preview);
  }

  end(value?: T, failure?: Failure, warning?: string): void {
    if (this.state === 'idle') return;
    Object.assign(this, { state: 'done', value, warning, error: failure?.message, errorKind: failure?.kind });
    this.placeholder = undefined;
    this.onChange(this);
  }
}
