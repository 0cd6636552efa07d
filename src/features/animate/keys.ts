import { type AttributeType, parseNumber, splitNumbers, tidy } from '../../core/index.ts';

/** Each is parsed by itself, and a colour that follows the theme costs an element. */
export const MOST_KEYS = 1000;

/** The values of `a; b; c`, as they are spelled. */
export const splitValues = (list: string): string[] => list.split(';').map(tidy).filter(Boolean);

/** Values separated by semicolons. A script may give an array, of vectors too. */
export const valueList = (): AttributeType<string | null> => ({
  kind: 'text',
  fallback: null,
  expected: `from 2 to ${MOST_KEYS} values separated by semicolons`,
  parse(value) {
    const list = Array.isArray(value) ? value.map((each) => [each].flat().join(' ')).join('; ') : String(value);
    const { length } = splitValues(list);
    return length > 1 && length <= MOST_KEYS ? list : undefined;
  },
});

export const splitTimes = (list: string): number[] => splitNumbers(tidy(list)).map((word) => parseNumber(word) ?? NaN);

/** Shares of a round, which never go back. */
export const timeList = (): AttributeType<string | null> => ({
  kind: 'text',
  fallback: null,
  expected: 'a list of rising numbers from 0 to 1',
  parse(value) {
    const times = splitTimes(String(value));
    return times.every((time, at) => time >= (times[at - 1] ?? 0) && time <= 1) ? String(value) : undefined;
  },
});

export const evenTimes = (count: number): number[] => Array.from({ length: count }, (_, at) => at / (count - 1));

/** The key that `progress` has passed, and the share of the way from it to the next. Past the ends it holds. */
export function locate(times: number[], progress: number): [key: number, share: number] {
  const next = times.findIndex((time) => time > progress);
  if (next < 0) return [times.length - 2, 1];
  if (!next) return [0, 0];
  return [next - 1, (progress - times[next - 1]) / (times[next] - times[next - 1])];
}
