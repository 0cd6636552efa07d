import {
  type Effect,
  effectsIn,
  explain,
  type NodeElement,
  sceneOf,
  shaderErrors,
  type ShaderSource,
} from '../../../core/index.ts';

/** Builds the draw list with another effect on the element, without drawing it, and returns any compile error. */
function compile(element: NodeElement, effect: Effect): string | undefined {
  const { node } = element;
  const scene = sceneOf(element);
  if (!scene?.loads) return undefined;
  const before = node.effect;
  node.effect = effect;
  // A pass that is not on show must compile too.
  const hidesPasses = !!element.shown.showPass;
  if (hidesPasses) element.drive('showPass', null);
  scene.restructure();
  scene.load();
  scene.build();
  const programKeys = [...(scene.list?.refs.programKeys ?? [])];
  const [failed] =
    programKeys.find(([program, programKey]) => effectsIn(programKey).includes(effect) && program.errors) ?? [];
  if (hidesPasses) element.drive('showPass', undefined);
  node.effect = before;
  scene.restructure();
  return failed && explain(failed.errors, effect);
}

/** Has the element draw with this shader. If it cannot, the element stays as it was, and the reason is returned. */
export function tryShader(element: NodeElement, source: ShaderSource, text: string): string | undefined {
  const effect = source.effectWith(text);
  if (typeof effect === 'string') return effect;
  const problem = shaderErrors.get(effect) ?? compile(element, effect);
  if (problem) return problem;
  element.clearFailures();
  source.use(effect);
  return undefined;
}
