import { MeshoptDecoder } from 'meshoptimizer/decoder';
import type { MeshoptView } from '../gltf/json.ts';
import { serve } from './serve.ts';

// The package starts WebAssembly as it loads. If that is forbidden, the jobs report it.
MeshoptDecoder.ready.catch(() => {});

export const run = serve<MeshoptView>(async () => {
  await MeshoptDecoder.ready;
  return (bytes, { count = 0, byteStride = 0, mode = '', filter }) => {
    const decoded = new Uint8Array(count * byteStride);
    MeshoptDecoder.decodeGltfBuffer(decoded, count, byteStride, bytes, mode, filter);
    return [decoded];
  };
});
