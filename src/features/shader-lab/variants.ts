// Elements with the same text, keywords and state share one effect, so that they compile once and are drawn together.
import { cached, type Values } from '../../core/index.ts';
import { ShaderError } from '../../shaderlab/error.ts';
import { compile, withFallback } from '../../shaderlab/lab/compile.ts';
import { parseShaderLab, type Shader } from '../../shaderlab/lab/parse.ts';
import type { Source } from '../../shaderlab/program.ts';
import { createEffect, type LabEffect, parametersOf } from './effect.ts';
import type { Folder } from './files.ts';
import { describe } from './messages.ts';
import { numbersOf, type Parameter } from './parameters.ts';

/** What one element has to say about how its shader is compiled. */
export interface Context {
  values: Values;
  folder: Folder;
  keyOf: (name: string) => string;
}

/** An effect, with each question that its compilation asked of an element, and the answer that it got. */
interface Variant {
  effect: WeakRef<LabEffect>;
  answers: [ask: (context: Context) => unknown, answer: unknown][];
}

const MOST_VARIANTS = 32;
/** An editor makes a new text at each pause in the typing. */
const MOST_TEXTS = 32;

const known = new Map<string, { shaders: Shader[]; variants: Variant[] }>();

function entryOf(source: Source) {
  if (known.size > MOST_TEXTS) known.delete(known.keys().next().value!);
  return cached(known, `${source.file} ${source.text}`, () => ({ shaders: parseShaderLab(source), variants: [] }));
}

const named = (source: Source | undefined, name: string) =>
  source && entryOf(source).shaders.find((shader) => shader.name.toLowerCase() === name.toLowerCase());

/** The properties of a file that does not compile, if it gets that far. */
export function propertiesIn(source: Source, { keyOf }: Context): Parameter[] {
  try {
    return parametersOf(entryOf(source).shaders[0].properties, keyOf);
  } catch (error) {
    if (error instanceof ShaderError) return [];
    throw error;
  }
}

const isAnswered = ({ answers }: Variant, context: Context) =>
  answers.every(([ask, answer]) => ask(context) === answer);

const variants = new WeakMap<object, Variant>();

/** Whether an element's effect is still the one that `effectFor()` would give it. */
export const isCurrent = (effect: object | string, context: Context): boolean =>
  typeof effect !== 'string' && variants.has(effect) && isAnswered(variants.get(effect)!, context);

/** It throws a `ShaderError`. */
export function effectFor(source: Source, context: Context): LabEffect {
  const entry = entryOf(source);
  const kept = entry.variants.find((variant) => variant.effect.deref() && isAnswered(variant, context));
  if (kept) return kept.effect.deref()!;

  const answers: Variant['answers'] = [];
  const ask = <T>(question: (context: Context) => T): T => {
    const answer = question(context);
    answers.push([question, answer]);
    return answer;
  };
  const askForFile = (find: (folder: Folder) => Source | undefined) => {
    ask(({ folder }) => find(folder)?.text);
    return find(context.folder);
  };
  // A UsePass may name its own shader, as when two files have one name.
  const findShader = (name: string) =>
    named(
      askForFile((folder) => folder.shader(name)),
      name,
    ) ?? named(source, name);
  const shader = withFallback(entry.shaders[0], findShader);
  const parameters = parametersOf(shader.properties, context.keyOf);
  const compiled = compile(shader, {
    keywords: ask(({ values }): string | null => values.keywords)?.match(/\w+/g) ?? [],
    colorSpace: ask(({ values }) => values.colorSpace) ?? undefined,
    include: (path, from) => askForFile((folder) => folder.include(path, from)),
    findShader,
    numberOf(name) {
      const parameter = parameters.find((each) => each.name === name);
      return parameter && ask(({ values }) => numbersOf(parameter, values)[0]);
    },
  });
  const { text, file } = source;
  const warnings = compiled.warnings.map((warning) => describe('has a problem', warning.message, warning, file));
  const options = {
    properties: shader.properties,
    keyOf: context.keyOf,
    isScreen: ask(({ values }) => values.screen),
    reaches: ask(({ values }) => values.reach !== 0),
    text,
    file,
  };
  const effect = createEffect(compiled, options, warnings);
  const variant = { effect: new WeakRef(effect), answers };
  variants.set(effect, variant);
  entry.variants = [variant, ...entry.variants.slice(0, MOST_VARIANTS)];
  return effect;
}
