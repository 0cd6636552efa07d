import type { Attributes } from './define-effect.ts';
import type { Effect, Values } from '../effect/effect.ts';
import type { Regl } from '../gl/gpu.ts';
import type { BuiltInEffect } from '../render/built-in-effect.ts';

/** What a drawing adds to regl's context. Matrices are column-major. */
export interface DrawingContext {
  /** From the element's axes to the world's. */
  model: number[];
  view: number[];
  projection: number[];
  /** The camera's position in the world. */
  eye: number[];
  /** The scene's clock, in seconds. */
  time: number;
  /** Device pixels to a CSS pixel. */
  pixelRatio: number;
}

/** A regl command, or any function that calls some. */
export type DrawFunction = (props: Values, context: DrawingContext) => void;

export interface DrawingDefinition<A extends Attributes = Attributes> extends Pick<Effect, 'animated'> {
  /** By property name. Each is the prop of that name. */
  attributes?: A;
  /** The lowest and the highest corner of what it draws, in its element's axes, for the automatic camera. */
  bounds?: [min: number[], max: number[]];
  /** Makes its commands and their resources, once for all its elements, and again after a lost context. */
  create(regl: Regl): DrawFunction | ((props: never) => void);
}

/** The effect of a tag that `defineDrawing()` has made. */
export interface DrawingEffect extends BuiltInEffect {
  drawing: DrawingDefinition;
}
