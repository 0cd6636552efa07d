import { mat4 } from 'gl-matrix';
import shader from '../shaders/section-cut.glsl?raw';
import type { Effect } from '../src/effect/effect.ts';
import { attribute } from '../src/dom/attribute-element.ts';
import { type AttributeType, number, vector, type Vector } from '../src/dom/attribute-types.ts';
import { color } from '../src/dom/css-color.ts';
import { EffectElement } from '../src/dom/effect-element.ts';
import { identity, length, middle } from '../src/math/box.ts';
import { standInModel } from '../src/model/built-in.ts';
import { extend } from '../src/render/extension.ts';
import { openShells, planCaps } from '../src/features/section/caps.ts';

const anyVector = vector([0, 0, 1], { min: -1, max: 1, step: 0.05 });
const direction: AttributeType<Vector> = {
  ...anyVector,
  expected: '3 numbers that are not all 0',
  parse(value, doubt) {
    const parsed = anyVector.parse(value, doubt);
    return parsed?.some(Boolean) ? parsed : undefined;
  },
};

const ring = standInModel('torus');
const lyingRing = { ...ring, nodes: [{ ...ring.nodes[0], rotation: [Math.SQRT1_2, 0, 0, Math.SQRT1_2] }] };
const toElement = identity();

/**
 * Removes what lies beyond a plane, and fills the cut faces of closed meshes.
 *
 * @tag section-cut
 */
export class SectionCut extends EffectElement {
  static override tag = 'section-cut';

  /** Points at the side that is removed, in the element's axes. */
  @attribute(direction) normal!: Vector;
  /** How far along `normal` the plane lies from the element's origin. Without it, half-way through what it covers. */
  @attribute(number(null, { min: -1, max: 1, step: 0.01 })) offset!: number | null;
  /** The flat colour of the cut faces. */
  @attribute(color('#e5533d')) capColor!: string;

  static override effect: Effect = extend(
    {
      shader,
      derive(inputs) {
        const [x, y, z] = inputs.values.normal;
        const { offset } = inputs.values;
        const along =
          offset === null
            ? x * middle(inputs.box, 0) + y * middle(inputs.box, 1) + z * middle(inputs.box, 2)
            : offset * length(x, y, z);
        mat4.invert(toElement, inputs.world);
        const row = (at: number) => x * toElement[at * 4] + y * toElement[at * 4 + 1] + z * toElement[at * 4 + 2];
        const size = length(row(0), row(1), row(2));
        const { origin } = inputs;
        const atOrigin = row(0) * origin[0] + row(1) * origin[1] + row(2) * origin[2] + row(3);
        inputs.set('plane', row(0) / size, row(1) / size, row(2) / size, (atOrigin - along) / size);
      },
    },
    { plan: planCaps, dress: openShells, opens: true, standIn: () => lyingRing },
  );
}
