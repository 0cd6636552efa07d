// A planet with the Earth's layers, each a closed ball inside the last. A unit is 1,000 km, and the outer layers are
// thicker than in life so that they can be seen.
import { Vector3 } from 'three';
import { group, material, part, range } from './parts.js';
import { pebble, solid, stitch } from './solids.js';

const { PI, sin, cos } = Math;
const RADIUS = 6.371;

export const root = group(null, 'Planet');
const planet = group(root, 'Planet');
const ball = (radius, steps) => pebble([radius, radius, radius], 2, steps);

const surface = group(planet, 'Surface');
part(surface, 'Ocean', ball(RADIUS, 56), material('Water', '#2f7fd1', 0.42));
part(planet, 'Crust', ball(6.15, 44), material('Granite', '#7a5a48', 0.85));
part(planet, 'Mantle', ball(5.7, 40), material('Hot rock', '#d9482f', 0.7));
part(planet, 'Outer core', ball(3.48, 36), material('Molten iron', '#f79a2e', 0.5));
part(planet, 'Inner core', ball(1.22, 28), material('Solid iron', '#ffe680', 0.4));

/** A slab that lies on the ocean about +y. Its coast is `size` radians from its middle, give or take some waves. */
function land(size, seed, roughness = 1) {
  const steps = size > 0.2 ? 64 : 20;
  const coast = (angle) =>
    size * range(size > 0.2 ? 8 : 2, (wave) => sin((wave + 2) * angle + seed * (wave + 1) ** 2) / (wave + 1.6)).reduce(
      (sum, value) => sum + 0.3 * roughness * value, 1); // prettier-ignore
  // Each ring is a share of the way to the coast, a height, and how far its normal leans outward.
  const ring = ([share, height, lean]) =>
    range(steps, (step) => {
      const angle = (2 * PI * step) / steps;
      const toward = (reach) => new Vector3(sin(reach) * sin(angle), cos(reach), sin(reach) * cos(angle));
      const reach = coast(angle) * share;
      return [
        toward(reach)
          .multiplyScalar(RADIUS + height)
          .toArray(),
        toward(reach + lean).toArray(),
      ];
    });
  // prettier-ignore
  const section = [
    [0, 0.01, PI], [0.35, 0.01, PI], [0.7, 0.01, PI], [1, 0.01, 1.2],
    [0.97, 0.13, 0.25], [0.7, 0.16, 0], [0.35, 0.17, 0], [0, 0.17, 0],
  ];
  return solid(stitch(section.map(ring)));
}

const grass = material('Grass', '#62b25b', 0.8);
const snow = material('Snow', '#f3f7fb', 0.6);
const continents = group(surface, 'Land');
// Latitude, longitude, size.
// prettier-ignore
[
  [28, -48, 0.42], [-26, -18, 0.36], [22, 72, 0.46], [-30, 112, 0.28], [20, 168, 0.4], [-24, -112, 0.38],
  [30, 12, 0.11], [-22, 38, 0.13], [34, -108, 0.12], [-36, 172, 0.1], [-38, 62, 0.08],
].forEach(([latitude, longitude, size], index) => {
  const slab = part(continents, '', land(size, 1 + index * 1.7), grass, [0, 0, 0], [90 - latitude, longitude, 0]);
  slab.rotation.order = 'YXZ';
});
const ice = group(surface, 'Ice');
part(ice, '', land(0.34, 4, 0.4), snow);
part(ice, '', land(0.4, 9, 0.4), snow, [0, 0, 0], [180, 0, 0]);
