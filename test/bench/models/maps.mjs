// Texture maps with panels, stains and grain, which weigh about as much as scanned ones do.
import jpeg from 'jpeg-js';
import { encodeToKTX2 } from 'ktx2-encoder';

/** Each makes a texel from three values of about -1 to 1. */
const PAINTS = {
  BaseColor: (panel, stain, grain) => [200 + 30 * panel + 9 * grain, 190 + 30 * stain + 9 * grain, 180 + 9 * grain],
  Normal: (panel, stain, grain) => [128 + 10 * stain + 9 * grain, 128 + 6 * panel + 9 * grain, 250],
  MetallicRoughness: (panel, stain, grain) => [0, 190 + 40 * stain + 12 * grain, 190 + 60 * panel],
  Occlusion: (panel, stain, grain) => Array(3).fill(225 + 20 * stain + 7 * grain),
  Emissive: (panel, stain, grain) => [0, 0, 0].fill(panel > 0.9 ? 60 + 20 * stain + 9 * grain : 0, 1),
};

export const SLOTS = Object.keys(PAINTS);

function paint(slot, side, seed) {
  const data = new Uint8ClampedArray(side * side * 4).fill(255);
  let state = seed + 1;
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      const panel = Math.sin((x >> 7) * 12.9 + (y >> 7) * 78.2 + seed);
      const stain = Math.sin(x / 23 + 3 * Math.sin(y / 41 + seed)) * Math.sin(y / 17 + 2 * Math.sin(x / 59));
      state = (state * 48271) % 0x7fffffff;
      data.set(PAINTS[slot](panel, stain, (state % 256) / 128 - 1), (y * side + x) * 4);
    }
  }
  return { data: new Uint8Array(data.buffer), width: side, height: side };
}

async function ktx2(picture, isColor) {
  // The encoder reports every mip level, in the middle of the benchmark's table.
  const { log } = console;
  console.log = () => {};
  const options = { isUASTC: false, compressionLevel: 0, isPerceptual: isColor, isSetKTX2SRGBTransferFunc: isColor };
  const encoding = encodeToKTX2(picture.data, { ...options, imageDecoder: async () => picture });
  return encoding.finally(() => (console.log = log));
}

const encoders = { 'image/jpeg': (picture) => jpeg.encode(picture, 84).data, 'image/ktx2': ktx2 };

export const map = (slot, side, mimeType, seed) =>
  encoders[mimeType](paint(slot, side, seed), slot === 'BaseColor' || slot === 'Emissive');
