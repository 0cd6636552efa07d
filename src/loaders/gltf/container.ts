import type { GLTF } from '@gltf-transform/core';
import type { Bytes } from '../download.ts';

export type Json = GLTF.IGLTF;

/** The file's JSON, with the bytes of each of its buffer views. */
export interface Asset {
  json: Json;
  views: Bytes[];
}

const GLB_MAGIC = 0x46546c67;
const BIN_CHUNK = 0x004e4942;
const OLD_VERSION = 'it is glTF 1.0; export or convert it to glTF 2.0';

function parseJson(bytes: Bytes): Json {
  const text = new TextDecoder().decode(bytes);
  if (!/^\s*\{/.test(text)) throw new Error('it is not a glTF, GLB, STL or OBJ file');
  let json: Json;
  try {
    // Some exporters pad the chunk with zeros.
    json = JSON.parse(text.includes('\0') ? text.slice(0, text.indexOf('\0')) : text) as Json;
  } catch (error) {
    throw new Error(`its JSON is cut off or damaged (${(error as Error).message})`, { cause: error });
  }
  const version = parseFloat(json.asset?.version);
  if (version < 2 || (json.meshes && !Array.isArray(json.meshes))) throw new Error(OLD_VERSION);
  if (!version) throw new Error('it is JSON, but not glTF: it has no asset.version');
  if (version >= 3) throw new Error(`it is glTF ${json.asset.version}; only glTF 2 is supported`);
  return json;
}

/** Gives the JSON and, of a GLB file, the binary chunk. */
export function openContainer(bytes: Bytes): [Json, Bytes?] {
  const data = new DataView(bytes.buffer, bytes.byteOffset);
  const need = (length: number) => {
    if (length > bytes.length) throw new Error(`the file is cut off after ${bytes.length} of ${length} bytes`);
  };
  const word = (offset: number) => (need(offset + 4), data.getUint32(offset, true));
  const chunk = (offset: number) => {
    const end = offset + 8 + word(offset);
    need(end);
    return bytes.subarray(offset + 8, end);
  };

  if (bytes.length < 4 || word(0) !== GLB_MAGIC) return [parseJson(bytes)];
  if (word(4) === 1) throw new Error(OLD_VERSION);
  need(word(8));
  const next = 20 + word(12);
  return [parseJson(chunk(12)), next + 8 <= bytes.length && word(next + 4) === BIN_CHUNK ? chunk(next) : undefined];
}

/** Follows one of the file's references. */
export function at<T>(list: T[] | undefined, index: number | undefined, kind: string): T {
  const item = Number.isInteger(index) && list?.[index!];
  if (!item) throw new Error(`it refers to ${kind} ${index}, which is out of range`);
  return item;
}

export const extension = <T>(owner: { extensions?: Record<string, unknown> } | undefined, name: string) =>
  owner?.extensions?.[name] as T | undefined;
