import type { GLTF } from '@gltf-transform/core';
import wasmUrl from 'draco3dgltf/draco_decoder_gltf.wasm?url&no-inline';
import type { Bytes } from '../download.ts';
import { DRACO, elementBytes, listPrimitives } from '../gltf/check.ts';
import { type Asset, at, extension } from '../gltf/container.ts';
import { once } from '../gltf/numbers.ts';
import { checkLimit, MAX_DATA_BYTES } from '../limits.ts';
// oxlint-disable-next-line import/default -- Vite supplies it.
import workerUrl from './draco-worker.ts?worker&url';
import { createPool } from './pool.ts';

interface Compressed {
  bufferView: number;
  attributes: Record<string, number>;
}

const decode = createPool({ name: 'Draco', workerUrl, wasmUrl, importInPage: () => import('./draco-worker.ts') });

/** Rewrites the asset as if it had never been compressed. */
export async function unpackDraco({ json, views }: Asset, signal: AbortSignal): Promise<void> {
  let total = 0;
  /** The decoder's count is the true one: it may split or merge vertices. */
  const fill = (accessor: GLTF.IAccessor, bytes: Bytes) => {
    checkLimit((total += bytes.length), MAX_DATA_BYTES, 'bytes of geometry');
    views.push(bytes);
    accessor.bufferView = json.bufferViews!.push({ buffer: 0, byteLength: bytes.length }) - 1;
    accessor.byteOffset = 0;
    accessor.count = Math.floor(bytes.length / elementBytes(accessor));
  };

  // By description, since primitives that differ only in material share their data.
  const unpack = once(async (description: string) => {
    const [compressed, { attributes, indices }] = JSON.parse(description) as [Compressed, GLTF.IMeshPrimitive];
    const names = Object.keys(compressed.attributes).filter((name) => name in attributes);
    const accessors = names.map((name) => json.accessors![attributes[name]]);
    const wanted = names.map((name, i) => ({
      id: compressed.attributes[name],
      componentType: accessors[i].componentType,
    }));
    const [triangles, ...arrays] = await decode(at(views, compressed.bufferView, 'buffer view'), wanted, signal);
    accessors.forEach((accessor, i) => fill(accessor, arrays[i]));
    const index = indices ?? json.accessors!.length;
    fill((json.accessors![index] = { type: 'SCALAR', componentType: 5125, count: 0 }), triangles);
    return index;
  });

  await Promise.all(
    listPrimitives(json).map(async (primitive) => {
      const compressed = extension<Compressed>(primitive, DRACO);
      if (!compressed) return;
      const { attributes, indices } = primitive;
      primitive.indices = await unpack(JSON.stringify([compressed, { attributes, indices }]));
      primitive.mode = 4;
    }),
  );
}
