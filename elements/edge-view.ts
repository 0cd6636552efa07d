import shader from '../shaders/edge-view.glsl?raw';
import { attribute } from '../src/dom/attribute-element.ts';
import { flag, number } from '../src/dom/attribute-types.ts';
import { color } from '../src/dom/css-color.ts';
import { EffectElement } from '../src/dom/effect-element.ts';
import type { reglCommands } from '../src/gl/commands.ts';
import { builtInEffect } from '../src/render/built-in-effect.ts';
import { planEdges } from '../src/features/edges/passes.ts';

/**
 * Draws creases, borders between parts and silhouettes, as in a technical drawing.
 *
 * @tag edge-view
 */
export class EdgeView extends EffectElement {
  static override tag = 'edge-view';

  /** The colour of the lines. */
  @attribute(color('#1c1d22')) lineColor!: string;
  /** The width of the lines, in CSS pixels. */
  @attribute(number(1, { min: 0, max: 16, step: 0.25, clamps: true })) lineWidth!: number;
  /** Faces that meet at more than this many degrees get a line between them. */
  @attribute(number(30, { min: 0, max: 180, step: 1, clamps: true })) creaseAngle!: number;
  /** Also draws the lines that are hidden, faintly. */
  @attribute(flag()) hiddenLines!: boolean;

  /** Its passes are the props of {@link reglCommands}. */
  static override effect = builtInEffect({
    shader,
    passes: [{ name: 'edges' }],
    standIn: 'cylinder',
    plan: planEdges,
    rebuildsOn: ['hiddenLines'],
    lineStyle: ({ values }) => [values.lineColor, values.lineWidth],
  });
}
