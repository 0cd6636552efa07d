// The values of 3MF's attributes.
import { toLinear } from '../../math/srgb.ts';
import { LoadError } from '../errors.ts';
import { NONE, type Rgba } from './resources.ts';

/** NaN if it is missing. Some exporters follow the system's language, and write a decimal comma. */
export function toNumber(value: string | undefined): number {
  if (!value) return NaN;
  const number = +value;
  return Number.isNaN(number) ? +value.replace(',', '.') : number;
}

/** An id or an index; `NONE` for anything else. */
export function toIndex(value: string | undefined): number {
  const index = value ? +value : NONE;
  return index >= 0 && (index | 0) === index ? index : NONE;
}

export const toWords = (value = ''): string[] => value.match(/\S+/g) ?? [];

/** `#RRGGBB` or `#RRGGBBAA`. */
export function toColor(value = ''): Rgba | undefined {
  const digits = /^\s*#?([\da-f]{6}(?:[\da-f]{2})?)\s*$/i.exec(value)?.[1];
  if (!digits) return undefined;
  const [red, green, blue, alpha = 1] = digits.match(/../g)!.map((pair) => parseInt(pair, 16) / 255);
  return [toLinear(red), toLinear(green), toLinear(blue), alpha];
}

/** The file gives four rows of three, to multiply a row vector. In that order they are our columns. */
export function toMatrix(value: string | undefined): number[] {
  const numbers = toWords(value?.trim() || '1 0 0 0 1 0 0 0 1 0 0 0').map(toNumber);
  if (numbers.length !== 12 || !numbers.every(Number.isFinite)) {
    throw new LoadError(`the transform "${value!.slice(0, 80)}" is not 12 numbers`);
  }
  return [0, 3, 6, 9].flatMap((start) => [...numbers.slice(start, start + 3), start === 9 ? 1 : 0]);
}
