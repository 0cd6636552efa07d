import { type Bytes, loadFile } from './download.ts';
import { scriptFailed } from './errors.ts';
import type { LoadOptions } from './source.ts';

const decoder = () => import('./decode-picture.ts').catch(scriptFailed);

export function loadPicture(url: string, signal: AbortSignal, options: LoadOptions<ImageBitmap> = {}) {
  // The decoder downloads beside the picture. If that fails, the import below says so.
  decoder().catch(() => {});
  const read = async (bytes: Bytes) => (await decoder()).readPicture(bytes, url, signal, options.credentials);
  return loadFile(url, signal, read, options);
}
