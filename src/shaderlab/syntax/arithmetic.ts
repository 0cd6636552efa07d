// Numbers as they are written, and the operators on them, for `#if` and for constants.

import { fail } from '../error.ts';
import type { Token } from '../preprocess/tokens.ts';

export function readNumber(token: Token): { value: number; base: 'float' | 'int' | 'uint' } {
  const { text } = token;
  const whole = /^(0x[\da-f]+|\d+)(u?l{0,2}|lu)$/i.exec(text);
  if (whole) {
    const value = /^0[0-7]+$/.test(whole[1]) ? parseInt(whole[1], 8) : Number(whole[1]);
    // Too large for 32 bits, it can only have been meant as a float.
    if (value >= 2 ** 32) return { value, base: 'float' };
    return { value, base: /u/i.test(whole[2]) || value >= 2 ** 31 ? 'uint' : 'int' };
  }
  const value = text === '1.#INF' ? Infinity : Number(text.replace(/[fhl]$/i, ''));
  if (Number.isNaN(value)) fail(`"${text}" is not a number`, token);
  return { value, base: 'float' };
}

export const FOLD_UNARY: Partial<Record<string, (a: number) => number | boolean>> = {
  '+': (a) => a,
  '-': (a) => -a,
  '!': (a) => !a,
  '~': (a) => ~a,
};

export const FOLD_BINARY: Partial<Record<string, (a: number, b: number) => number | boolean>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '<': (a, b) => a < b,
  '>': (a, b) => a > b,
  '<=': (a, b) => a <= b,
  '>=': (a, b) => a >= b,
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '&&': (a, b) => !!(a && b),
  '||': (a, b) => !!(a || b),
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '<<': (a, b) => a << b,
  '>>': (a, b) => (a < 0 ? a >> b : a >>> b),
};
