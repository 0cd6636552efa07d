import type { Effect } from '../effect/effect.ts';
import { codeOf, isSampler } from '../effect/glsl.ts';
import { withNeeds } from '../effect/needs.ts';
import { findStrayPass } from '../effect/passes.ts';
import type { AttributeType } from './attribute-types.ts';
import type { NodeElement } from './node-element.ts';
import { define } from './registry.ts';
import { EffectElement, HoverElement } from './effect-element.ts';

export type Attributes = Record<string, AttributeType>;

export interface EffectDefinition<A extends Attributes> extends Effect {
  /** By property name. Each sets the uniform of that name. */
  attributes?: A;
}

export type Properties<A extends Attributes> = { [Name in keyof A]: A[Name]['fallback'] };

/** The class of an author's tag. Its node loads an image for each of the attributes that `textures` names. */
export function createTag(
  Base: typeof NodeElement,
  tag: string,
  effect: Effect,
  attributes: Attributes,
  textures: string[],
): CustomElementConstructor & { tag: string } {
  class Defined extends Base {
    constructor() {
      super();
      for (const name of textures) {
        (this.node.pictures ??= {})[name] = undefined;
        this.valueChanged(name);
      }
    }
  }
  Defined.tag = tag;
  Defined.effect = effect;
  for (const name in attributes) {
    if (name in Defined.prototype) throw new Error(`<${tag}> already has "${name}".`);
    Defined.declareAttribute(name, attributes[name]);
  }
  return Defined;
}

/** Registers a new tag for an effect, and returns its class. */
export function defineEffect<A extends Attributes>(
  tag: string,
  definition: EffectDefinition<A>,
): new () => EffectElement & Properties<A> {
  const { attributes = {} as Attributes, derive, passes } = definition;
  const effect = withNeeds({ standIn: passes?.[0]?.screen ? undefined : 'sphere', ...definition });
  const { uniforms } = codeOf(effect);
  const samplers = uniforms.filter(isSampler).map(({ name }) => name);
  const Defined = createTag(effect.hover ? HoverElement : EffectElement, tag, effect, attributes, samplers);
  for (const { name, size } of uniforms) {
    const isSet = size ? derive || attributes[name] : samplers.includes(name) && attributes[name]?.kind === 'url';
    if (!isSet) throw new Error(`<${tag}> has no attribute that can set "${name}".`);
  }
  const stray = findStrayPass(effect);
  if (stray) throw new Error(`<${tag}> has no GLSL function for its pass "${stray.name ?? ''}".`);
  define(Defined);
  return Defined as never;
}
