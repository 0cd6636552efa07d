import { mat4 } from 'gl-matrix';
import shader from '../shaders/height-gradient.glsl?raw';
import type { Effect } from '../src/effect/effect.ts';
import { attribute } from '../src/dom/attribute-element.ts';
import { choice, number } from '../src/dom/attribute-types.ts';
import { color } from '../src/dom/css-color.ts';
import { EffectElement } from '../src/dom/effect-element.ts';
import type { reglCommands } from '../src/gl/commands.ts';
import { identity, longestSide, middle, side, transformed } from '../src/math/box.ts';

const toElement = identity();

/**
 * Replaces the base colour by a blend of two, by height.
 *
 * @tag height-gradient
 */
export class HeightGradient extends EffectElement {
  static override tag = 'height-gradient';

  /** The colour at the top. */
  @attribute(color('red')) upColor!: string;
  /** The colour at the bottom. */
  @attribute(color('#00ff00')) downColor!: string;
  /** The height of the even mix. */
  @attribute(number(0, { min: -1, max: 1, step: 0.01 })) center!: number;
  /** How far the blend reaches above and below. 0 gives a hard edge. */
  @attribute(number(0.2, { min: 0, max: 1, step: 0.01 })) radius!: number;
  /** The axis that counts as height. */
  @attribute(choice(['x', 'y', 'z'], 'y')) axis!: 'x' | 'y' | 'z';
  /** `bounds` runs from −0.5 to 0.5 over what it covers; the others are in its own or the world's units. */
  @attribute(choice(['bounds', 'object', 'world'], 'bounds')) space!: 'bounds' | 'object' | 'world';

  /** Its passes are the props of {@link reglCommands}. */
  static override effect: Effect = {
    shader,
    derive(inputs) {
      const { space } = inputs.values;
      const axis = 'xyz'.indexOf(inputs.values.axis);
      if (space === 'world') mat4.identity(toElement);
      else mat4.invert(toElement, inputs.world);

      let [scale, zero] = [1, 0];
      if (space === 'bounds') {
        const { box } = inputs;
        const isFlat = !(side(box, axis) > longestSide(box) * 1e-6);
        [scale, zero] = isFlat ? [0, 0] : [1 / side(box, axis), middle(box, axis)];
      }
      const row = (column: number) => toElement[column * 4 + axis] * scale;
      const { origin } = inputs;
      const atOrigin = transformed(toElement, axis, origin[0], origin[1], origin[2]);
      inputs.set('height', row(0), row(1), row(2), (atOrigin - zero) * scale);
    },
    standIn: 'capsule',
  };
}
