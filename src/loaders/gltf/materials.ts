import type { GLTF } from '@gltf-transform/core';
import { createMaterial, type Material } from '../../model/model.ts';
import { extension } from './container.ts';
import { type TextureLoader, uvSetOf } from './textures.ts';

interface SpecularGlossiness {
  diffuseFactor?: number[];
  diffuseTexture?: GLTF.ITextureInfo;
  specularFactor?: number[];
  glossinessFactor?: number;
  specularGlossinessTexture?: GLTF.ITextureInfo;
}

/** What is left of fully transmissive glass: enough to show its tint and highlights. */
const GLASS_OPACITY = 0.3;

export const factor = (value: number | undefined, fallback: number) => (Number.isFinite(value) ? value! : fallback);
export const rgb = (values: number[] | undefined, fallback: number, scale = 1) =>
  [0, 1, 2].map((i) => factor(values?.[i], fallback) * scale) as [number, number, number];

/** A map to load, and the object and field that it goes in. */
export type MapRequest = [owner: object, key: string, info: GLTF.ITextureInfo | undefined];

export interface LoadingMaterial {
  material: Material;
  /** Which of the file's UV sets its meshes must supply as `uv0` and `uv1`. */
  uvSets: number[];
  /** Resolves once the material's maps are in place. */
  loaded: Promise<unknown>;
}

export function readMaterial(
  def: GLTF.IMaterial,
  loadTexture: TextureLoader,
  readLayers?: (def: GLTF.IMaterial, material: Material) => MapRequest[],
): LoadingMaterial {
  const metal = def.pbrMetallicRoughness ?? {};
  const gloss = extension<SpecularGlossiness>(def, 'KHR_materials_pbrSpecularGlossiness');
  const setting = (name: string, key: string, fallback: number) =>
    factor(extension<Record<string, number>>(def, `KHR_materials_${name}`)?.[key], fallback);
  const transmission = setting('transmission', 'transmissionFactor', 0);
  const base = gloss ? gloss.diffuseFactor : metal.baseColorFactor;
  const alphaMode = def.alphaMode === 'MASK' || def.alphaMode === 'BLEND' ? def.alphaMode : 'OPAQUE';
  const alpha = transmission && alphaMode === 'OPAQUE' ? 1 : factor(base?.[3], 1);

  const material = createMaterial({
    name: `${def.name ?? ''}`,
    baseColor: [...rgb(base, 1), alpha * (1 - transmission * (1 - GLASS_OPACITY))],
    emissive: rgb(def.emissiveFactor, 0, setting('emissive_strength', 'emissiveStrength', 1)),
    metalness: gloss ? 0 : factor(metal.metallicFactor, 1),
    roughness: gloss ? 1 - factor(gloss.glossinessFactor, 1) : factor(metal.roughnessFactor, 1),
    glossColor: gloss && rgb(gloss.specularFactor, 1),
    normalScale: factor(def.normalTexture?.scale, 1),
    occlusionStrength: factor(def.occlusionTexture?.strength, 1),
    alphaMode: transmission ? 'BLEND' : alphaMode,
    alphaCutoff: factor(def.alphaCutoff, 0.5),
    twoSided: !!def.doubleSided,
    unlit: !!extension(def, 'KHR_materials_unlit'),
  });

  const maps: MapRequest[] = [
    [material, 'baseMap', gloss ? gloss.diffuseTexture : metal.baseColorTexture],
    [material, 'surfaceMap', gloss ? gloss.specularGlossinessTexture : metal.metallicRoughnessTexture],
    [material, 'normalMap', def.normalTexture],
    [material, 'occlusionMap', def.occlusionTexture],
    [material, 'emissiveMap', def.emissiveTexture],
    ...(readLayers?.(def, material) ?? []),
  ];
  // There is room for two sets. The first two that are used get it, and sets 0 and 1 keep their places.
  const used = [...new Set(maps.flatMap(([, , info]) => (info ? uvSetOf(info) : [])))].slice(0, 2);
  const others = used.filter((set) => set > 1);
  const uvSets = [0, 1].map((set) => (used.includes(set) ? set : (others.shift() ?? set)));
  const loads = maps.map(async ([owner, key, info]) => {
    Object.assign(owner, { [key]: await loadTexture(info, uvSets) });
    // The factor beside an emissive map is white. Without the map, it would flood the whole surface.
    if (key === 'emissiveMap' && info && !material.emissiveMap) material.emissive = [0, 0, 0];
  });
  return { material, uvSets, loaded: Promise.all(loads) };
}
