import type { GLTF } from '@gltf-transform/core';
import type { Bytes } from '../download.ts';
import type { Source } from '../source.ts';
import { at, extension, type Json } from './container.ts';

export interface Span {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
}

export interface MeshoptView extends Span {
  count: number;
  byteStride: number;
  mode: string;
  filter?: string;
}

export const meshoptOf = (view: GLTF.IBufferView) =>
  extension<MeshoptView>(view, 'EXT_meshopt_compression') ?? extension<MeshoptView>(view, 'KHR_meshopt_compression');

/** The bytes of each buffer view. A buffer that no view needs, such as meshopt's fallback, is not fetched. */
export function loadViews(json: Json, binaryChunk: Bytes | undefined, source: Source): Promise<Bytes>[] {
  const loadBuffer = async (index: number) => {
    const { uri } = at(json.buffers, index, 'buffer');
    if (!uri && binaryChunk) return binaryChunk;
    if (!uri) throw new Error(`buffer ${index} is missing: it has no URI and the file has no binary chunk`);
    return source
      .load(uri, (bytes) => {
        const { byteLength } = json.buffers![index];
        // Exporters disagree on whether the last padding counts.
        if (bytes.length + 3 < byteLength)
          throw new Error(`it is cut off after ${bytes.length} of ${byteLength} bytes`);
        return bytes;
      })
      .catch((error: Error) => {
        throw new Error(`buffer ${index} is missing. ${error.message}`);
      });
  };

  const buffers: Promise<Bytes>[] = [];
  const loadSpan = async ({ buffer, byteOffset = 0, byteLength }: Span, index: number) => {
    const bytes = await (buffers[buffer] ??= loadBuffer(buffer));
    const span = bytes.subarray(byteOffset, byteOffset + byteLength);
    if (byteOffset < 0 || span.length !== byteLength) {
      throw new Error(`buffer view ${index} is out of range: buffer ${buffer} is cut off or too short`);
    }
    return span;
  };

  return (json.bufferViews ?? []).map(async (view, index) => {
    const packed = meshoptOf(view);
    if (!packed) return loadSpan(view, index);
    const [stored, { decodeMeshopt }] = await Promise.all([loadSpan(packed, index), import('../decoders/meshopt.ts')]);
    return decodeMeshopt(stored, packed, source.signal);
  });
}
