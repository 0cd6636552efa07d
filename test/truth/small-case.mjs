// A table in the corner of a room, matt and then partly of metal, with path-traced pictures, for a run that is
// given no folder of pictures.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mat4, vec3 } from 'gl-matrix';
import { greyPng } from '../../docs/samples/png.js';
import { toHdr } from '../../docs/samples/sunset.js';
import { Gltf } from '../load/files.js';
import { levelOf, trace } from './path-tracer.mjs';

const SIDE = 96;
/** The floor fills this view, so the picture needs no alpha. */
const [EYE, TARGET] = [
  [2.2, 3.4, 2.8],
  [0, 0.2, 0],
];
const room = [
  { low: [-4.5, -0.1, -4.5], high: [2, 0, 2], albedo: 0.6 },
  { low: [-1, 0, -1], high: [1, 1, -0.85], albedo: 0.7 },
  { low: [-1, 0, -0.85], high: [-0.85, 1, 1], albedo: 0.7 },
  { low: [-0.5, 0.5, -0.5], high: [0.5, 0.6, 0.5], albedo: 0.3 },
  { low: [-0.1, 0, -0.1], high: [0.1, 0.5, 0.1], albedo: 0.3 },
];
/** The samples for each pixel leave about two levels of noise. The floor and one wall become mirrors, which have less. */
const cases = [
  { name: 'corner', boxes: room, samples: 600 },
  { name: 'mirrors', boxes: room.map((box, at) => ({ ...box, isMetal: at < 2 })), samples: 200 },
];
/** Brighter overhead, with a broad window on one side. */
const sky = ([x, y, z]) => 0.35 + 0.3 * y + 4 * Math.max(0, -0.36 * x + 0.8 * y + 0.48 * z) ** 12;

function model(boxes) {
  const file = new Gltf();
  for (const { low, high, albedo, isMetal = false } of boxes) {
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((bits) =>
      low.map((end, at) => ((bits >> at) & 1 ? high[at] : end)),
    );
    const faces = ['0462', '1375', '0154', '2673', '0231', '4576'];
    const indices = Uint16Array.from(faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]));
    const material = {
      pbrMetallicRoughness: {
        baseColorFactor: [albedo, albedo, albedo, 1],
        metallicFactor: +isMetal,
        roughnessFactor: +!isMetal,
      },
      extensions: { KHR_materials_specular: { specularFactor: 0 } },
    };
    const attributes = { POSITION: file.accessor(corners, 'VEC3') };
    file.show({ attributes, indices: file.accessor(indices, 'SCALAR') }, { material });
  }
  file.json.extensionsUsed = ['KHR_materials_specular'];
  return file.glb();
}

/** Its levels, row by row, with the default field of view of 30°. */
function render({ boxes, samples }, shadows) {
  let seed = 1;
  // Park and Miller's generator, so that every run has the same picture.
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const toWorld = mat4.targetTo([], EYE, TARGET, [0, 1, 0]);
  const offset = (pixel) => ((2 * (pixel + random())) / SIDE - 1) * Math.tan(Math.PI / 12);
  return Uint8Array.from({ length: SIDE * SIDE }, (_, at) => {
    let sum = 0;
    for (let sample = 0; sample < samples; sample++) {
      const through = vec3.transformMat4([], [offset(at % SIDE), -offset(Math.floor(at / SIDE)), -1], toWorld);
      sum += trace({ boxes, sky, shadows }, EYE, vec3.subtract(through, through, EYE), random);
    }
    return levelOf(sum / samples);
  });
}

/** Writes a case's picture and model, and returns its row of views.json. */
function writeCase(folder, scene) {
  const [truth, unshadowed] = [render(scene, true), render(scene, false)];
  const rows = Array.from({ length: SIDE }, (_, y) => [0, ...truth.subarray(y * SIDE, (y + 1) * SIDE)]);
  const view = {
    picture: `${scene.name}.png`,
    model: `${scene.name}.glb`,
    environment: 'sky.hdr',
    position: EYE.join(' '),
    target: TARGET.join(' '),
    unshadowedError: truth.reduce((sum, level, at) => sum + Math.abs(level - unshadowed[at]), 0) / truth.length,
  };
  writeFileSync(join(folder, view.picture), greyPng(SIDE, Buffer.from(rows.flat())));
  writeFileSync(join(folder, view.model), model(scene.boxes));
  return view;
}

export function writeSmallCases(folder) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, 'sky.hdr'),
    toHdr((way) => Array(3).fill(sky(way))),
  );
  writeFileSync(join(folder, 'views.json'), JSON.stringify(cases.map((scene) => writeCase(folder, scene))));
}
