import { clamp } from '../math/numbers.ts';
import { unquote } from '../util/quotes.ts';

// What attributes can hold. One declaration gives the parser, the default, the reference table and the control.

export interface AttributeType<T = unknown> {
  kind: 'number' | 'vector' | 'color' | 'boolean' | 'choice' | 'text' | 'url' | 'names';
  /** Its name, where that is not the property's in kebab case. */
  attribute?: string;
  /** The value while the attribute is absent. `null` leaves the matter to the content. */
  fallback: T;
  /** The range that a slider offers. With `clamps`, values are kept within it too. */
  min?: number;
  max?: number;
  step?: number;
  clamps?: boolean;
  choices?: readonly string[];
  /** How many numbers a vector has. */
  size?: number;
  /** Names and ranges for a vector's sliders, where its numbers are not x, y and z. */
  axes?: [name: string, min: number, max: number, step: number][];
  /** What its control is called, where that is not the attribute's name. */
  label?: string;
  /** The heading that its control stands under. */
  group?: string;
  /** Whether a panel offers it only when it is asked for by name. */
  unlisted?: boolean;
  /** What a good value looks like, for the warning about a bad one. */
  expected?: string;
  /** `undefined` for a value that means nothing. It calls `doubt` if it has had to guess. */
  parse(value: unknown, doubt: () => void): T | undefined;
}

export type Vector = number[];
type Range = Pick<AttributeType, 'min' | 'max' | 'step' | 'clamps'>;

/** The range of a number that is a share of a whole. */
export const SHARE = { min: 0, max: 1, step: 0.01, clamps: true };

/** Products of such numbers still fit the GPU's floats. */
const LARGEST = 1e12;
/** What scripts write, often for thousands of elements in a frame. It needs no tidying. */
const PLAIN_NUMBER = /^[-\d.]+$/;
const PLAIN_VECTOR = /^[-\d.]+( [-\d.]+)*$/;
const units: Record<string, number> = { '%': 0.01, ms: 0.001, rad: 180 / Math.PI, turn: 360 };

/** Without the quotes that a CMS curls, and with the dashes of a word processor as minus signs. */
export const tidy = (value: unknown): string =>
  String(value)
    .replace(/^[\s"'‘-„″]+|(?<![\s"'‘-„″;])[\s"'‘-„″;]+$/g, '')
    .replace(/[‐-—−]/g, '-');

export function parseNumber(value: unknown): number | undefined {
  if (typeof value === 'string' && PLAIN_NUMBER.test(value)) value = +value;
  else if (typeof value !== 'number') {
    const [, digits, unit] =
      /^([-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?) ?(%|ms|rad|turn|deg|°|s|px|x|f)?$/.exec(
        tidy(value).toLowerCase(),
      ) ?? [];
    value = +digits * (units[unit] ?? 1);
  }
  return Math.abs(value as number) <= LARGEST ? (value as number) : undefined;
}

export const number = <T extends number | null>(fallback: T, range: Range = {}): AttributeType<number | T> => ({
  kind: 'number',
  fallback,
  ...range,
  expected: range.clamps ? `a number from ${range.min} to ${range.max}` : 'a number',
  parse(value, doubt) {
    // A lone comma is a decimal point, unless it could be parting thousands.
    const parsed = parseNumber(typeof value === 'string' ? value.replace(/^(\W*0|[^,]*(?!,\d{3}\b)),/, '$1.') : value);
    if (parsed === undefined || !range.clamps) return parsed;
    const clamped = clamp(parsed, range.min!, range.max!);
    if (clamped !== parsed) doubt();
    return clamped;
  },
});

function wordsOf(value: unknown): unknown[] {
  if (typeof value === 'object') return Array.isArray(value) ? value : Array.from(value as ArrayLike<unknown>);
  if (typeof value === 'string' && PLAIN_VECTOR.test(value)) return value.split(' ');
  return splitNumbers(tidy(value).replace(/(\d) (?=[a-z%°])/gi, '$1'));
}

/** Splits a list of numbers. Where only spaces or semicolons separate them, as in `30,5 20`, a comma is a decimal point. */
export function splitNumbers(list: string): string[] {
  const hasDecimalCommas = /[\s;]/.test(list) && !/\.|,\D|\D,|,\d+,/.test(list);
  // As for a single number, `1,000` could be a thousand.
  const plain = hasDecimalCommas ? list.replace(/(\b0|\d(?!,\d{3}\b)),/g, '$1.') : list;
  return plain.match(/[^\s,;()[\]]+/g) ?? [];
}

/** With `spreads`, one number stands for all. */
export const vector = <T extends Vector | null>(
  fallback: T,
  { spreads, size = fallback?.length ?? 3, ...range }: Range & { spreads?: boolean; size?: number } = {},
): AttributeType<Vector | T> => ({
  kind: 'vector',
  fallback,
  size,
  ...range,
  expected: `${spreads ? 'one number or ' : ''}${size} numbers`,
  parse(value) {
    const numbers = wordsOf(value).map(parseNumber);
    if (numbers.includes(undefined)) return undefined;
    if (spreads && numbers.length === 1) return Array(size).fill(numbers[0]);
    return numbers.length === size ? (numbers as Vector) : undefined;
  },
});

/** Present means on, as in HTML; but templates write `false` when they mean it. */
export const flag = (): AttributeType<boolean> => ({
  kind: 'boolean',
  fallback: false,
  parse: (value) => !/^(false|0|no|off)$/i.test(tidy(value)),
});

export const choice = <T extends string, F extends T | null>(
  choices: readonly T[],
  fallback: F,
  synonyms: Record<string, T> = {},
): AttributeType<T | F> => ({
  kind: 'choice',
  fallback,
  choices,
  expected: `one of ${choices.join(', ')}`,
  parse(value, doubt) {
    const word = tidy(value).toLowerCase();
    if (!Object.hasOwn(synonyms, word)) return choices.find((option) => option === word);
    doubt();
    return synonyms[word];
  },
});

/** Any of these words, separated by spaces or commas. */
export const wordList = (known: string[]): AttributeType<string[] | null> => ({
  ...text(),
  fallback: null,
  unlisted: true,
  expected: `any of ${known.join(', ')}`,
  parse(value, doubt) {
    const words = tidy(value)
      .toLowerCase()
      .split(/[\s,]+/);
    if (words.some((word) => word && !known.includes(word))) doubt();
    return known.filter((word) => words.includes(word));
  },
});

/** The URL of a picture, for a `sampler2D` uniform. */
export const picture = (fallback: string | null = null): AttributeType<string | null> => ({ ...text('url'), fallback });

/** Text is kept as typed, less the space and curly quotes around it. Names keep theirs, which may be a model's own. */
export const text = (kind: 'text' | 'url' | 'names' = 'text'): AttributeType<string | null> => ({
  kind,
  fallback: null,
  parse(value) {
    if (Array.isArray(value)) return value.map((name) => String(name).replaceAll(',', '\\,')).join();
    return kind === 'names' ? String(value).trim() : unquote(String(value).trim());
  },
});
