import { plainPlaceholder } from '../model/built-in.ts';
import { layOut } from '../model/file-layout.ts';
import type { Model } from '../model/model.ts';
import { layoutCache } from '../model/part.ts';
import { addressesOf } from './addresses.ts';
import type { PartialDownload } from './partial-download.ts';
import { type Bytes, loadFile, type Meter } from './download.ts';
import { droppedName } from './dropped.ts';
import { Pacer } from './pacer.ts';
import { PartialModels } from './partial-models.ts';
import { findByName } from './readable-formats.ts';
import { readerFor, READERS } from './readers.ts';
import type { LoadOptions, Source } from './source.ts';

/** What `loadModel` hands over about the download. */
export interface ModelDownload extends LoadOptions<Model> {
  url: string;
  /** Ends the downloads of the files that it refers to. */
  signal: AbortSignal;
  meter: Meter;
  body: PartialDownload;
}

/** Fetches the reader that a model's name suggests, and offers a placeholder with a likely material. */
export function preloadReader(url: string, signal: AbortSignal, onPlaceholder?: (placeholder: Model) => void) {
  const reader = READERS[findByName(droppedName(url) ?? url)?.name ?? 'glTF'];
  // A glTF file soon tells its materials, and a program compiled on a wrong guess would hold up the right one.
  if (reader && reader !== READERS.glTF && !signal.aborted) onPlaceholder?.(plainPlaceholder());
  return reader?.();
}

/** Gives a file to its format's reader, and fetches the files that the reader asks for. */
export async function readModel(bytes: Bytes, base: string, download: ModelDownload): Promise<Model> {
  const { url, signal, meter, body, credentials, enableExtension, onPlaceholder } = download;
  const reader = await readerFor(bytes, droppedName(url) ?? url);
  signal.throwIfAborted();
  const partials = new PartialModels(download, signal);
  const files = new Map<string, string>();
  const load: Source['load'] = async (uri, use) => {
    const attempt = async (address: string) => {
      const content = await partials.track((onStall) =>
        loadFile(address, signal, use, { credentials, meter, onStall }),
      );
      if (!/^data:/i.test(uri)) files.set(uri, address);
      return content;
    };
    const [first, ...others] = addressesOf(uri, base);
    // The first failure is the one to report.
    return others.reduce(
      (loading, address) => loading.catch((error) => attempt(address).catch(() => Promise.reject(error))),
      attempt(first),
    );
  };
  const loadId = {};
  const model = await reader(bytes, {
    signal,
    enableExtension,
    pixels: 0,
    arrived: (length) => partials.track((onStall) => body.upTo(length, onStall)),
    load,
    offerPlaceholder: (model) => signal.aborted || onPlaceholder?.(Object.assign(model, { loadId })),
    offerPartial: (model) => partials.offer(Object.assign(model, { loadId })),
  });
  if (!layoutCache.has(model)) await new Pacer(signal).run(layOut(model));
  return Object.assign(model, { files, loadId });
}
