import { createMaterial, type Material, type MaterialField } from '../../model/model.ts';
import type { MaterialJson, TextureInfo } from './json.ts';

export const factor = (value: number | undefined, fallback: number) => (Number.isFinite(value) ? value! : fallback);
export const rgb = (values: number[] | undefined, fallback: number, scale = 1) =>
  [0, 1, 2].map((i) => factor(values?.[i], fallback) * scale) as [number, number, number];

/** A material without its maps, and the maps that it asks for. */
export interface BareMaterial {
  material: Material;
  maps: (MaterialField & { info: TextureInfo })[];
}

export function readMaterial(def: MaterialJson): BareMaterial {
  const metal = def.pbrMetallicRoughness ?? {};
  const gloss = def.extensions?.KHR_materials_pbrSpecularGlossiness;
  const base = gloss ? gloss.diffuseFactor : metal.baseColorFactor;
  const material = createMaterial({
    name: def.name ?? '',
    baseColor: [...rgb(base, 1), factor(base?.[3], 1)],
    emissive: rgb(def.emissiveFactor, 0, factor(def.extensions?.KHR_materials_emissive_strength?.emissiveStrength, 1)),
    metalness: gloss ? 0 : factor(metal.metallicFactor, 1),
    roughness: gloss ? 1 - factor(gloss.glossinessFactor, 1) : factor(metal.roughnessFactor, 1),
    glossColor: gloss && rgb(gloss.specularFactor, 1),
    normalScale: factor(def.normalTexture?.scale, 1),
    occlusionStrength: factor(def.occlusionTexture?.strength, 1),
    alphaMode: def.alphaMode === 'MASK' || def.alphaMode === 'BLEND' ? def.alphaMode : 'OPAQUE',
    alphaCutoff: factor(def.alphaCutoff, 0.5),
    twoSided: !!def.doubleSided,
    unlit: !!def.extensions?.KHR_materials_unlit,
  });
  const infos = {
    baseMap: gloss ? gloss.diffuseTexture : metal.baseColorTexture,
    surfaceMap: gloss ? gloss.specularGlossinessTexture : metal.metallicRoughnessTexture,
    normalMap: def.normalTexture,
    occlusionMap: def.occlusionTexture,
    emissiveMap: def.emissiveTexture,
  };
  return { material, maps: Object.entries(infos).flatMap(([key, info]) => (info ? { key, info } : [])) };
}
