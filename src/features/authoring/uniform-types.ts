import {
  type AttributeType,
  codeOf,
  color,
  type DeclaredType,
  type Effect,
  type EffectCode,
  flag,
  isSampler,
  kebabCase,
  number,
  parseNumber,
  picture,
  type Uniform,
  vector,
} from '../../core/index.ts';

const NUMBER = String.raw`[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?`;
const RANGES = [
  // A word processor turns dots into an ellipsis.
  String.raw`(?<![\w.])(${NUMBER})\s*(?:\.\.\.?|…)\s*(${NUMBER})`,
  // `0-1`, `0 to 1`, `[0, 1]` and Unity's `Range(0, 1)` count only at the start, since prose has them too.
  String.raw`^/[/*][\s[(]*(?:range[\s:[(]*)?(${NUMBER})\s*(?:,|-|to)\s*(${NUMBER})(?![\d.]|\s*,\s*[-+.\d])`,
].map((pattern) => RegExp(pattern, 'i'));

/** `rimPower`, `rim_power` and Unity's `_RimPower` are all `rim-power`, and `_ScrollXSpeed` is `scroll-x-speed`. */
export const attributeOf = ({ name }: Uniform): string =>
  kebabCase(name.replace(/^_+|_+$/g, '').replace(/[A-Z](?=[A-Z][a-z])/g, '$&_'));

/** Where a uniform is declared: at its first mention that is not in a directive. */
export const declarationOf = ({ name }: Uniform, { prefix, source }: EffectCode): number =>
  source.search(RegExp(`${prefix}${name}\\b(?<!#.*)`));

export const lineAt = ({ source }: EffectCode, index: number): number => source.slice(0, index).split('\n').length;

/** The ends of its slider, from a comment such as `// 0..1` after it on its line. */
function rangeOf(uniform: Uniform, effect: Effect): Pick<AttributeType, 'min' | 'max'> {
  const code = codeOf(effect);
  const line = effect.shader.split(/\r\n?|\n/)[lineAt(code, declarationOf(uniform, code)) - 1];
  const rest = line.slice(line.search(RegExp(`\\b${uniform.name}\\b`)));
  // A comment belongs to the last declaration before it.
  const [comment = ''] = /\buniform\b|\/\/.*|\/\*.*?(\*\/|$)/.exec(rest) ?? [];
  const [, one, other] = RANGES.map((range) => range.exec(comment)).find(Boolean) ?? [];
  return one && +one !== +other ? { min: Math.min(+one, +other), max: Math.max(+one, +other) } : {};
}

/** Its initialiser is the default, which is `NaN` unless it is plain numbers. */
function valueType(uniform: Uniform, code: EffectCode): AttributeType {
  const { type, size } = uniform;
  if (isSampler(uniform)) return picture();
  const written = /^\w+\s*=\s*(?:vec.\s*\(([^()]*)\)\s*[,;]|([^,;]*))/.exec(
    code.source.slice(declarationOf(uniform, code)),
  );
  const initial = written?.[1] ?? written?.[2] ?? '0';
  if (type === 'bool') return { ...flag(), fallback: /true/.test(initial) };
  if (size < 2) return number(parseNumber(initial) ?? NaN, type === 'int' ? { step: 1 } : {});
  const plain = vector(null, { size, spreads: true });
  // An attribute may be written as the initialiser is.
  const bare = (value: unknown) => (typeof value === 'string' ? value.replace(/^\s*vec[234]\b/, '') : value);
  const numbers: AttributeType = { ...plain, parse: (value, doubt) => plain.parse(bare(value), doubt) };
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

/** The attribute that a uniform becomes. */
export const uniformType = (uniform: Uniform, effect: Effect): DeclaredType => ({
  ...valueType(uniform, codeOf(effect)),
  ...rangeOf(uniform, effect),
  attribute: attributeOf(uniform),
});
