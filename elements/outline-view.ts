import shader from '../shaders/outline-view.glsl?raw';
import { attribute } from '../src/dom/attribute-element.ts';
import { number } from '../src/dom/attribute-types.ts';
import { color } from '../src/dom/css-color.ts';
import { EffectElement } from '../src/dom/effect-element.ts';
import type { reglCommands } from '../src/gl/commands.ts';
import { builtInEffect } from '../src/render/built-in-effect.ts';
import { planOutline } from '../src/features/outline/passes.ts';

/**
 * Draws a line of even width around the silhouette of what it covers.
 *
 * @tag outline-view
 */
export class OutlineView extends EffectElement {
  static override tag = 'outline-view';

  /** The colour of the line. */
  @attribute(color('orange')) outlineColor!: string;
  /** The width of the line, in CSS pixels. */
  @attribute(number(3, { min: 0, max: 64, step: 0.5, clamps: true })) outlineWidth!: number;

  /** Its passes are the props of {@link reglCommands}. */
  static override effect = builtInEffect({
    shader,
    derive: ({ opacity, set }) => set('strength', opacity),
    passes: [{ name: 'outline' }],
    standIn: 'torus',
    plan: planOutline,
  });
}
