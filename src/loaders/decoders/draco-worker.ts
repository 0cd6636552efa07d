import createDraco from 'virtual:draco';
import type { Bytes } from '../download.ts';
import type { DracoJob } from '../gltf/plan.ts';
import { checkLimit, MAX_DATA_BYTES, MAX_VERTICES } from '../limits.ts';
import { serve } from './serve.ts';

/** Draco's number for each of glTF's component types, and its size in bytes. */
const TYPES: Record<number, [number, number]> = {
  5120: [1, 1],
  5121: [2, 1],
  5122: [3, 2],
  5123: [4, 2],
  5125: [6, 4],
  5126: [9, 4],
};

/** Gives 32-bit indices, then each attribute. */
function decode(draco: Awaited<ReturnType<typeof createDraco>>, bytes: Bytes, { attributes }: DracoJob): Bytes[] {
  const decoder = new draco.Decoder();
  const mesh = new draco.Mesh();
  const copyOut = (length: number, write: (length: number, address: number) => boolean) => {
    checkLimit(length, MAX_DATA_BYTES, 'bytes of geometry');
    const address = draco._malloc(length);
    if (!address || !write(length, address)) throw new Error('it does not match its accessor');
    const copy = draco.HEAPU8.slice(address, address + length);
    draco._free(address);
    return copy;
  };
  try {
    const status = decoder.DecodeArrayToMesh(bytes, bytes.length, mesh);
    if (!status.ok()) throw new Error(status.error_msg());
    checkLimit(mesh.num_points(), MAX_VERTICES, 'vertices');
    return [
      copyOut(mesh.num_faces() * 12, (...to) => decoder.GetTrianglesUInt32Array(mesh, ...to)),
      ...attributes.map(({ id, componentType }) => {
        const [type, size] = TYPES[componentType];
        const attribute = decoder.GetAttributeByUniqueId(mesh, id);
        if (!attribute.ptr) throw new Error(`attribute ${id} is missing`);
        return copyOut(mesh.num_points() * attribute.num_components() * size, (...to) =>
          decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, type, ...to),
        );
      }),
    ];
  } finally {
    draco.destroy(mesh);
    draco.destroy(decoder);
  }
}

export const run = serve<DracoJob>(async (wasmBinary) =>
  decode.bind(null, await createDraco({ wasmBinary, printErr() {} })),
);
