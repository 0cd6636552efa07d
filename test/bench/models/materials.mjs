// A GLB again, with one extension on all of its materials.
import { readGlb, writeGlb } from './glb.mjs';

const transmission = { transmissionFactor: 0.9 };
const volume = { thicknessFactor: 0.02, attenuationDistance: 0.1, attenuationColor: [0.8, 0.5, 0.2] };

export const MATERIALS = {
  clearcoat: { clearcoat: { clearcoatFactor: 1, clearcoatRoughnessFactor: 0.1 } },
  sheen: { sheen: { sheenColorFactor: [1, 0.8, 0.6], sheenRoughnessFactor: 0.4 } },
  specular: { specular: { specularFactor: 0.6, specularColorFactor: [1, 0.6, 0.4] } },
  iridescence: { iridescence: { iridescenceFactor: 1 } },
  anisotropy: { anisotropy: { anisotropyStrength: 0.8 } },
  transmission: { transmission },
  volume: { transmission, volume, ior: { ior: 1.7 } },
  dispersion: { transmission, volume, dispersion: { dispersion: 2 } },
};

export function withMaterial(bytes, name) {
  const { json, binary } = readGlb(bytes);
  const added = Object.entries(MATERIALS[name]).map(([short, values]) => [`KHR_materials_${short}`, values]);
  for (const material of json.materials) {
    material.extensions = { ...material.extensions, ...Object.fromEntries(added) };
    material.pbrMetallicRoughness = { ...material.pbrMetallicRoughness, metallicFactor: 0 };
  }
  json.extensionsUsed = [...new Set([...(json.extensionsUsed ?? []), ...added.map(([extension]) => extension)])];
  return writeGlb(json, binary);
}
