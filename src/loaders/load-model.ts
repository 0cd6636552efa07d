import { plainPlaceholder } from '../model/built-in.ts';
import type { Model } from '../model/model.ts';
import { addressesOf } from './addresses.ts';
import { Arrivals } from './arrivals.ts';
import { type Bytes, loadFile, type Meter } from './download.ts';
import { Sketcher } from './sketcher.ts';
import type { LoadOptions, ModelReader, Source } from './source.ts';

type Format = 'gltf' | 'stl' | 'obj';

const readers: Record<Format, () => Promise<ModelReader>> = {
  gltf: async () => (await import('./gltf/read-gltf.ts')).readGltf,
  stl: async () => (await import('./obj-and-stl.ts')).readStl,
  obj: async () => (await import('./obj-and-stl.ts')).readObj,
};

const GLB_START = 'glTF\x02';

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

export function loadModel(url: string, signal: AbortSignal, options: LoadOptions<Model> = {}): Promise<Model> {
  const { credentials, enableExtension, onProgress, onPlaceholder } = options;
  const guess = (/^(?!data:).*\.(stl|obj)($|[?#&])/i.exec(url)?.[1].toLowerCase() ?? 'gltf') as Format;
  // The likely reader downloads beside the model. If that fails, the import below says so.
  readers[guess]().catch(() => {});
  // A glTF file soon tells its materials, and a program compiled on a wrong guess would hold up the right one.
  if (guess !== 'gltf') onPlaceholder?.(plainPlaceholder());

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
  signal.addEventListener('abort', stop, others);
  const arrivals = new Arrivals();

  const read = async (format: Format, bytes: Bytes, base: string) => {
    const reader = await readers[format]();
    signal.throwIfAborted();
    const sketcher = new Sketcher(options, others.signal);
    const load: Source['load'] = async (uri, use) => {
      const attempt = async (address: string) => {
        const content = await sketcher.track((onStall) =>
          loadFile(address, others.signal, use, { credentials, meter, onStall }),
        );
        if (!/^data:/i.test(uri)) files.set(uri, address);
        return content;
      };
      const [first, second] = await addressesOf(uri, base);
      return attempt(first).catch((error) =>
        second ? attempt(second).catch(() => Promise.reject(error)) : Promise.reject(error),
      );
    };
    const files = new Map<string, string>();
    const lineage = {};
    try {
      const model = await reader(bytes, {
        signal: others.signal,
        enableExtension,
        pixels: 0,
        arrived: (length) => sketcher.track((onStall) => arrivals.upTo(length, onStall)),
        load,
        foretell: (model) => others.signal.aborted || onPlaceholder?.(Object.assign(model, { lineage })),
        sketch: (model) => sketcher.offer(Object.assign(model, { lineage })),
      });
      return Object.assign(model, { files, lineage });
    } finally {
      stop();
    }
  };

  let reading: Promise<Model> | undefined;
  let refusal: Error | undefined;
  const onData = (bytes: Bytes, base: string) => {
    // There is no use in the rest of a file that its reader has refused.
    if (refusal?.name === 'Error') throw refusal;
    arrivals.update(bytes);
    if (reading || String.fromCharCode(...bytes.subarray(0, 5)) !== GLB_START) return;
    reading = read('gltf', bytes, base);
    reading.catch((error: Error) => (refusal = error));
  };
  const readWhole = (bytes: Bytes, base: string) => {
    arrivals.update(bytes, true);
    return reading ?? read(recognise(bytes) ?? guess, bytes, base);
  };
  return loadFile(url, signal, readWhole, {
    credentials,
    meter,
    onData,
    onStall: (file) => arrivals.stall(file),
  }).finally(stop);
}
