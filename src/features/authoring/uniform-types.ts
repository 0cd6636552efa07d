import type { EffectCode, Uniform } from '../../effect/glsl.ts';
import { type AttributeType, flag, number, parseNumber, vector } from '../../dom/attribute-types.ts';
import { color } from '../../dom/css-color.ts';

/** Where a uniform is declared: at its first mention that is not in a directive. */
export const declarationOf = ({ name }: Uniform, { prefix, source }: EffectCode): number =>
  source.search(RegExp(`${prefix}${name}\\b(?<!#.*)`));

/** The attribute that a uniform becomes. Its initialiser is the default, which is `NaN` unless it is plain numbers. */
export function uniformType(uniform: Uniform, code: EffectCode): AttributeType {
  const { type, size } = uniform;
  const written = /^\w+\s*=\s*(?:vec.\s*\(([^()]*)\)\s*[,;]|([^,;]*))/.exec(
    code.source.slice(declarationOf(uniform, code)),
  );
  const initial = written?.[1] ?? written?.[2] ?? '0';
  if (type === 'bool') return { ...flag(), fallback: /true/.test(initial) };
  if (size < 2) return number(parseNumber(initial) ?? NaN);
  const numbers = vector(null, { size, spreads: true });
  const fallback = numbers.parse(initial, () => {}) ?? NaN;
  if (size < 3) return { ...numbers, fallback };
  const css = color(null);
  return {
    ...css,
    size,
    fallback,
    expected: `${size} numbers or ${css.expected}`,
    parse: (value, doubt) => numbers.parse(value, doubt) ?? css.parse(value, doubt),
  };
}
