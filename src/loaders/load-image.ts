import type { StoredImage } from '../model/model.ts';
import { type Bytes, loadFile } from './download.ts';
import { scriptFailed } from './errors.ts';
import type { LoadOptions } from './source.ts';

const decoder = () => import('./decode-image.ts').catch(scriptFailed);

export function loadImage(url: string, signal: AbortSignal, options: LoadOptions<StoredImage> = {}) {
  // The decoder downloads beside the image. If that fails, the import below says so.
  decoder().catch(() => {});
  const read = async (bytes: Bytes) => (await decoder()).readImage(bytes, url, signal, options.credentials);
  return loadFile(url, signal, read, options);
}
