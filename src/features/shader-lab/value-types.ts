// What the attribute of a property or a uniform takes.
import { type AttributeType, color, flag, number, parseNumber, picture, tidy, vector } from '../../core/index.ts';
import type { Options } from '../../shaderlab/lab/enums.ts';
import { isToggle } from '../../shaderlab/lab/properties.ts';
import { type Parameter, shapeOf } from './parameters.ts';

/** Up to `most` numbers, parted as a vector's are, and perhaps written as HLSL or C# would. */
function numbersIn(value: unknown, most: number): number[] | undefined {
  const words =
    typeof value === 'object'
      ? Array.from(value as ArrayLike<unknown>).flat()
      : (tidy(value)
          .replace(/[a-z]\w*(?=\s*\()/gi, (name) => (/^(float|half|fixed|vec|color)/i.test(name) ? '' : name))
          .match(/[^\s,;()[\]{}]+/g) ?? []);
  const numbers = words.map(parseNumber);
  return numbers.length && numbers.length <= most && !numbers.includes(undefined) ? (numbers as number[]) : undefined;
}

/** Numbers that are left out are the default's. A CSS colour will do for either kind. */
function vectorType(initial: number[], isColor: boolean): AttributeType {
  const css = color(null);
  const parse: AttributeType['parse'] = (value, doubt) => {
    const numbers = numbersIn(value, 4);
    if (!numbers || (isColor && numbers.length < 3)) return isColor ? css.parse(value, doubt) : undefined;
    return initial.map((otherwise, at) => numbers[at] ?? (isColor ? 1 : otherwise));
  };
  const size = initial.length;
  if (isColor) return { ...css, fallback: initial, expected: `3 or 4 numbers, or ${css.expected}`, parse };
  return { ...vector(initial), expected: `up to ${size} numbers`, parse };
}

/** An option is given by its name, or by its number. */
function choiceType(options: Options, initial: number): AttributeType {
  const choices = options.map(([name]) => name);
  const find = (value: unknown) => {
    const word = tidy(value).toLowerCase();
    const found = options.find(([name]) => name.toLowerCase() === word);
    return (found ?? options.find(([, number]) => number === parseNumber(word)))?.[0];
  };
  const expected = `one of ${choices.join(', ')}`;
  return {
    kind: 'choice',
    choices,
    fallback: find(initial) ?? initial,
    expected,
    parse: (it) => find(it) ?? parseNumber(it),
  };
}

const listType = (most: number): AttributeType => ({
  kind: 'text',
  fallback: null,
  expected: `up to ${most} numbers`,
  parse: (value) => numbersIn(value, most),
});

export function valueType({ name, property, uniform, initial }: Parameter): AttributeType {
  if (!initial.length) return picture();
  if (uniform && (uniform.length || uniform.type.startsWith('mat'))) {
    return listType(shapeOf(uniform).reduce((a, b) => a * b, uniform.length ?? 1));
  }
  if (initial.length > 1) {
    return vectorType(initial, property ? property.type === 'color' : initial.length > 2 && /colou?r|tint/i.test(name));
  }
  if (property?.options) return choiceType(property.options, initial[0]);
  if (property && isToggle(property)) return { ...flag(), fallback: !!initial[0] };
  const ends = property?.range;
  const isWhole = property?.type === 'int' || property?.drawers.has('intrange');
  return number(initial[0], {
    ...(ends && { min: Math.min(...ends), max: Math.max(...ends) }),
    ...(isWhole && { step: 1 }),
  });
}
