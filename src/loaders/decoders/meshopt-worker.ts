import { MeshoptDecoder } from 'meshoptimizer/decoder';
import type { MeshoptView } from '../gltf/buffers.ts';
import { type Decode, serve } from './serve.ts';

export const decode: Decode<MeshoptView> = async (bytes, { count, byteStride, mode, filter }) => {
  await MeshoptDecoder.ready;
  const decoded = new Uint8Array(count * byteStride);
  MeshoptDecoder.decodeGltfBuffer(decoded, count, byteStride, bytes, mode, filter);
  return [decoded];
};

// The package starts WebAssembly as it loads. If that is forbidden, `decode` reports it.
MeshoptDecoder.ready.catch(() => {});
serve(decode);
