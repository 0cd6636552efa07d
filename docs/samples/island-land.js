// The lie of the land. It is laid out in `across` (sideways from the river) and `along` (downstream), so that rows and
// columns of the ground follow the banks and the cliff. The sea is at y = 0.
import { MathUtils, Vector3 } from 'three';
import { ImprovedNoise } from 'three/addons/math/ImprovedNoise.js';

const { smoothstep, lerp } = MathUtils;
const { sin, abs, exp, hypot } = Math;
const perlin = new ImprovedNoise();

export const CRATER = -1.45;
export const CLIFF = 0.85;
export const LOWLAND = 0.14;

export const noise = (x, z, scale) => perlin.noise(x * scale + 3.1, 0.4, z * scale + 7.7);
export const bump = (value, width) => exp(-((value / width) ** 2));

/** How far out the shore is, at that angle from +z toward +x. */
export const shore = (angle) =>
  3.15 + 0.22 * sin(3 * angle + 4.6) + 0.14 * sin(5 * angle + 1) + 0.08 * sin(9 * angle + 2);

/** How far inside the shore a place is. */
export const inland = ({ x, z }) => shore(Math.atan2(x, z)) - hypot(x, z);

export function locate(across, along, y = 0) {
  const meander = 0.26 * sin(2.9 * (along - CLIFF) + 1.57) - 0.2;
  const headlands = 0.14 * sin(3.2 * abs(across)) * smoothstep(abs(across), 0.2, 0.6) - 0.1 * across * across;
  return new Vector3(across + meander * bump(across, 1.8), y, along + headlands * bump(along - CLIFF, 1.3));
}

const summit = locate(0, CRATER);
export const fromSummit = ({ x, z }) => hypot(x - summit.x, z - summit.z);
const cone = (distance) => 1.5 * (1 - smoothstep(distance, -1.1, 1.85)) ** 1.15 * 2.15;
const plateau = (along) => lerp(0.8, LOWLAND, smoothstep(along, CLIFF, CLIFF + 0.12));

export function waterLevel(along) {
  const fall = plateau(along) + cone(Math.max(along - CRATER, 0.5));
  return lerp(fall - 0.05, 0.008, smoothstep(along, 1.6, 2.5));
}

/** Half the river's width: it swells into the crater's lake, the pool under the fall and the mouth. */
export const halfWidth = (along) =>
  0.12 +
  0.09 * smoothstep(along, -1, 0.6) +
  0.17 * bump(along - CRATER, 0.25) +
  0.17 * bump(along - CLIFF - 0.36, 0.24) +
  0.1 * smoothstep(along, 2.2, 3);

export function ground(across, along) {
  const place = locate(across, along);
  const { x, z } = place;
  const distance = fromSummit(place);
  const ridges =
    1 + 0.09 * sin(8 * Math.atan2(x - summit.x, z - summit.z) + 4 * noise(x, z, 1.2)) * smoothstep(distance, 0.35, 0.9);
  const volcano = cone(Math.max(distance * ridges, 0.42)) - 0.42 * (1 - smoothstep(distance, 0.24, 0.42));
  const hills = (0.3 * noise(x, z, 0.9) + 0.08 * noise(x, z, 2.6) + 0.06) * (along > CLIFF ? 0.35 : 1);
  const edge = inland(place);
  const beach = MathUtils.clamp(0.3 * edge, -0.15, 0.08);
  const land = lerp(beach, plateau(along) + hills, smoothstep(edge, 0.25, 0.62)) + volcano * smoothstep(edge, 0, 0.9);

  const out = abs(across) / halfWidth(along);
  const bed = Math.min(waterLevel(along) + 0.07 * Math.min(out * out - 0.9, 0.8), edge < 0.3 ? beach : Infinity);
  const carved = (1 - smoothstep(out, 1.1, along < -0.8 ? 1.6 : 2.6)) * smoothstep(along, CRATER - 0.1, CRATER + 0.1);
  return place.setY(lerp(land, bed, carved));
}
