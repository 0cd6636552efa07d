import shader from '../shaders/section-cut.glsl?raw';
import { attribute } from '../src/dom/attribute-element.ts';
import { type AttributeType, flag, number, tidy, vector, type Vector } from '../src/dom/attribute-types.ts';
import { color } from '../src/dom/css-color.ts';
import { EffectElement } from '../src/dom/effect-element.ts';
import type { reglCommands } from '../src/gl/commands.ts';
import { standInModel } from '../src/model/built-in.ts';
import { builtInEffect } from '../src/render/built-in-effect.ts';
import { Caps } from '../src/features/section/caps.ts';
import { cutOf } from '../src/features/section/cut.ts';
import { openUp } from '../src/features/section/solids.ts';

const AXES: Record<string, Vector> = { x: [1, 0, 0], y: [0, 1, 0], z: [0, 0, 1] };

function direction(fallback: Vector): AttributeType<Vector> {
  const any = vector(fallback, { min: -1, max: 1, step: 0.05 });
  return {
    ...any,
    expected: 'x, y, z, or 3 numbers that are not all 0',
    parse(value, doubt) {
      const [, minus, name] = /^(?:\+|(-))?([xyz])$/.exec(tidy(value).toLowerCase()) ?? [];
      const parsed = name ? AXES[name].map((part) => (minus ? 0 - part : part)) : any.parse(value, doubt);
      return parsed?.some(Boolean) ? parsed : undefined;
    },
  };
}

const anyColor = color('auto');
const colorOrAuto: AttributeType<string> = {
  ...anyColor,
  expected: 'auto or a CSS colour',
  parse: (value, doubt) => (tidy(value).toLowerCase() === 'auto' ? 'auto' : anyColor.parse(value, doubt)),
};

const ring = standInModel('torus');
const lyingRing = { ...ring, nodes: [{ ...ring.nodes[0], rotation: [Math.SQRT1_2, 0, 0, Math.SQRT1_2] }] };

/**
 * Removes what lies beyond a plane or within a wedge, and fills the cut faces of solids.
 *
 * @tag section-cut
 */
export class SectionCut extends EffectElement {
  static override tag = 'section-cut';

  /** Points at the side that is removed, in the element's axes. */
  @attribute(direction([0, 0, 1])) normal!: Vector;
  /** How far along `normal` the cut lies from the element's origin. Without it, in the middle of what it covers. */
  @attribute(number(null, { min: -1, max: 1, step: 0.01 })) offset!: number | null;
  /** Removes only a slice of this many degrees, centred on `normal`. */
  @attribute(number(null, { min: 0, max: 360, step: 1, clamps: true })) wedge!: number | null;
  /** The direction of the wedge's edge: `x`, `y`, `z` or three numbers. */
  @attribute(direction([0, 1, 0])) wedgeAxis!: Vector;
  /** The flat colour of the cut faces. `auto` is each part's own, with a line around it. */
  @attribute(colorOrAuto) capColor!: string;
  /** Hatches the cut faces. */
  @attribute(flag()) hatch!: boolean;
  /** Lets the reader move the cut, and open or close a wedge, by mouse, touch and keyboard. */
  @attribute(flag()) handle!: boolean;

  /** Its passes are the props of {@link reglCommands}. */
  static override effect = builtInEffect({
    shader,
    passes: [{ name: 'caps' }],
    derive(inputs) {
      cutOf(inputs).derive(inputs);
      if (!inputs.values.capColor) inputs.set('capColor', 0, 0, 0, -1);
    },
    plan: (request) => [new Caps(request)],
    overrideMaterials: openUp,
    clips: (node, point) => cutOf(node).removes(point),
    ontoCutFace: (node, point) => cutOf(node).ontoFace(point),
    rebuildsOn: ['handle'],
    standInModels: () => [lyingRing],
  });
}
