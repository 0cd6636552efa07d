import { fail } from '../error.ts';
import type { TextureKind } from '../program.ts';
import { NAMED_ENUMS, numbered, type Options } from './enums.ts';
import type { Scanner } from './scanner.ts';

/** One entry of a `Properties` block. */
export interface Property {
  name: string;
  label: string;
  type: 'float' | 'int' | 'color' | 'vector' | TextureKind;
  /** Its default: one number or four, or a texture's name in lower case, such as `bump`. */
  value: number[] | string;
  range?: number[];
  /** What stands in square brackets before it: the arguments, by the name in lower case. */
  drawers: Map<string, string[]>;
  /** The choices of an `[Enum]` or a `[KeywordEnum]`. */
  options?: Options;
}

const TYPES = new Map<string, Property['type']>(
  Object.entries({
    float: 'float',
    range: 'float',
    // Unity keeps `Int` as a float, but its authors mean a whole number.
    int: 'int',
    integer: 'int',
    color: 'color',
    vector: 'vector',
    '2d': '2D',
    rect: '2D',
    any: '2D',
    '3d': '3D',
    cube: 'Cube',
    cubearray: 'Cube',
    '2darray': '2DArray',
  } as const),
);

function readDrawer(scanner: Scanner, drawers: Property['drawers']): void {
  const name = scanner.take('word', 'the name of an attribute').toLowerCase();
  const words: string[] = [];
  let depth = 0;
  while (!scanner.accept(']')) {
    if (scanner.token.kind === 'end') scanner.refuse('"]"');
    const { text } = scanner.next();
    if (text === ')') depth--;
    if (depth) words.push(text);
    if (text === '(') depth++;
  }
  const pieces = words.join(' ').split(',');
  drawers.set(name.replace(/^material|drawer$/g, ''), pieces.map((piece) => piece.trim()).filter(Boolean));
}

function optionsOf(drawers: Property['drawers']): Options | undefined {
  const keywords = drawers.get('keywordenum');
  if (keywords?.length) return numbered(keywords);
  const words = drawers.get('enum') ?? [];
  if (words.length < 2) return NAMED_ENUMS.get(words[0]?.split('.').at(-1) ?? '');
  return words.flatMap((word, at): Options => (at % 2 ? [[words[at - 1], parseFloat(word) || 0]] : []));
}

function readDefault(scanner: Scanner, type: Property['type']): Property['value'] {
  if (type === 'float' || type === 'int') return [scanner.sees('(') ? scanner.numbers()[0] : scanner.number()];
  if (type === 'color' || type === 'vector') {
    const numbers = scanner.numbers();
    return [0, 0, 0, 1].map((otherwise, at) => numbers[at] ?? otherwise);
  }
  const name = scanner.take('string', 'the name of a default texture, such as "white"');
  // The braces once held options such as TexGen, which Unity now ignores.
  if (scanner.sees('{')) scanner.block(() => scanner.next());
  return name.toLowerCase();
}

export function readProperty(scanner: Scanner): Property {
  const drawers: Property['drawers'] = new Map();
  while (scanner.accept('[')) readDrawer(scanner, drawers);
  const name = scanner.take('word', 'the name of a property');
  scanner.expect('(');
  const label = scanner.take('string', 'its label, in quotes');
  scanner.expect(',');
  const { token } = scanner;
  const word = scanner.take('word', 'its type').toLowerCase();
  const type = TYPES.get(word) ?? fail(`A property can't have the type "${token.text}"`, token);
  const range = word === 'range' ? scanner.numbers() : undefined;
  if (range && range.length !== 2) fail('Range takes two numbers', token);
  // Unity 6 lets a Vector say how many numbers its inspector shows.
  if (scanner.accept(',')) scanner.number();
  scanner.expect(')');
  scanner.expect('=');
  return { name, label, type, value: readDefault(scanner, type), range, drawers, options: optionsOf(drawers) };
}

export const isToggle = ({ drawers }: Property): boolean =>
  drawers.has('toggle') || drawers.has('toggleoff') || drawers.has('toggleui');

/** The keyword that Unity's inspector turns on when a property has this value. */
export function keywordOf({ name, drawers }: Property, value: number): string | undefined {
  const spell = (suffix: string) => `${name}_${suffix}`.toUpperCase().replaceAll(' ', '_');
  const [on, off, choices] = ['toggle', 'toggleoff', 'keywordenum'].map((drawer) => drawers.get(drawer));
  if (on) return value ? (on[0] ?? spell('ON')) : undefined;
  if (off) return value ? undefined : (off[0] ?? spell('OFF'));
  return choices?.[value] && spell(choices[value]);
}
