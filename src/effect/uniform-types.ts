import { type AttributeType, flag, number, parseNumber, vector } from '../element/attribute-types.ts';
import { color } from '../element/css-color.ts';
import type { Effect } from './effect.ts';
import { codeOf, type EffectCode, type Uniform } from './glsl.ts';

/** The attribute that a uniform becomes. Its initialiser, if that is plain numbers, is the default. */
export function uniformType({ name, type, size }: Uniform, { prefix, source }: EffectCode): AttributeType {
  const written = RegExp(`${prefix}${name}\\s*=\\s*(?:vec.\\s*\\((.*?)\\)|([^,;]*))`, 's').exec(source);
  const initial = written?.[1] ?? written?.[2] ?? '0';
  if (type === 'bool') return { ...flag(), fallback: /true/.test(initial) };
  if (size < 2) return number(parseNumber(initial) ?? NaN);
  const numbers = vector(null, { size, spreads: true });
  const fallback = numbers.parse(initial, Boolean) ?? NaN;
  const css = color(null);
  return size < 3
    ? { ...numbers, fallback }
    : {
        ...css,
        size,
        fallback,
        expected: `${size} numbers or ${css.expected}`,
        parse: (value, doubt) => numbers.parse(value, doubt) ?? css.parse(value, doubt),
      };
}

/** GLSL that reads `time` gets a frame whenever the clock moves, and GLSL that reads `hover` gets the pointer. */
export function withNeeds(effect: Effect): Effect {
  const { source } = codeOf(effect);
  if (/\btime\b/.test(source)) effect.animated ??= () => true;
  if (/\bhover\b/.test(source)) effect.hover ??= true;
  return effect;
}
