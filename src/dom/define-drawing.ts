import { type Attributes, createTag, type Properties } from './define-effect.ts';
import { NodeElement } from './node-element.ts';
import { define } from './registry.ts';
import type { DrawingDefinition, DrawingEffect } from './drawing-definition.ts';

/** Registers a new tag that draws with regl commands of its author's, and returns its class. */
export function defineDrawing<A extends Attributes>(
  tag: string,
  definition: DrawingDefinition<A>,
): new () => NodeElement & Properties<A> {
  const { attributes = {} as Attributes, animated } = definition;
  // The plugin in drawings.ts, which is fetched on demand, gives it the rest.
  const effect: DrawingEffect = { shader: '', animated, drawing: definition };
  const textures = Object.keys(attributes).filter((name) => attributes[name].kind === 'url');
  const Defined = createTag(NodeElement, tag, effect, attributes, textures);
  define(Defined);
  return Defined as never;
}
