import type { Model } from '../model/model.ts';
import { addressesOf } from './addresses.ts';
import type { Arrivals } from './arrivals.ts';
import { type Bytes, loadFile, type Meter } from './download.ts';
import { type Format, GLB_START, readers } from './readers.ts';
import { Sketcher } from './sketcher.ts';
import type { LoadOptions, Source } from './source.ts';

/** A model's download, as its reading goes on with it. */
export interface ModelDownload extends LoadOptions<Model> {
  /** Its format by its name. Its content has the last word. */
  guess: Format;
  /** Ends the downloads of the files that it refers to. */
  signal: AbortSignal;
  meter: Meter;
  arrivals: Arrivals;
}

function recognise(bytes: Bytes): Format | undefined {
  const head = new TextDecoder().decode(bytes.subarray(0, 4096));
  if (head.startsWith(GLB_START)) return 'gltf';
  // Binary STL has no signature, only a triangle count that agrees with its length.
  const isBinaryStl = bytes.length > 84 && new DataView(bytes.buffer).getUint32(80, true) * 50 + 84 === bytes.length;
  if (isBinaryStl || /^\s*(solid|facet)/i.test(head)) return 'stl';
  if (/^(glTF|\s*\{)/.test(head)) return 'gltf';
  // If it has been padded or cut off, there is still a text header and a count of less than 2²⁴.
  if (bytes[83] === 0 && /^[ -~\p{Cc}]{80}/u.test(head) && bytes[80] + bytes[81]) return 'stl';
  return /^\s*(#|([vog]|mtllib)\s)/m.test(head) && !head.includes('\0') ? 'obj' : undefined;
}

/** Gives a file to its format's reader, and fetches the files that the reader asks for. */
export async function readModel(bytes: Bytes, base: string, download: ModelDownload): Promise<Model> {
  const { guess, signal, meter, arrivals, credentials, enableExtension, onPlaceholder } = download;
  const reader = await readers[recognise(bytes) ?? guess]();
  signal.throwIfAborted();
  const sketcher = new Sketcher(download, signal);
  const files = new Map<string, string>();
  const load: Source['load'] = async (uri, use) => {
    const attempt = async (address: string) => {
      const content = await sketcher.track((onStall) =>
        loadFile(address, signal, use, { credentials, meter, onStall }),
      );
      if (!/^data:/i.test(uri)) files.set(uri, address);
      return content;
    };
    const [first, ...others] = await addressesOf(uri, base);
    // The first failure is the one to report.
    return others.reduce(
      (loading, address) => loading.catch((error) => attempt(address).catch(() => Promise.reject(error))),
      attempt(first),
    );
  };
  const lineage = {};
  const model = await reader(bytes, {
    signal,
    enableExtension,
    pixels: 0,
    arrived: (length) => sketcher.track((onStall) => arrivals.upTo(length, onStall)),
    load,
    foretell: (model) => signal.aborted || onPlaceholder?.(Object.assign(model, { lineage })),
    sketch: (model) => sketcher.offer(Object.assign(model, { lineage })),
  });
  return Object.assign(model, { files, lineage });
}
