import { plainPlaceholder } from '../model/built-in.ts';
import type { Model } from '../model/model.ts';
import { PartialDownload } from './partial-download.ts';
import { type Bytes, loadFile, type Meter } from './download.ts';
import { LoadError, scriptFailed } from './errors.ts';
import type { LoadOptions } from './source.ts';

/** Its magic number and version. No other format can be read before its end has come. */
const GLB_START = 'glTF\x02';
/** In milliseconds: a round trip in which a program can get a useful start on compiling. */
const SLOW_TRIP = 20;

/** Judged by how long the page itself took to come. */
function isLinkSlow(): boolean {
  const [page] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return page?.responseEnd - page?.requestStart > SLOW_TRIP;
}

const reading = () => import('./read-model.ts').catch(scriptFailed);

export function loadModel(url: string, signal: AbortSignal, options: LoadOptions<Model> = {}): Promise<Model> {
  const { credentials, onProgress, onPlaceholder } = options;
  // Most models need the program of a plain material. On a quick link, a wrong guess would hold up the right one.
  if (isLinkSlow()) onPlaceholder?.(plainPlaceholder());
  // The likely reader downloads beside the model. If that fails, the later import says so.
  const preloading = reading().then(({ preloadReader }) => preloadReader(url, signal, onPlaceholder));
  // The usual one does not even wait for the table of formats.
  Promise.all([preloading, /\.gl(b|tf)\b/i.test(url) && import('./gltf/read-gltf.ts')]).catch(() => {});

  let loaded = 0;
  let total = 0;
  const meter: Meter = (received, announced) => {
    loaded += received;
    total += announced;
    if (received) onProgress?.(loaded, loaded > total ? 0 : total);
  };

  // Once the model has failed, its other files are of no use.
  const others = new AbortController();
  const stop = () => others.abort();
  signal.addEventListener('abort', stop, { signal: others.signal });
  const body = new PartialDownload();

  const download = { ...options, url, signal: others.signal, meter, body };
  const read = (bytes: Bytes, base: string) =>
    reading()
      .then(({ readModel }) => readModel(bytes, base, download))
      .finally(stop);

  let early: Promise<Model> | undefined;
  let refusal: Error | undefined;
  const onData = (bytes: Bytes, base: string) => {
    // There is no use in the rest of a file that its reader has refused.
    if (refusal instanceof LoadError) throw refusal;
    body.update(bytes);
    if (early || String.fromCharCode(...bytes.subarray(0, 5)) !== GLB_START) return;
    early = read(bytes, base);
    early.catch((error: Error) => (refusal = error));
  };
  const readWhole = (bytes: Bytes, base: string) => {
    body.update(bytes, true);
    return early ?? read(bytes, base);
  };
  return loadFile(url, signal, readWhole, {
    credentials,
    meter,
    onData,
    onStall: (file) => body.stall(file),
  }).finally(stop);
}
