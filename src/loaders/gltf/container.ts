import type { Bytes } from '../download.ts';
import { LoadError } from '../errors.ts';

/** Gives the bytes that have come, once there are `length` of them or no more will come. */
export type Arrival = (length: number) => Promise<Bytes>;

/** A glTF or GLB file, which may still be on its way. */
export interface Container {
  jsonLength: number;
  json(): Promise<Bytes>;
  /** The binary chunk of a GLB file, as far as `end` at least. */
  binary(end: number): Promise<Bytes | undefined>;
  /** Fails if the file turns out to be cut off. */
  finish(): Promise<unknown>;
}

const GLB_MAGIC = 0x46546c67;
const BIN_CHUNK = 0x004e4942;
export const OLD_VERSION = 'it is glTF 1.0; export or convert it to glTF 2.0';

const wordAt = (bytes: Bytes, offset: number): number =>
  new DataView(bytes.buffer, bytes.byteOffset).getUint32(offset, true);

export async function openContainer(arrived: Arrival): Promise<Container> {
  const need = async (length: number) => {
    const bytes = await arrived(length);
    if (length > bytes.length) throw new LoadError(`the file is cut off after ${bytes.length} of ${length} bytes`);
    return bytes;
  };

  const start = await arrived(4);
  if (start.length < 4 || wordAt(start, 0) !== GLB_MAGIC) {
    const text = await arrived(Infinity);
    return { jsonLength: text.length, json: async () => text, binary: async () => undefined, finish: async () => {} };
  }
  const header = await need(20);
  const [version, total, jsonLength] = [4, 8, 12].map((offset) => wordAt(header, offset));
  if (version === 1) throw new LoadError(OLD_VERSION, 'unsupported');
  const binaryStart = 20 + jsonLength + 8;
  return {
    jsonLength,
    json: async () => (await need(20 + jsonLength)).subarray(20, 20 + jsonLength),
    async binary(end) {
      const bytes = await arrived(binaryStart);
      if (bytes.length < binaryStart || wordAt(bytes, binaryStart - 4) !== BIN_CHUNK) return undefined;
      const length = wordAt(bytes, binaryStart - 8);
      return (await need(binaryStart + Math.min(end, length))).subarray(binaryStart, binaryStart + length);
    },
    async finish() {
      // Exporters miscount the whole, and disagree on the last padding. The last chunk's own length tells more.
      const bytes = await arrived(total);
      const end = bytes.length < binaryStart ? total : binaryStart + wordAt(bytes, binaryStart - 8);
      if (bytes.length + 3 < end) await need(total);
    },
  };
}
