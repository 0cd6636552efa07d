import { clamp } from '../../math/numbers.ts';
import { toLinear } from '../../math/srgb.ts';
import type { Pacer } from '../pacer.ts';
import type { Column, Table } from './table.ts';

export const COLOR_SETS = ['red green blue', 'diffuse_red diffuse_green diffuse_blue', 'r g b', 'f_dc_0 f_dc_1 f_dc_2'];
export const ALPHA_NAMES = ['alpha', 'diffuse_alpha'];

const ONE = 0xffff;
/** sRGB is looked up in this many steps, of which each 8-bit value is a whole number. */
const STEPS = 255 * 16;
const LINEAR = Uint16Array.from({ length: STEPS + 1 }, (_, step) => Math.round(toLinear(step / STEPS) * ONE));
/** The constant spherical harmonic, by which a Gaussian splat stores its colour about mid-grey. */
const HARMONIC = 0.5 / Math.sqrt(Math.PI);

export interface Colors {
  /** Four for each row, in linear light up to 65,535. */
  array: Uint16Array;
  isTranslucent: boolean;
}

function largest({ values }: Column): number {
  let most = 0;
  for (let i = 0; i < values.length; i++) if (values[i] > most) most = values[i];
  return most;
}

/** The value that stands for white. Exporters put 8-bit values in any type, and floats also run from 0 to 1. */
function whiteOf(columns: Column[]): number {
  const { kind, bytes } = columns[0].property.type;
  if (bytes === 1) return 255;
  const most = Math.max(...columns.map(largest));
  return most > 255 ? ONE : kind === 'float' && most < 2 ? 1 : 255;
}

export async function readColors(table: Table, pacer: Pacer): Promise<Colors | undefined> {
  const channels = table.find(...COLOR_SETS);
  if (!channels) return undefined;
  const [scale, offset] = channels[0].property.name === 'f_dc_0' ? [HARMONIC, 0.5] : [1 / whiteOf(channels), 0];
  // An alpha that is zero throughout was never filled in.
  const alpha = table.find(...ALPHA_NAMES)?.find(largest);
  const opaque = alpha ? whiteOf([alpha]) : 1;
  const array = new Uint16Array(table.count * 4).fill(ONE);
  let isTranslucent = false;
  await pacer.each(table.count, (from, to) => {
    channels.forEach(({ values }, channel) => {
      for (let row = from; row < to; row++) {
        array[row * 4 + channel] = LINEAR[Math.round(clamp(values[row] * scale + offset || 0, 0, 1) * STEPS)];
      }
    });
    for (let row = from; alpha && row < to; row++) {
      array[row * 4 + 3] = Math.round(clamp(alpha.values[row] / opaque, 0, 1) * ONE);
      isTranslucent ||= array[row * 4 + 3] < ONE;
    }
  });
  return { array, isTranslucent };
}
