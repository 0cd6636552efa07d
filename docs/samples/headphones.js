// A pair of headphones in four finishes, which are the file's material variants.
import { CatmullRomCurve3, Vector3 } from 'three';
import { group, material, part } from './parts.js';
import { arc, disc, hose, pebble, plate, turned } from './solids.js';

// prettier-ignore
const FINISHES = {
  Coral: ['#ee6a55', '#f3e3d3', '#e9c9a5'],
  Forest: ['#2f6b57', '#a8703f', '#e6b655'],
  Sky: ['#8fbce6', '#f1f3f6', '#cfd4db'],
  Ink: ['#262a35', '#3a3d47', '#9aa3b0'],
};
const finishes = Object.entries(FINISHES).map(([name, [paint, hide, alloy]]) => ({
  name,
  materials: [
    material('Shell', paint, 0.38),
    material('Leather', hide, 0.72),
    material('Metal', alloy, 0.28, { metalness: 1 }),
  ],
}));
const [shell, leather, metal] = finishes[0].materials;
const cloth = material('Cloth', '#2b2b30', 0.95);
export const variants = finishes;

export const root = group(null, 'Headphones');
const headphones = group(root, 'Headphones');
// The parts are drawn in centimetres.
headphones.scale.setScalar(0.01);

const band = (inner, outer, from, width, bevel) =>
  plate([...arc(0, 0, outer, from, 180 - from, 36), ...arc(0, 0, inner, 180 - from, from, 36)], [], width, bevel);
part(headphones, 'Headband', band(8.3, 8.9, 2, 3.2, 0.2), shell, [0, 7.6, 0]);
part(headphones, 'Head pad', band(7.2, 8.28, 36, 2.9, 0.4), leather, [0, 7.6, 0]);

// A cup is turned about y, with the ear on its lower side.
// prettier-ignore
const cup = turned([[0, -1], [4.3, -1], [4.4, -0.8], [4.4, 0], ...arc(3, 0.2, 1.4, 0, 90, 6), [0, 1.6]], 0.1, 48);
const cushion = turned(arc(3.25, -2.02, 1.15, 0, 360, 14).slice(1), 0, 40);
const grille = disc(2.6, 0.3, 0.05, 24).translate(0, -1.2, 0);
const badge = disc(1.9, 0.2, 0.08, 36).translate(0, 1.71, 0);
const fork = arc(0, 0, 4.95, -4, 184, 12).map(([z, y]) => new Vector3(0, y, z));
const yoke = hose(new CatmullRomCurve3(fork), 0.27, 28, 10);
const slider = disc(0.3, 3, 0.05, 14);
const pivot = disc(0.48, 1.1, 0.12, 14);
const key = pebble([0.35, 0.2, 0.75], 4, 14);

for (const [side, way] of Object.entries({ Left: -1, Right: 1 })) {
  const hanger = group(headphones, `${side} side`, [8.6 * way, 0, 0]);
  part(hanger, 'Slider', slider, metal, [0, 6.5, 0]);
  part(hanger, 'Yoke', yoke, metal);
  for (const z of [-4.85, 4.85]) part(hanger, 'Pivot', pivot, metal, [0, 0, z], [90, 0, 0]);
  const ear = group(hanger, `${side} earpiece`, [0, 0, 0], [0, 0, -100 * way]);
  part(ear, 'Cup', cup, shell);
  part(ear, 'Cushion', cushion, leather);
  part(ear, 'Grille', grille, cloth);
  part(ear, 'Badge', badge, metal);
  if (way > 0) part(ear, 'Volume key', key, metal, [3.2, -0.2, 3.05], [0, -43.6, 90]);
}
