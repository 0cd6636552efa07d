// glTF's material extensions. A layer of no strength is left out, so that it costs no shader code, unless a clip
// animates it.
import type { MaterialLayers } from '../../model/model.ts';
import { conform } from './conform.ts';
import type { Flaws } from './flaws.ts';
import { type MaterialJson, TEXTURE_INFO as MAP, type TextureInfo } from './json.ts';
import { type BareMaterial, factor, rgb } from './materials.ts';

const EXTENSIONS = {
  KHR_materials_ior: { ior: 0 },
  KHR_materials_transmission: { transmissionFactor: 0, transmissionTexture: MAP },
  KHR_materials_volume: { thicknessFactor: 0, thicknessTexture: MAP, attenuationColor: [0], attenuationDistance: 0 },
  KHR_materials_dispersion: { dispersion: 0 },
  KHR_materials_clearcoat: {
    clearcoatFactor: 0,
    clearcoatTexture: MAP,
    clearcoatRoughnessFactor: 0,
    clearcoatRoughnessTexture: MAP,
    clearcoatNormalTexture: MAP,
  },
  KHR_materials_sheen: {
    sheenColorFactor: [0],
    sheenColorTexture: MAP,
    sheenRoughnessFactor: 0,
    sheenRoughnessTexture: MAP,
  },
  KHR_materials_specular: {
    specularFactor: 0,
    specularTexture: MAP,
    specularColorFactor: [0],
    specularColorTexture: MAP,
  },
  KHR_materials_iridescence: {
    iridescenceFactor: 0,
    iridescenceTexture: MAP,
    iridescenceIor: 0,
    iridescenceThicknessMinimum: 0,
    iridescenceThicknessMaximum: 0,
    iridescenceThicknessTexture: MAP,
  },
  KHR_materials_anisotropy: { anisotropyStrength: 0, anisotropyRotation: 0, anisotropyTexture: MAP },
};

const share = (value: number | undefined, fallback = 0) => Math.min(Math.max(factor(value, fallback), 0), 1);
export const positive = (value: number | undefined, fallback: number) => (factor(value, 0) > 0 ? value! : fallback);

export function addLayers(
  def: MaterialJson,
  { material, maps }: BareMaterial,
  flaws: Flaws,
  animated: Set<unknown>,
): void {
  const {
    KHR_materials_ior: { ior } = {},
    KHR_materials_transmission: glass,
    KHR_materials_volume: volume,
    KHR_materials_dispersion: { dispersion } = {},
    KHR_materials_clearcoat: coat,
    KHR_materials_sheen: sheen,
    KHR_materials_specular: specular,
    KHR_materials_iridescence: film,
    KHR_materials_anisotropy: grain,
  } = conform(def.extensions, EXTENSIONS, 'extensions', flaws.warn);
  function add<Layer extends keyof MaterialLayers>(
    layer: Layer,
    values: MaterialLayers[Layer],
    infos: { [Key in keyof NonNullable<MaterialLayers[Layer]>]?: TextureInfo },
  ) {
    (material as MaterialLayers)[layer] = values;
    for (const [key, info] of Object.entries<TextureInfo | undefined>(infos)) if (info) maps.push({ layer, key, info });
  }

  const needs = (layer: keyof MaterialLayers, strength: unknown) => strength || animated.has(layer);
  if (needs('ior', factor(ior, 1.5) !== 1.5)) material.ior = factor(ior, 1.5);
  if (glass && needs('transmission', share(glass.transmissionFactor))) {
    add('transmission', { factor: share(glass.transmissionFactor) }, { map: glass.transmissionTexture });
  }
  if (material.transmission && volume && needs('volume', positive(volume.thicknessFactor, 0))) {
    const values = {
      thickness: positive(volume.thicknessFactor, 0),
      attenuationColor: rgb(volume.attenuationColor, 1),
      attenuationDistance: positive(volume.attenuationDistance, Infinity),
    };
    add('volume', values, { thicknessMap: volume.thicknessTexture });
    if (needs('dispersion', positive(dispersion, 0))) material.dispersion = positive(dispersion, 0);
  }
  if (coat && needs('clearcoat', share(coat.clearcoatFactor))) {
    const { clearcoatTexture: map, clearcoatRoughnessTexture: roughnessMap, clearcoatNormalTexture: normalMap } = coat;
    const values = {
      factor: share(coat.clearcoatFactor),
      roughness: share(coat.clearcoatRoughnessFactor),
      normalScale: factor(normalMap?.scale, 1),
    };
    add('clearcoat', values, { map, roughnessMap, normalMap });
  }
  if (sheen && needs('sheen', rgb(sheen.sheenColorFactor, 0).some(Boolean))) {
    const values = { color: rgb(sheen.sheenColorFactor, 0), roughness: share(sheen.sheenRoughnessFactor) };
    add('sheen', values, { colorMap: sheen.sheenColorTexture, roughnessMap: sheen.sheenRoughnessTexture });
  }
  if (specular) {
    const { specularTexture: map, specularColorTexture: colorMap } = specular;
    const values = { factor: share(specular.specularFactor, 1), color: rgb(specular.specularColorFactor, 1) };
    if (needs('specular', map || colorMap || [values.factor, ...values.color].some((value) => value !== 1))) {
      add('specular', values, { map, colorMap });
    }
  }
  if (film && needs('iridescence', share(film.iridescenceFactor))) {
    const values = {
      factor: share(film.iridescenceFactor),
      ior: factor(film.iridescenceIor, 1.3),
      thicknessMin: factor(film.iridescenceThicknessMinimum, 100),
      thicknessMax: factor(film.iridescenceThicknessMaximum, 400),
    };
    add('iridescence', values, { map: film.iridescenceTexture, thicknessMap: film.iridescenceThicknessTexture });
  }
  if (grain && needs('anisotropy', share(grain.anisotropyStrength))) {
    const values = { strength: share(grain.anisotropyStrength), rotation: factor(grain.anisotropyRotation, 0) };
    add('anisotropy', values, { map: grain.anisotropyTexture });
  }
}
