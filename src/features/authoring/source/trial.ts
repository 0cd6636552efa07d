import type { NodeElement } from '../../../dom/node-element.ts';
import type { ShaderSource } from '../../../dom/shader-source.ts';
import { sceneOf } from '../../../dom/targets.ts';
import type { Effect } from '../../../effect/effect.ts';
import { effectsIn } from '../../../render/program-key.ts';
import { explain } from '../../../runtime/checks.ts';
import { shaderErrors } from '../../../scene/failures.ts';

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
