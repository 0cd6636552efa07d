// Finds any effect's GLSL as its author wrote it.
import { cached, codeOf, type Effect, type NodeElement, type ShaderSource, withNeeds } from '../../../core/index.ts';
import { looseEnds } from '../loose-ends.ts';
import { refuseLength, review } from '../review.ts';
import { Uniforms } from '../uniforms.ts';

/** The built-in effects run minified GLSL. Each one's file is named after its tag; this query gets it with its comments. */
const files = import.meta.glob<string>('../../../../shaders/*-*.glsl', {
  query: '?raw&as-written',
  import: 'default',
  eager: true,
});

function writtenGlsl(type: typeof NodeElement): string {
  while (!Object.hasOwn(type, 'effect')) type = Object.getPrototypeOf(type);
  const [, text] = Object.entries(files).find(([path]) => path.endsWith(`/${type.tag}.glsl`)) ?? [];
  return text ?? type.effect!.shader;
}

/** For an element whose class has the effect. A uniform that the reader adds gets an attribute, as in a shader effect. */
function classSource(element: NodeElement): ShaderSource {
  const type = element.constructor as typeof NodeElement;
  const original = type.effect!;
  const known = new Set(codeOf(original).uniforms.map(({ name }) => name));
  const addedTo = (effect: Effect) => codeOf(effect).uniforms.filter(({ name }) => !known.has(name));
  const glsl = writtenGlsl(type);
  let uniforms: Uniforms | undefined;

  function edited(shader: string): Effect | string {
    const effect = withNeeds({ ...original, shader });
    return review(effect, type.observedAttributes, addedTo(effect)) ?? effect;
  }
  return {
    text: glsl,
    effectWith: (shader) => (shader === glsl ? original : (refuseLength(shader) ?? edited(shader))),
    use: (effect) => (uniforms ??= new Uniforms(element)).use(effect, addedTo(effect)),
    warningsOf: (effect) => looseEnds(effect, original.passes?.flatMap(({ name }) => name ?? []) ?? []),
  };
}

const classSources = new WeakMap<Element, ShaderSource>();

/** Nothing while its shader is still on its way. */
export const sourceOf = (element: NodeElement & { shaderSource?: ShaderSource }): ShaderSource | undefined =>
  element.shaderSource ??
  (element.isIncomplete ? undefined : cached(classSources, element, () => classSource(element)));

/** Without the indentation that it had in its page. Every line stays where it was. */
export function outdent(glsl: string): string {
  const margins = glsl.match(/^[ \t]*(?=\S)/gm) ?? [];
  // Text on the line of an opening tag or quote has no margin.
  if (margins.length > 1 && /^\S/.test(glsl) && !margins.slice(1).includes('')) margins.shift();
  const least = margins.reduce((least, { length }) => Math.min(least, length), Infinity);
  return glsl.replace(/^[ \t]+/gm, (margin) => margin.slice(least)).trimEnd();
}
