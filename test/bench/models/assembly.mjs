// A block of parts in 12 materials. Each is a mesh of its own, of 200 triangles, as a CAD export has them.
import { ball } from './balls.mjs';
import { glbOfParts } from './glb.mjs';

const materials = Array.from({ length: 12 }, (_, at) => ({
  name: `Material ${at + 1}`,
  pbrMetallicRoughness: {
    baseColorFactor: [...[0, 2, 4].map((phase) => 0.45 + 0.35 * Math.sin(at + phase)), 1],
    metallicFactor: at % 2,
    roughnessFactor: 0.3 + at / 24,
  },
}));

export function assembly(count) {
  const { positions, normals, indices } = ball(200);
  const side = Math.ceil(Math.cbrt(count));
  const parts = Array.from({ length: count }, (_, at) => {
    // No two are alike, so that none can be drawn as a copy of another.
    const stretch = [1.1, 2.3, 3.7].map((rate) => 0.9 + 0.25 * Math.sin(at * rate));
    return {
      name: `Part ${at + 1}`,
      translation: [at % side, Math.floor(at / side ** 2), Math.floor(at / side) % side],
      positions: positions.map((value, index) => value * stretch[index % 3]),
      normals,
      indices: Uint16Array.from(indices),
      material: at % materials.length,
    };
  });
  return glbOfParts(parts, materials);
}
