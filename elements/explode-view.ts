import { attribute } from '../src/dom/attribute-element.ts';
import { flag, number, text, vector, type Vector } from '../src/dom/attribute-types.ts';
import { EffectElement } from '../src/dom/effect-element.ts';
import { standInModel } from '../src/model/built-in.ts';
import { Explosion } from '../src/features/explode/explosion.ts';
import { builtInEffect } from '../src/render/built-in-effect.ts';
import type { Coverage } from '../src/scene/scene-effect.ts';
import { cached } from '../src/util/cached.ts';

const cube = standInModel('box');
const octants = Array.from({ length: 8 }, (_, corner) => ({
  ...cube.nodes[0],
  translation: [1, 2, 4].map((bit) => (corner & bit ? 0.25 : -0.25)),
  scale: [0.5, 0.5, 0.5],
}));
const cubes = { ...cube, nodes: octants };

const explosions = new WeakMap<Coverage, Explosion>();

/**
 * Moves the parts of a model, and the meshes inside it, away from their common centre.
 *
 * @tag explode-view
 */
export class ExplodeView extends EffectElement {
  static override tag = 'explode-view';

  /** How far parts move: at 1, each is twice as far from the centre. */
  @attribute(number(0.5, { min: 0, max: 2, step: 0.01 })) amount!: number;
  /** Multiplies `amount` along each of the element's axes. `0 1 0` moves parts only up and down. */
  @attribute(vector([1, 1, 1], { spreads: true, min: 0, max: 2, step: 0.05 })) spread!: Vector;
  /** Sub-assemblies that each move as one: names separated by commas, with `*` as a wildcard. */
  @attribute(text('names')) together!: string | null;
  /** Draws a dashed arrow from where each part was. */
  @attribute(flag()) trail!: boolean;

  static override effect = builtInEffect({
    shader: '',
    restyle: (coverage) => cached(explosions, coverage, () => new Explosion(coverage)).apply(),
    rebuildsOn: ['together', 'trail'],
    standInModels: () => [cubes],
  });
}
