import type { Model } from '../model/model.ts';
import { type Bytes, loadFile, type Meter } from './download.ts';
import type { ModelReader } from './source.ts';

type Format = 'gltf' | 'stl' | 'obj';

const readers: Record<Format, () => Promise<ModelReader>> = {
  gltf: async () => (await import('./gltf/read-gltf.ts')).readGltf,
  stl: async () => (await import('./obj-and-stl.ts')).readStl,
  obj: async () => (await import('./obj-and-stl.ts')).readObj,
};

function recognise(bytes: Bytes): Format | undefined {
  const head = new TextDecoder().decode(bytes.subarray(0, 4096));
  // Binary STL has no signature, only a triangle count that agrees with its length.
  const isBinaryStl = bytes.length > 84 && new DataView(bytes.buffer).getUint32(80, true) * 50 + 84 === bytes.length;
  if (isBinaryStl || /^\s*solid/i.test(head)) return 'stl';
  if (/^(glTF|\s*\{)/.test(head)) return 'gltf';
  // If it has been padded or cut off, there is still a text header and a count of less than 2²⁴.
  if (bytes[83] === 0 && /^[ -~\p{Cc}]{80}/u.test(head) && bytes[80] + bytes[81]) return 'stl';
  return /^\s*(#|(v|mtllib)\s)/m.test(head) && !head.includes('\0') ? 'obj' : undefined;
}

async function resolve(uri: string, base: string): Promise<string> {
  if (/^data:/i.test(uri)) return uri;
  if (base.startsWith('blob:') && !/^https?:/i.test(uri)) return (await import('./dropped.ts')).findDropped(uri, base);
  try {
    const { href } = new URL(uri, base);
    if (/^https?:/.test(href)) return href;
  } catch {
    // It is no URL at all, or the model is a data URL with nothing beside it.
  }
  throw new Error(`"${uri}" is not a relative, http(s) or data URI that can be followed`);
}

/** `total` is 0 while unknown, and grows as the model turns out to need further files. */
export function loadModel(
  url: string,
  signal: AbortSignal,
  onProgress: (loaded: number, total: number) => void,
): Promise<Model> {
  const guess = (/^(?!data:).*\.(stl|obj)($|[?#&])/i.exec(url)?.[1].toLowerCase() ?? 'gltf') as Format;
  // The likely reader downloads beside the model. If that fails, the import below says so.
  readers[guess]().catch(() => {});

  let loaded = 0;
  let total = 0;
  const meter: Meter = (received, announced) => {
    loaded += received;
    total += announced;
    if (received) onProgress(loaded, loaded > total ? 0 : total);
  };

  const read = async (bytes: Bytes, base: string) => {
    const reader = await readers[recognise(bytes) ?? guess]();
    signal.throwIfAborted();
    // Once the model has failed, its other files are of no use.
    const others = new AbortController();
    const stop = () => others.abort();
    signal.addEventListener('abort', stop, others);
    try {
      return await reader(bytes, {
        signal: others.signal,
        pixels: 0,
        load: async (uri, use) => loadFile(await resolve(uri, base), others.signal, use, meter),
      });
    } finally {
      stop();
    }
  };
  return loadFile(url, signal, read, meter);
}
