import { type Zippable, zipSync } from 'fflate';

/** Contents by path. The first is the root layer. */
export type Files = Record<string, Uint8Array>;

/** USDZ is read in place, so its files are stored uncompressed, each at a multiple of this many bytes. */
const ALIGNMENT = 64;
/** A zip's local header before its name, and the id and length of one extra field. */
const HEADER_BYTES = 30 + 4;
/** The extra field that OpenUSD itself pads with. */
const PADDING_FIELD = 0x1986;

/** Paths must be ASCII. */
export function pack(files: Files): Blob {
  const entries: Zippable = {};
  let offset = 0;
  for (const [path, bytes] of Object.entries(files)) {
    offset += HEADER_BYTES + path.length;
    const padding = (ALIGNMENT - (offset % ALIGNMENT)) % ALIGNMENT;
    entries[path] = [bytes, { extra: { [PADDING_FIELD]: new Uint8Array(padding) } }];
    offset += padding + bytes.length;
  }
  return new Blob([zipSync(entries, { level: 0 }) as Uint8Array<ArrayBuffer>], { type: 'model/vnd.usdz+zip' });
}
