// Environments for tests, and the formulas that their pixels are checked against.
import { mount } from '../helpers.js';
import { concat } from '../load/files.js';
import { blobUrl } from '../load/support.js';

export const toSrgb = (linear) => 255 * (linear < 0.0031308 ? linear * 12.92 : 1.055 * linear ** (1 / 2.4) - 0.055);

/** The levels that some linear light shows as, below the shoulder of the Khronos PBR Neutral curve. */
export function shown(light) {
  const channels = [light].flat();
  const low = Math.min(...channels, 0.08);
  return [0, 1, 2].map((at) => toSrgb(channels.at(at % channels.length) - low + 6.25 * low * low));
}

/** A Radiance file. `lightAt(x, y)` gives red, green and blue. */
export function hdr(width, height, lightAt) {
  const pixels = new Uint8Array(width * height * 4);
  for (let at = 0; at < width * height; at++) {
    const light = lightAt(at % width, Math.floor(at / width));
    const exponent = Math.floor(Math.log2(Math.max(...light, 1e-9))) + 1;
    pixels.set([...light.map((value) => value * 2 ** (8 - exponent)), exponent + 128], at * 4);
  }
  return concat(`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${height} +X ${width}\n`, pixels);
}

/** The light of the furnace, which is the same from every direction. */
export const EVEN = 0.5;
const furnace = blobUrl(hdr(2, 1, () => [EVEN, EVEN, EVEN]));
/** Holding an environment spares the next test from prefiltering it again. */
const held = [];

export async function mountInFurnace(content, attributes = '') {
  const scene = await mount(content, `${attributes} shading="pbr" shadows="none" environment="${furnace}"`);
  held.push(scene.scene.radiance);
  return scene;
}
