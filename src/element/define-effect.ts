import type { Effect } from '../effect/effect.ts';
import { codeOf } from '../effect/glsl.ts';
import { uniformType, withNeeds } from '../effect/uniform-types.ts';
import type { AttributeType } from './attribute-types.ts';
import { define } from './define.ts';
import { EffectElement, HoverElement } from './effect-element.ts';

type Attributes = Record<string, AttributeType>;

export interface EffectDefinition<A extends Attributes> extends Effect {
  /** By property name. Without it, each uniform becomes an attribute. */
  attributes?: A;
}

type Properties<A extends Attributes> = { [Name in keyof A]: A[Name]['fallback'] };

/** Registers a new tag for an effect, and returns its class. */
export function defineEffect<A extends Attributes>(
  tag: string,
  definition: EffectDefinition<A>,
): new () => EffectElement & Properties<A> {
  const effect = withNeeds({ standIn: 'sphere', ...definition });
  const code = codeOf(effect);
  class Defined extends (effect.hover ? HoverElement : EffectElement) {
    static override tag = tag;
    static override effect = effect;
  }
  const inferred = code.uniforms.map((uniform) => [uniform.name, uniformType(uniform, code)] as const);
  for (const [name, type] of definition.attributes ? Object.entries(definition.attributes) : inferred) {
    if (name in Defined.prototype) throw new Error(`<${tag}> already has "${name}". Give it another name.`);
    Defined.declareAttribute(name, type);
  }
  for (const { name, type, size } of code.uniforms)
    if (!size) throw new Error(`<${tag}>: "${name}" cannot be a ${type}.`);
  define(Defined);
  return Defined as never;
}
