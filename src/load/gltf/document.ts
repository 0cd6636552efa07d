import { type GLTF, PlatformIO, type Root } from '@gltf-transform/core';
import { checkAccessors } from './check.ts';
import type { Asset } from './container.ts';

/** Every byte is already here, so nothing is left to resolve or fetch. */
class MemoryIO extends PlatformIO {
  declare protected readURI: never;
  declare protected resolve: never;
  declare protected dirname: never;
}

/** Reads geometry, nodes, skins and animation. Materials are read beside it, while the buffers still download. */
export async function readDocument(asset: Asset): Promise<Root> {
  const { json, views } = asset;
  // Old exporters write a stride of 0 for "tightly packed".
  for (const view of json.bufferViews ?? []) view.byteStride ||= undefined;
  checkAccessors(asset);
  const { scene, scenes, meshes, skins, accessors, animations } = json;
  const plain: GLTF.IGLTF = {
    asset: { version: '2.0' },
    scene,
    scenes,
    meshes,
    skins,
    accessors,
    animations,
    nodes: json.nodes,
    materials: json.materials?.map(() => ({})),
    // Each view becomes a buffer of its own, since decoders may have replaced its bytes.
    buffers: views.map(({ length }, index) => ({ uri: `${index}`, byteLength: length })),
    bufferViews: views.map(({ length }, index) => ({
      buffer: index,
      byteLength: length,
      byteStride: json.bufferViews![index].byteStride,
    })),
  };
  const document = await new MemoryIO().readJSON({ json: plain, resources: Object.fromEntries(views.entries()) });
  return document.getRoot();
}
