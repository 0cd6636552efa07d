import type { Effect } from '../effect/effect.ts';
import { codeOf, isSampler } from '../effect/glsl.ts';
import { withNeeds } from '../effect/needs.ts';
import { findStrayPass } from '../effect/passes.ts';
import type { AttributeType } from './attribute-types.ts';
import { define } from './registry.ts';
import { EffectElement, HoverElement } from './effect-element.ts';

type Attributes = Record<string, AttributeType>;

export interface EffectDefinition<A extends Attributes> extends Effect {
  /** By property name. Each sets the uniform of that name. */
  attributes?: A;
}

type Properties<A extends Attributes> = { [Name in keyof A]: A[Name]['fallback'] };

/** Registers a new tag for an effect, and returns its class. */
export function defineEffect<A extends Attributes>(
  tag: string,
  definition: EffectDefinition<A>,
): new () => EffectElement & Properties<A> {
  const { attributes = {} as Attributes, derive, passes } = definition;
  const effect = withNeeds({ standIn: passes?.[0]?.screen ? undefined : 'sphere', ...definition });
  const { uniforms } = codeOf(effect);
  const pictures = uniforms.filter(isSampler).map(({ name }) => name);
  class Defined extends (effect.hover ? HoverElement : EffectElement) {
    constructor() {
      super();
      for (const name of pictures) {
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
  for (const { name, size } of uniforms) {
    const isSet = size ? derive || attributes[name] : pictures.includes(name) && attributes[name]?.kind === 'url';
    if (!isSet) throw new Error(`<${tag}> has no attribute that can set "${name}".`);
  }
  const stray = findStrayPass(effect);
  if (stray) throw new Error(`<${tag}> has no GLSL function for its pass "${stray.name ?? ''}".`);
  define(Defined);
  return Defined as never;
}
