// Why moving a control would change nothing just now.
import { codeOf, hasKeyLight, type LiveScene, type SceneNode, sceneOf, type Values } from '../../core/index.ts';
import { isDeclared, type AttributeRef } from './binding.ts';

/** By property name: the properties that win over it once they are set. */
const overriders: Record<string, string[]> = {
  fadeSlope: ['fadeStart', 'fadeEnd'],
  fadeOffset: ['fadeStart', 'fadeEnd'],
  mode: ['fadeOrigin'],
  preset: ['texture'],
  shape: ['src'],
  paused: ['time'],
  cameraOrbit: ['cameraPosition'],
};

/** By property name: the property without which it does nothing, on an element that has both. */
const prerequisites: Record<string, string> = { wedgeAxis: 'wedge', pivot: 'turn', trail: 'move' };

const NEEDS_HOVER = /^(active|eachPart|linkedTo|showName)$/;

const shadingOf = (node?: SceneNode): string | undefined => node && (node.values.shading ?? shadingOf(node.parent));

export const lacksHover = ({ element: { node }, name }: AttributeRef): boolean =>
  !!node && NEEDS_HOVER.test(name) && !node.effect?.hover;

export const isAuthorOnly = (ref: AttributeRef): boolean =>
  /^(reach|crossOrigin|loading)$/.test(ref.name) && isDeclared(ref);

function isUnusedUniform({ element: { node }, name }: AttributeRef): boolean {
  if (!node?.effect || node.effect.derive) return false;
  const { uniforms, source, prefix } = codeOf(node.effect);
  // One mention is its declaration.
  return uniforms.some((uniform) => uniform.name === name) && source.split(RegExp(`\\b${prefix}${name}\\b`)).length < 3;
}

/** For an attribute of the scene itself. */
function idleReasonInScene(name: string, scene: LiveScene): string | undefined {
  const { values, nodes, effects, host } = scene;
  if (name === 'skybox' && !values.environment) return 'It needs an environment.';
  if (/^m(in|ax)Zoom$/.test(name) && !values.cameraControls) return 'It needs camera-controls.';
  if (/^(step|scrollSteps)$/.test(name) && !host.element.querySelector('effect-step')) return 'The scene has no steps.';

  const uses = (shading: string) => [scene, ...nodes].some((each) => each.values.shading === shading);
  const isRead = effects.some(({ effect }) => codeOf(effect!).source.includes(name));
  const isForLit = /^(lightDirection|lightColor|ambient)$/.test(name) && !uses('lambert') && !isRead;
  const isForPbr = name.startsWith('environment') && !values.skybox;
  if ((isForLit || isForPbr) && !uses('pbr')) return `${values.shading} shading does not use it.`;
  if (isForLit && name === 'lightColor' && !hasKeyLight(scene)) return 'With an environment, it needs light-direction.';
  return undefined;
}

export function idleReason(ref: AttributeRef): string | undefined {
  const { element, name } = ref;
  const { node } = element;
  const values: Values = element.shown;
  if (lacksHover(ref)) return 'The shader does not use hover.';
  if (isUnusedUniform(ref)) return 'The shader does not use it.';
  if (!isDeclared(ref)) return undefined;

  const winner = Object.hasOwn(overriders, name) && overriders[name].find((other) => (values[other] ?? null) !== null);
  if (winner) return `${element.findType(winner)![1].attribute} overrides it.`;
  if (/^(eachPart|showName)$/.test(name)) return 'It shows under the pointer.';
  if (Object.hasOwn(prerequisites, name) && values[prerequisites[name]] === null)
    return `It needs a ${prerequisites[name]}.`;
  if (/^animation./.test(name) && values.animation === null) return 'No animation is playing.';
  if (/^(metalness|roughness)$/.test(name)) {
    const shading = shadingOf(node) ?? sceneOf(element)?.values.shading;
    if (shading && shading !== 'pbr') return `${shading} shading does not use it.`;
  }
  const scene = sceneOf(element);
  return element === scene?.host.element ? idleReasonInScene(name, scene) : undefined;
}
