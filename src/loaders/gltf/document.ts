import { Accessor, ComponentTypeToTypedArray, type GLTF, PlatformIO, type Root } from '@gltf-transform/core';
import { checkAccessors } from './check.ts';
import type { Asset } from './container.ts';
import { once } from './numbers.ts';

/** Every byte is already here, so nothing is left to resolve or fetch. */
class MemoryIO extends PlatformIO {
  declare protected readURI: never;
  declare protected resolve: never;
  declare protected dirname: never;
}

/**
 * A short cut for aligned data: a window on the file or, if interleaved, a tight copy. The library would copy every
 * accessor, interleaved ones byte by byte, which doubles the time and memory that a large model takes.
 */
function readInPlace({ json, views }: Asset, accessor: GLTF.IAccessor) {
  const { bufferView, byteOffset = 0, count } = accessor;
  if (bufferView === undefined || accessor.sparse || !count) return undefined;
  const Type = ComponentTypeToTypedArray[accessor.componentType];
  const size = Accessor.getElementSize(accessor.type);
  const start = views[bufferView].byteOffset + byteOffset;
  const stride = (json.bufferViews![bufferView].byteStride ?? 0) / Type.BYTES_PER_ELEMENT || size;
  if (start % Type.BYTES_PER_ELEMENT || stride % 1) return undefined;
  const stored = new Type(views[bufferView].buffer, start, (count - 1) * stride + size);
  if (stride === size) return stored;
  const packed = new Type(count * size);
  for (let from = 0, to = 0; to < packed.length; from += stride) {
    for (let i = 0; i < size; i++) packed[to++] = stored[from + i];
  }
  return packed;
}

/** Reads geometry, nodes, skins and animation. Materials are read beside it, while the buffers still download. */
export async function readDocument(asset: Asset): Promise<Root> {
  const { json, views } = asset;
  // Old exporters write a stride of 0 for "tightly packed".
  for (const view of json.bufferViews ?? []) view.byteStride ||= undefined;
  checkAccessors(asset);
  const arrays = (json.accessors ?? []).map((accessor) => readInPlace(asset, accessor));

  // Decoders have replaced some views, so buffers are listed again from where the bytes now lie.
  const resources: Record<string, Uint8Array<ArrayBuffer>> = {};
  const buffers: GLTF.IBuffer[] = [];
  const bufferOf = once((bytes: ArrayBuffer) => {
    resources[buffers.length] = new Uint8Array(bytes);
    return buffers.push({ uri: `${buffers.length}`, byteLength: bytes.byteLength }) - 1;
  });
  const plain: GLTF.IGLTF = {
    asset: { version: '2.0' },
    scene: json.scene,
    scenes: json.scenes,
    nodes: json.nodes,
    skins: json.skins,
    animations: json.animations,
    meshes: json.meshes?.map((mesh) => ({
      ...mesh,
      primitives: mesh.primitives?.map((each) => ({ ...each, material: undefined })),
    })),
    accessors: json.accessors?.map((each, index) =>
      arrays[index] ? { ...each, bufferView: undefined, count: 0 } : each,
    ),
    bufferViews: views.map(({ buffer, byteOffset, byteLength }, index) => {
      return { buffer: bufferOf(buffer), byteOffset, byteLength, byteStride: json.bufferViews![index].byteStride };
    }),
    buffers,
  };
  const root = (await new MemoryIO().readJSON({ json: plain, resources })).getRoot();
  root.listAccessors().forEach((accessor, index) => arrays[index] && accessor.setArray(arrays[index]));
  return root;
}
