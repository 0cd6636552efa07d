import { fail, type Position } from '../error.ts';
import {
  BLEND_FACTORS,
  BLEND_OPERATIONS,
  COMPARISONS,
  CULL_MODES,
  numberOf,
  STENCIL_OPERATIONS,
  SWITCHES,
} from './enums.ts';
import type { Scanner } from './scanner.ts';

/** A number, or the name of the property that holds it. */
export type Setting = number | string;
/** Four numbers, or the name of the property that holds them. */
export type ColorSetting = number[] | string;

/** A `SetTexture` block. `combine` has the tokens of its formula, in lower case. */
export interface TextureStage extends Position {
  texture: string;
  combine: string[];
  constant?: ColorSetting;
}

/** What the commands of a pass, and of the blocks around it, have set. Keys are in lower case. */
export interface Commands {
  settings: Record<string, Setting[] | undefined>;
  /** Of `Color`, and of a `Material` block. */
  colors: Record<string, ColorSetting | undefined>;
  stages: TextureStage[];
}

const FACES = ['', 'front', 'back'];
const ENUMERATED = new Map([
  ['cull', CULL_MODES],
  ['ztest', COMPARISONS],
  ['colormaterial', ['AmbientAndDiffuse', 'Emission']],
  ...'zwrite zclip alphatomask conservative lighting separatespecular'
    .split(' ')
    .map((name) => [name, SWITCHES] as const),
]);
const STENCIL = new Map<string, string[]>([
  ...['ref', 'readmask', 'writemask'].map((name) => [name, []] as [string, string[]]),
  ...FACES.map((face) => [`comp${face}`, COMPARISONS] as const),
  ...FACES.flatMap((face) => ['pass', 'fail', 'zfail'].map((name) => [name + face, STENCIL_OPERATIONS] as const)),
]);
const MATERIAL = ['diffuse', 'ambient', 'specular', 'emission'];
const COMBINER_WORD = /^(previous|primary|texture|constant|lerp|one|alpha|double|quad|[-+*,()])$/i;

function readReference(scanner: Scanner): string {
  scanner.expect('[');
  const name = scanner.take('word', 'the name of a property');
  scanner.expect(']');
  return name;
}

function readSetting(scanner: Scanner, names: string[] = []): Setting {
  if (scanner.sees('[')) return readReference(scanner);
  if (!names.length || scanner.token.kind === 'number') return scanner.number();
  const value = numberOf(names, scanner.token.text);
  if (value < 0) scanner.refuse(`one of ${names.join(', ')}`);
  scanner.next();
  return value;
}

const readColor = (scanner: Scanner): ColorSetting => (scanner.sees('[') ? readReference(scanner) : scanner.numbers());

/** One group of settings for colour, and perhaps another for alpha. There is no target but the first. */
function readBlending(scanner: Scanner, names: string[], count: number): Setting[] | undefined {
  const target = scanner.token.kind === 'number' ? scanner.number() : 0;
  const group = () => Array.from({ length: count }, () => readSetting(scanner, names));
  const settings = scanner.accept('off') ? [1, 0] : group();
  if (scanner.accept(',')) group();
  return target ? undefined : settings;
}

function readColorMask(scanner: Scanner): Setting[] | undefined {
  const letters = /^[rgba]+$/i.test(scanner.token.text) && scanner.next().text.toLowerCase();
  const bitsOf = (word: string) => ['a', 'b', 'g', 'r'].reduce((sum, it, bit) => sum + (+word.includes(it) << bit), 0);
  const mask = letters ? bitsOf(letters) : scanner.accept('off') ? 0 : readSetting(scanner);
  return scanner.token.kind === 'number' && scanner.number() ? undefined : [mask];
}

function readStage(scanner: Scanner): TextureStage {
  const { file, line } = scanner.token;
  const stage: TextureStage = { file, line, texture: readReference(scanner), combine: ['texture', '*', 'previous'] };
  if (!scanner.sees('{')) return stage;
  scanner.block(() => {
    if (scanner.accept('constantcolor')) stage.constant = readColor(scanner);
    else if (scanner.sees('matrix')) fail("A texture stage's Matrix is not supported", scanner.token);
    else if (!scanner.accept('combine')) scanner.refuse('Combine or ConstantColor');
    else
      for (stage.combine = []; COMBINER_WORD.test(scanner.token.text);)
        stage.combine.push(scanner.next().text.toLowerCase());
  });
  return stage;
}

/** The commands that take more than one word. Each is called after its keyword. */
const READERS: Record<string, (scanner: Scanner, commands: Commands) => unknown> = {
  blend: (scanner, { settings }) => (settings.blend = readBlending(scanner, BLEND_FACTORS, 2) ?? settings.blend),
  blendop: (scanner, { settings }) =>
    (settings.blendop = readBlending(scanner, BLEND_OPERATIONS, 1) ?? settings.blendop),
  colormask: (scanner, { settings }) => (settings.colormask = readColorMask(scanner) ?? settings.colormask),
  offset(scanner, { settings }) {
    const factor = readSetting(scanner);
    scanner.accept(',');
    settings.offset = [factor, readSetting(scanner)];
  },
  stencil(scanner, { settings }) {
    for (const name of STENCIL.keys()) delete settings[name];
    scanner.block(() => {
      const name = scanner.token.text.toLowerCase();
      const names = STENCIL.get(name) ?? scanner.refuse('a stencil command, such as Ref, Comp or Pass');
      scanner.next();
      settings[name] = [readSetting(scanner, names)];
    });
  },
  alphatest(scanner, { settings }) {
    const comparison = readSetting(scanner, COMPARISONS);
    const hasValue = scanner.sees('[') || scanner.token.kind === 'number';
    settings.alphatest = [comparison, hasValue ? readSetting(scanner) : 0];
  },
  color: (scanner, { colors }) => (colors.color = readColor(scanner)),
  material: (scanner, { colors, settings }) =>
    scanner.block(() => {
      if (scanner.accept('shininess')) return void (settings.shininess = [readSetting(scanner)]);
      const name = MATERIAL.find((each) => scanner.accept(each));
      colors[name ?? scanner.refuse('Diffuse, Ambient, Specular, Emission or Shininess')] = readColor(scanner);
    }),
  settexture: (scanner, commands) => (commands.stages = [...commands.stages, readStage(scanner)]),
  // There is no fog, and a mesh's channels are always bound.
  fog: (scanner) => scanner.block(() => scanner.next()),
  bindchannels: (scanner) => scanner.block(() => scanner.next()),
};

/** Reads a command of render state or of the fixed-function pipeline, if one comes next. */
export function readCommand(scanner: Scanner, commands: Commands): boolean {
  const name = scanner.token.kind === 'word' ? scanner.token.text.toLowerCase() : '';
  const names = ENUMERATED.get(name);
  if (!names && !Object.hasOwn(READERS, name)) return false;
  scanner.next();
  if (names) commands.settings[name] = [readSetting(scanner, names)];
  else READERS[name](scanner, commands);
  return true;
}

export const copyCommands = (commands?: Commands): Commands => ({
  settings: { ...commands?.settings },
  colors: { ...commands?.colors },
  stages: commands?.stages ?? [],
});
