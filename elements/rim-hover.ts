import shader from '../shaders/rim-hover.glsl?raw';
import type { Effect } from '../src/effect/effect.ts';
import { attribute } from '../src/dom/attribute-element.ts';
import { choice, number } from '../src/dom/attribute-types.ts';
import { color } from '../src/dom/css-color.ts';
import { HoverElement } from '../src/dom/effect-element.ts';
import type { reglCommands } from '../src/gl/commands.ts';

/**
 * Lights the edges of what it covers while the pointer is over it.
 *
 * @tag rim-hover
 */
export class RimHover extends HoverElement {
  static override tag = 'rim-hover';

  /** The colour of the light. */
  @attribute(color('white')) rimColor!: string;
  /** The higher, the thinner the rim. */
  @attribute(number(3, { min: 0, max: 8, step: 0.1 })) rimPower!: number;
  /** `over` mixes toward the colour instead of adding it, so that the rim shows on white parts. */
  @attribute(choice(['add', 'over'], 'add')) rimBlend!: 'add' | 'over';

  /** Its passes are the props of {@link reglCommands}. */
  static override effect: Effect = { shader, hover: 'only', standIn: 'sphere' };
}
