// Blurs an environment as rough surfaces do. Every texel is summed and none is drawn by lot, so a small bright sun
// leaves no fireflies. A lobe's core is summed on a fine grid, and each ring of its tail on one half as fine.
import { clamp, type Pacer } from '../../core/index.ts';
import { Panorama, resize, rowArea } from './panorama.ts';

/** How much light counts, by the cosine of its angle from the lobe's axis. Its scale does not matter. */
type Lobe = (cosine: number) => number;

export const MIRROR_WIDTH = 1024;
const COARSEST_WIDTH = 64;
/** In texels: a grid takes all of a lobe up to the first angle, and none past the second. */
const CORE = [1.5, 3.5];

const cosineLobe: Lobe = (cosine) => Math.max(cosine, 0);

/** GGX with Smith's masking, seen along the normal. */
function ggxLobe(alpha: number): Lobe {
  const squared = alpha * alpha;
  return (cosine) =>
    cosineLobe(cosine) /
    (((1 + cosine) / 2) * (squared - 1) + 1) ** 2 /
    (Math.abs(cosine) + Math.sqrt(squared + (1 - squared) * cosine * cosine));
}

function integrate(lobe: Lobe, reach: number): number {
  const steps = 512;
  let sum = 0;
  for (let at = 0.5; at < steps; at++) sum += lobe(Math.cos((at * reach) / steps)) * Math.sin((at * reach) / steps);
  return (sum * reach) / steps;
}

/** Adds a row to `out`, moved by `shift` numbers to the left and to the right. `twice` holds the row two times over. */
function addShifted(out: Float32Array, twice: Float32Array, shift: number, weight: number): void {
  const { length } = out;
  for (let at = 0; at < length; at++) out[at] += (twice[at + shift] + twice[at + length - shift]) * weight;
}

/** The mean of the light under a lobe that ends at the angle `reach`, in every direction. */
async function convolve(source: Panorama, lobe: Lobe, reach: number, pacer: Pacer): Promise<Panorama> {
  const { width, height, step } = source;
  const blurred = new Panorama(width);
  const rows = Math.floor(reach / step);
  const least = Math.cos(reach);
  const twice = new Float32Array(width * 6);
  for (let y = 0; y < height; y++) {
    const out = blurred.row(y);
    let total = 0;
    for (let other = Math.max(y - rows, 0); other <= Math.min(y + rows, height - 1); other++) {
      twice.set(source.row(other));
      twice.copyWithin(out.length, 0);
      const along = Math.cos(y * step) * Math.cos(other * step);
      const around = Math.sin(y * step) * Math.sin(other * step);
      for (let shift = 0; shift <= width / 2; shift++) {
        const cosine = along + around * Math.cos(shift * step);
        if (cosine < least) break;
        // The first and the last shift reach one column from both sides.
        const weight = lobe(Math.min(cosine, 1)) * rowArea(other * step, step) * (shift % (width / 2) ? 1 : 0.5);
        addShifted(out, twice, shift * 3, weight);
        total += weight * 2;
      }
    }
    for (let at = 0; at < out.length; at++) out[at] /= total;
    await pacer.pause();
  }
  return blurred;
}

/** `grids` hold the same light, each half as fine as the last. The result is as fine as the first. */
async function blur([grid, ...coarser]: Panorama[], lobe: Lobe, pacer: Pacer): Promise<Panorama> {
  if (!coarser.length) return convolve(grid, lobe, Math.PI / 2, pacer);
  const [inner, outer] = CORE.map((texels) => texels * grid.step);
  const inCore = (cosine: number) =>
    Math.cos(clamp((Math.acos(cosine) - inner) / (outer - inner), 0, 1) * Math.PI) / 2 + 0.5;
  const core: Lobe = (cosine) => lobe(cosine) * inCore(cosine);
  const tail: Lobe = (cosine) => lobe(cosine) * (1 - inCore(cosine));
  const tailShare = 1 / (1 + integrate(core, outer) / integrate(tail, Math.PI / 2));
  const blurred = await convolve(grid, core, outer, pacer);
  const [near, far] = [blurred.texels, resize(await blur(coarser, tail, pacer), grid.width).texels];
  for (let at = 0; at < near.length; at++) near[at] += (far[at] - near[at]) * tailShare;
  return blurred;
}

export interface Prefiltered {
  /** A mirror's, then for a GGX alpha of 1/64, 1/32 and so on up to 1, and last a matt surface's. */
  levels: Panorama[];
  /** The light as it is, on the coarsest grid. */
  coarse: Panorama;
}

export async function prefilter(mirror: Panorama, pacer: Pacer): Promise<Prefiltered> {
  const grids = [mirror];
  for (let width = mirror.width / 2; width >= COARSEST_WIDTH; width /= 2) {
    grids.push(resize(grids.at(-1)!, width));
    await pacer.pause();
  }
  const levels = [mirror];
  for (let level = 1; level <= 7; level++) {
    levels.push(await blur(grids.slice(Math.min(level, grids.length - 1)), ggxLobe(2 ** (level - 7)), pacer));
  }
  levels.push(await blur(grids.slice(-1), cosineLobe, pacer));
  return { levels, coarse: grids.at(-1)! };
}
