// The extensions that few files use: layered and transmissive materials, variants and lights.
import type { GLTF } from '@gltf-transform/core';
import type { Light, Material } from '../../model/model.ts';
import { extension, type Json } from './container.ts';
import { factor, type MapRequest, rgb } from './materials.ts';

type Settings = Record<string, never>;

/** Adds the material's extensions to it, and gives the maps that they need. A layer of no strength is left out. */
export function readLayers(def: GLTF.IMaterial, material: Material): MapRequest[] {
  const requests: MapRequest[] = [];
  const read = (name: string) => extension<Settings>(def, `KHR_materials_${name}`);
  const withMaps = <T extends object>(layer: T, maps: Record<string, GLTF.ITextureInfo | undefined>) => {
    for (const [key, info] of Object.entries(maps)) requests.push([layer, key, info]);
    return layer;
  };
  const share = (value: number | undefined, fallback = 0) => Math.min(Math.max(factor(value, fallback), 0), 1);

  let own = read('ior');
  if (own && factor(own.ior, 1.5) !== 1.5) material.ior = own.ior;
  if ((own = read('transmission')) && share(own.transmissionFactor)) {
    material.transmission = withMaps({ factor: share(own.transmissionFactor) }, { map: own.transmissionTexture });
  }
  if (material.transmission && (own = read('volume')) && factor(own.thicknessFactor, 0) > 0) {
    const distance = factor(own.attenuationDistance, 0);
    material.volume = withMaps(
      {
        thickness: own.thicknessFactor,
        attenuationColor: rgb(own.attenuationColor, 1),
        attenuationDistance: distance > 0 ? distance : Infinity,
      },
      { thicknessMap: own.thicknessTexture },
    );
    if ((own = read('dispersion')) && factor(own.dispersion, 0) > 0) material.dispersion = own.dispersion;
  }
  if ((own = read('clearcoat')) && share(own.clearcoatFactor)) {
    const bumps = own.clearcoatNormalTexture as GLTF.IMaterialNormalTextureInfo | undefined;
    material.clearcoat = withMaps(
      {
        factor: share(own.clearcoatFactor),
        roughness: share(own.clearcoatRoughnessFactor),
        normalScale: factor(bumps?.scale, 1),
      },
      { map: own.clearcoatTexture, roughnessMap: own.clearcoatRoughnessTexture, normalMap: bumps },
    );
  }
  if ((own = read('sheen')) && rgb(own.sheenColorFactor, 0).some(Boolean)) {
    material.sheen = withMaps(
      { color: rgb(own.sheenColorFactor, 0), roughness: share(own.sheenRoughnessFactor) },
      { colorMap: own.sheenColorTexture, roughnessMap: own.sheenRoughnessTexture },
    );
  }
  if ((own = read('specular'))) {
    const layer = { factor: share(own.specularFactor, 1), color: rgb(own.specularColorFactor, 1) };
    const maps = { map: own.specularTexture, colorMap: own.specularColorTexture };
    if (maps.map || maps.colorMap || [layer.factor, ...layer.color].some((value) => value !== 1)) {
      material.specular = withMaps(layer, maps);
    }
  }
  if ((own = read('iridescence')) && share(own.iridescenceFactor)) {
    material.iridescence = withMaps(
      {
        factor: share(own.iridescenceFactor),
        ior: factor(own.iridescenceIor, 1.3),
        thicknessMin: factor(own.iridescenceThicknessMinimum, 100),
        thicknessMax: factor(own.iridescenceThicknessMaximum, 400),
      },
      { map: own.iridescenceTexture, thicknessMap: own.iridescenceThicknessTexture },
    );
  }
  if ((own = read('anisotropy')) && share(own.anisotropyStrength)) {
    material.anisotropy = withMaps(
      { strength: share(own.anisotropyStrength), rotation: factor(own.anisotropyRotation, 0) },
      { map: own.anisotropyTexture },
    );
  }
  return requests;
}

const VARIANTS = 'KHR_materials_variants';

export const variantNames = (json: Json): string[] =>
  extension<{ variants?: { name?: string }[] }>(json, VARIANTS)?.variants?.map(({ name = '' }) => `${name}`) ?? [];

/** The index of the material that the primitive takes in each variant that changes it. */
export function readVariants(names: string[], primitive: GLTF.IMeshPrimitive): [name: string, material: number][] {
  const mappings = extension<{ mappings?: { material: number; variants?: number[] }[] }>(primitive, VARIANTS)?.mappings;
  return (mappings ?? []).flatMap(({ material, variants = [] }) =>
    variants.filter((index) => index in names).map((index): [string, number] => [names[index], material]),
  );
}

export function readLight(json: Json, node: GLTF.INode): Light | undefined {
  const index = extension<{ light: number }>(node, 'KHR_lights_punctual')?.light;
  const def = extension<{ lights?: Settings[] }>(json, 'KHR_lights_punctual')?.lights?.[index!];
  if (!def || !['directional', 'point', 'spot'].includes(def.type)) return undefined;
  const spot = def.spot as Settings | undefined;
  return {
    type: def.type,
    color: rgb(def.color, 1),
    intensity: factor(def.intensity, 1),
    range: factor(def.range, 0) > 0 ? def.range : Infinity,
    innerConeAngle: factor(spot?.innerConeAngle, 0),
    outerConeAngle: factor(spot?.outerConeAngle, Math.PI / 4),
  };
}
