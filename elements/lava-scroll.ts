import shader from '../shaders/lava-scroll.glsl?raw';
import { attribute } from '../src/dom/attribute-element.ts';
import { choice, number } from '../src/dom/attribute-types.ts';
import { color } from '../src/dom/css-color.ts';
import { EffectElement } from '../src/dom/effect-element.ts';
import type { reglCommands } from '../src/gl/commands.ts';
import { overrideFlowMaterials } from '../src/scene/flow-materials.ts';
import { builtInEffect } from '../src/render/built-in-effect.ts';

const SPEED = { min: -10, max: 10, step: 0.1 };

/**
 * Makes textures flow. Its `texture` goes on all that it covers.
 *
 * @tag lava-scroll
 */
export class LavaScroll extends EffectElement {
  static override tag = 'lava-scroll';

  /** Twentieths of the texture per second, toward its left. */
  @attribute(number(2, SPEED)) speedX!: number;
  /** Twentieths of the texture per second, toward its bottom. */
  @attribute(number(2, SPEED)) speedY!: number;
  /** Multiplies the texture. */
  @attribute(color('white')) tint!: string;
  /** The built-in texture, for a mesh that has none. */
  @attribute(choice(['lava', 'water'], 'lava')) preset!: 'lava' | 'water';

  /** Its passes are the props of {@link reglCommands}. */
  static override effect = builtInEffect({
    shader,
    // Whole tiles are dropped here, in double precision, so that it stays smooth after days.
    derive: ({ values, time, set }) =>
      set('scroll', ((values.speedX * time) / 20) % 1, ((values.speedY * time) / 20) % 1),
    animated: ({ speedX, speedY }) => !!(speedX || speedY),
    standIn: 'sphere',
    overrideMaterials: overrideFlowMaterials,
    rebuildsOn: ['preset'],
  });
}
