// Models for the material extensions that few public files use.
import { LatheGeometry, SphereGeometry, TorusKnotGeometry, Vector2 } from 'three';
import { glb } from '../load/files.js';

const primitiveOf = (file, { attributes: { position, normal, uv }, index }) => ({
  attributes: {
    POSITION: file.accessor(position.array, 'VEC3'),
    NORMAL: file.accessor(normal.array, 'VEC3'),
    TEXCOORD_0: file.accessor(uv.array, 'VEC2'),
  },
  indices: file.accessor(index.array, 'SCALAR'),
});

/** `layers` are named without their `KHR_materials_`. */
function materialOf(file, [color, metallicFactor, roughnessFactor], layers = {}) {
  const extensions = Object.fromEntries(Object.entries(layers).map(([name, it]) => [`KHR_materials_${name}`, it]));
  file.json.extensionsUsed = [...new Set([...(file.json.extensionsUsed ?? []), ...Object.keys(extensions)])];
  return { pbrMetallicRoughness: { baseColorFactor: [...color, 1], metallicFactor, roughnessFactor }, extensions };
}

/** Three rows of three balls. `dress(column, row)` gives the arguments of `materialOf`. */
const balls = (dress) =>
  glb((file) => {
    const ball = primitiveOf(file, new SphereGeometry(0.48, 48, 24));
    for (let at = 0; at < 9; at++) {
      const [column, row] = [at % 3, Math.floor(at / 3)];
      const material = materialOf(file, ...dress(column, row));
      file.show({ ...ball }, { material, node: { translation: [column, -row, 0] } });
    }
  });

const sheen = balls((column, row) => [
  [[0.02, 0.03, 0.2], 0, 0.9],
  { sheen: { sheenColorFactor: [1, 1, 1].fill(0.15, 3 - row), sheenRoughnessFactor: 0.25 + column * 0.3 } },
]);

const iridescence = balls((column, row) => [
  [row ? [0.5, 0.5, 0.5] : [0, 0, 0], +!!row, row === 2 ? 0.5 : 0.1],
  { iridescence: { iridescenceFactor: 1, iridescenceIor: 1.8, iridescenceThicknessMaximum: 200 + column * 90 } },
]);

const variants = glb((file) => {
  const looks = {
    gold: [[[1, 0.77, 0.34], 1, 0.25]],
    lacquer: [[[0.5, 0.01, 0.01], 0, 0.7], { clearcoat: { clearcoatFactor: 1 } }],
  };
  const mappings = Object.values(looks).map((look, variant) => ({
    material: file.add('materials', materialOf(file, ...look)),
    variants: [variant],
  }));
  file.json.extensions = { KHR_materials_variants: { variants: Object.keys(looks).map((name) => ({ name })) } };
  file.json.extensionsUsed.push('KHR_materials_variants');
  const knot = primitiveOf(file, new TorusKnotGeometry(1, 0.4, 128, 24));
  const material = materialOf(file, [[0.8, 0.8, 0.8], 0, 0.5]);
  file.show({ ...knot, extensions: { KHR_materials_variants: { mappings } } }, { material });
});

/** A clear tumbler, a brown bottle and a diamond ball before coloured posts. */
const glassware = glb((file) => {
  const turned = (...outline) =>
    new LatheGeometry(
      outline.map((point) => new Vector2(...point)),
      48,
    );
  const show = (geometry, translation, ...look) =>
    file.show(primitiveOf(file, geometry), { material: materialOf(file, ...look), node: { translation } });
  const clear = [[1, 1, 1], 0, 0];
  const transmission = { transmissionFactor: 1 };
  const tumbler = turned([0, 0], [0.4, 0], [0.42, 0.03], [0.5, 1.3], [0.48, 1.32], [0.46, 1.3], [0.38, 0.2], [0, 0.15]);
  show(tumbler, [-0.9, 0, 0.6], clear, { transmission, volume: { thicknessFactor: 0.08 } });
  const bottle = turned([0, 0], [0.42, 0], [0.45, 0.05], [0.45, 1.2], [0.36, 1.45], [0.16, 1.7], [0.14, 2.3], [0, 2.3]);
  const brown = { thicknessFactor: 0.3, attenuationColor: [0.3, 0.1, 0.01], attenuationDistance: 0.3 };
  show(bottle, [0, 0, 0], clear, { transmission, volume: brown });
  const diamond = { transmission, volume: { thicknessFactor: 0.9 }, ior: { ior: 2.4 }, dispersion: { dispersion: 3 } };
  show(new SphereGeometry(0.5, 48, 24), [1, 0.5, 0.6], clear, diamond);
  for (let at = 0; at < 6; at++) {
    const post = turned([0, 0], [0.12, 0], [0.12, 0.9], [0, 0.9]);
    show(post, [at * 0.45 - 1.8, 0, -0.9], [[0.8, 0.8, 0.8].fill(0.05, at % 3, (at % 3) + 1), 0, 0.6]);
  }
});

export const samples = Object.fromEntries(
  Object.entries({ sheen, iridescence, variants, glassware }).map(([name, bytes]) => [`samples/${name}.glb`, bytes]),
);
