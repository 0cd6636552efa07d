// The sample models, made as heavy as the files that shops and Sketchfab serve.
import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, KHRDracoMeshCompression, KHRTextureBasisu } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { map, SLOTS } from './maps.mjs';
import { town } from './town.mjs';

/**
 * `splits` is how often each triangle is cut into four. `sets` is how many materials have maps of their own.
 * One with `make` comes from no sample.
 */
export const KINDS = {
  product: { sample: 'headphones', splits: 1, slots: SLOTS, side: 2048 },
  draco: { sample: 'engine', splits: 2, slots: SLOTS.slice(0, 3), side: 1024, sets: 6, isDraco: true },
  ktx2: { sample: 'planet', splits: 1, slots: SLOTS, side: 2048, isDraco: true, mimeType: 'image/ktx2' },
  town: { make: town, isDraco: true },
};

function subdivide(primitive) {
  const accessors = primitive.listAttributes();
  const lists = accessors.map((accessor) => [...accessor.getArray()]);
  const middles = new Map();
  let count = accessors[0].getCount();
  const middle = (a, b) => {
    const edge = `${Math.min(a, b)} ${Math.max(a, b)}`;
    if (middles.has(edge)) return middles.get(edge);
    lists.forEach((list, at) => {
      const size = accessors[at].getElementSize();
      for (let axis = 0; axis < size; axis++) list.push((list[a * size + axis] + list[b * size + axis]) / 2);
    });
    middles.set(edge, count);
    return count++;
  };
  const corners = primitive.getIndices().getArray();
  const indices = [];
  for (let at = 0; at < corners.length; at += 3) {
    const [a, b, c] = corners.subarray(at, at + 3);
    const [ab, bc, ca] = [middle(a, b), middle(b, c), middle(c, a)];
    indices.push(a, ab, ca, b, bc, ab, c, ca, bc, ab, bc, ca);
  }
  accessors.forEach((accessor, at) => primitive.swap(accessor, accessor.clone().setArray(new Float32Array(lists[at]))));
  primitive.setIndices(primitive.getIndices().clone().setArray(new Uint32Array(indices)));
}

/** Projected at a slant, so that no face of a box is edge-on to the picture. */
function addCoordinates(file, primitive) {
  const position = primitive.getAttribute('POSITION');
  const [min, max] = [position.getMin([]), position.getMax([])];
  const size = Math.hypot(...max.map((value, axis) => value - min[axis]));
  const uvs = Array.from({ length: position.getCount() }, (_, at) => {
    const [x, y, z] = position.getElement(at, []).map((value, axis) => (value - min[axis]) / size);
    return [0.8 * x + 0.6 * z, 0.8 * y + 0.4 * (z - x)];
  });
  primitive.setAttribute('TEXCOORD_0', file.createAccessor().setType('VEC2').setArray(new Float32Array(uvs.flat())));
}

async function makeHeavy(file, { splits, slots, side, sets = 1, mimeType = 'image/jpeg' }, quick) {
  const root = file.getRoot();
  for (const primitive of root.listMeshes().flatMap((mesh) => mesh.listPrimitives())) {
    for (let split = 0; !quick && split < splits; split++) subdivide(primitive);
    addCoordinates(file, primitive);
  }
  for (const accessor of root.listAccessors()) if (accessor.listParents().length === 1) accessor.dispose();
  for (let set = 0; set < sets; set++) {
    const materials = root.listMaterials().filter((_, at) => at % sets === set);
    for (const slot of slots) {
      const image = await map(slot, quick ? side / 8 : side, mimeType, set);
      const texture = file.createTexture().setMimeType(mimeType).setImage(image);
      for (const material of materials) material[`set${slot}Texture`](texture);
      if (slot === 'Emissive') for (const material of materials) material.setEmissiveFactor([1, 1, 1]);
    }
  }
  return file;
}

export async function modelOfKind(name, folder, quick) {
  const kind = KINDS[name];
  const { make, sample, isDraco, mimeType } = kind;
  const io = new NodeIO().registerExtensions(ALL_EXTENSIONS);
  io.registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });
  const file = await (make ? make(quick) : makeHeavy(await io.read(join(folder, `${sample}.glb`)), kind, quick));
  if (isDraco) file.createExtension(KHRDracoMeshCompression).setRequired(true);
  if (mimeType === 'image/ktx2') file.createExtension(KHRTextureBasisu).setRequired(true);
  return io.writeBinary(file);
}
