// The sample pictures. Every lattice wraps at the picture's edge, so both are seamless tiles.
import jpeg from 'jpeg-js';
import { MathUtils } from 'three';
import { greyPng } from './png.js';
import { toHdr } from './sunset.js';

const { lerp, smoothstep, euclideanModulo: wrap } = MathUtils;

/** A number from 0 to 1 for each point of a lattice. */
const random = (x, y, period, salt) => MathUtils.seededRandom((wrap(x, period) * 997 + wrap(y, period)) * 7919 + salt);

/** Gradient noise about 0, with finer and fainter layers on it. */
function clouds(u, v, period, layers, salt = 0) {
  if (!layers) return 0;
  const [x, y] = [u * period, v * period];
  const [left, low] = [Math.floor(x), Math.floor(y)];
  const corner = (cx, cy) => {
    const angle = random(cx, cy, period, salt + period) * 2 * Math.PI;
    return (x - cx) * Math.cos(angle) + (y - cy) * Math.sin(angle);
  };
  const row = (cy) => lerp(corner(left, cy), corner(left + 1, cy), smoothstep(x - left, 0, 1));
  return lerp(row(low), row(low + 1), smoothstep(y - low, 0, 1)) + clouds(u, v, period * 2, layers - 1, salt) / 2;
}

/** How much nearer the nearest of some scattered points is than the next: 0 on the border between two. */
function crack(u, v, period) {
  const [x, y] = [u * period, v * period];
  const distances = Array.from({ length: 9 }, (_, at) => {
    const [cx, cy] = [Math.floor(x) + (at % 3) - 1, Math.floor(y) + Math.floor(at / 3) - 1];
    return Math.hypot(cx + 0.1 + 0.8 * random(cx, cy, period, 1) - x, cy + 0.1 + 0.8 * random(cx, cy, period, 2) - y);
  }).sort((a, b) => a - b);
  return distances[1] - distances[0];
}

const grid = (side, valueAt) =>
  Array.from({ length: side * side }, (_, at) => valueAt((at % side) / side, Math.floor(at / side) / side));

function lava(side) {
  const pixels = grid(side, (u, v) => {
    const [x, y] = [u + 0.05 * clouds(u, v, 4, 4, 10), v + 0.05 * clouds(u, v, 4, 4, 20)];
    const grain = clouds(u, v, 32, 3, 30);
    const width = 0.2 + 0.22 * clouds(u, v, 3, 2, 40);
    const heat =
      Math.exp(-crack(x, y, 6) / Math.max(width, 0.06)) + 0.22 * Math.exp(-9 * crack(x, y, 17)) + 0.1 * grain;
    const glow = [smoothstep(heat, 0, 0.6), smoothstep(heat, 0.3, 1.25), smoothstep(heat, 0.8, 1.7)];
    return [...glow.map((channel, at) => 255 * lerp([0.15, 0.1, 0.1][at] * (1 + grain), 1, channel)), 255];
  });
  return jpeg.encode({ width: side, height: side, data: Uint8ClampedArray.from(pixels.flat()) }, 85).data;
}

/** Every grey is as common as any other, so that a threshold of 0.3 takes 30% of it. */
function noise(side) {
  const ranked = [...grid(side, (u, v) => clouds(u, v, 4, 4)).entries()].sort(([, a], [, b]) => a - b);
  // Each row starts with a byte for its filter.
  const rows = Buffer.alloc(side * (side + 1));
  ranked.forEach(([at], rank) => (rows[at + Math.floor(at / side) + 1] = (rank * 256) / ranked.length));
  return greyPng(side, rows);
}

export const pictures = {
  'sunset.hdr': toHdr,
  'lava.jpg': () => lava(512),
  'noise.png': () => noise(256),
};
