import type { Document, GLTF, Material as GltfMaterial, TextureInfo } from '@gltf-transform/core';
import { KHRTextureTransform } from '@gltf-transform/extensions';
import type { Material, TextureImage, TextureMap } from '../model/model.ts';
import type { ImageFile } from './image-file.ts';
import { memoize } from '../util/cached.ts';

/** The formats that come this way scale and shift their maps, and never turn them. */
function setSampling(document: Document, info: TextureInfo, map: TextureMap): void {
  if (map.wrapS) info.setWrapS(map.wrapS as GLTF.TextureWrapMode);
  if (map.wrapT) info.setWrapT(map.wrapT as GLTF.TextureWrapMode);
  if (map.magFilter) info.setMagFilter(map.magFilter as GLTF.TextureMagFilter);
  const [scaleU, , , scaleV, offsetU, offsetV] = map.transform ?? [1, 0, 0, 1, 0, 0];
  if (scaleU === 1 && scaleV === 1 && !offsetU && !offsetV) return;
  const transform = document.createExtension(KHRTextureTransform).createTransform();
  info.setExtension(transform.extensionName, transform.setScale([scaleU, scaleV]).setOffset([offsetU, offsetV]));
}

/** Gives a function that adds a material to the document, once. Its images must be `ImageFile`s. */
export function materialAdder(document: Document): (material: Material, hasUvs: boolean) => GltfMaterial {
  const textureOf = memoize((picture: TextureImage) => (picture as unknown as ImageFile).addTo(document));
  const toUnit = <T extends number[]>(color: T) => color.map((value) => Math.min(value, 1)) as T;

  const add = (source: Material, hasUvs: boolean) => {
    const material = document
      .createMaterial(source.name)
      .setBaseColorFactor(toUnit(source.baseColor))
      .setEmissiveFactor(toUnit(source.emissive))
      .setMetallicFactor(source.metalness)
      .setRoughnessFactor(source.roughness)
      .setNormalScale(source.normalScale)
      .setAlphaMode(source.alphaMode)
      .setDoubleSided(source.twoSided);
    const maps = [
      ['BaseColor', source.baseMap],
      ['Emissive', source.emissiveMap],
      ['Normal', source.normalMap],
    ] as const;
    for (const [slot, map] of maps) {
      // glTF forbids a texture on a mesh that has no coordinates for it.
      if (!map || !hasUvs) continue;
      material[`set${slot}Texture`](textureOf(map.image));
      setSampling(document, material[`get${slot}TextureInfo`]()!, map);
    }
    return material;
  };
  const [bare, mapped] = [false, true].map((hasUvs) => memoize((source: Material) => add(source, hasUvs)));
  return (source, hasUvs) => (hasUvs ? mapped : bare)(source);
}
