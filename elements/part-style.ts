import { attribute } from '../src/dom/attribute-element.ts';
import { flag, number, SHARE, text, vector, type Vector } from '../src/dom/attribute-types.ts';
import { color } from '../src/dom/css-color.ts';
import { TreeElement } from '../src/dom/tree-element.ts';
import { applyStyle, overrideMaterials } from '../src/features/style/styles.ts';
import { builtInEffect } from '../src/render/built-in-effect.ts';

/** It has no place of its own, so its axes are its parent's. */
const UNPLACED = { position: [0, 0, 0], rotation: [0, 0, 0], scale: [1, 1, 1], animation: null };

/**
 * Recolours, ghosts, moves or turns parts of its parent's models. Where two set the same thing, the later wins.
 *
 * @tag part-style
 * @attr {boolean} hidden - Switches it off.
 * @fires {EffectLoadEvent} effect-load - Its texture is ready.
 * @fires {EffectErrorEvent} effect-error - Its texture cannot be used.
 * @fires {EffectWarningEvent} effect-warning - It has ignored a value or a name.
 */
export class PartStyle extends TreeElement {
  static override tag = 'part-style';

  /** The parts that it styles. */
  @attribute({ ...text('names'), fallback: '*' }) parts!: string;
  /** Replaces their own colour and texture. With `texture`, it tints that. */
  @attribute(color(null)) color!: string | null;
  /** The URL of a texture that replaces their own colours. */
  @attribute(text('url')) texture!: string | null;
  /** Replaces their own. */
  @attribute(number(null, SHARE)) metalness!: number | null;
  /** Replaces their own. */
  @attribute(number(null, SHARE)) roughness!: number | null;
  /** Their emissive colour. */
  @attribute(color(null)) emissive!: string | null;
  /** How much light passes through them, as through glass. */
  @attribute(number(null, SHARE)) transmission!: number | null;
  /** Below 0.5 they are ghosts, and at 0 they are not drawn. */
  @attribute(number(null, SHARE)) opacity!: number | null;
  /** How far they move, in its parent's axes. */
  @attribute(vector(null, { min: -1, max: 1, step: 0.01 })) move!: Vector | null;
  /** Degrees about its parent's x, y and z, around `pivot`. */
  @attribute(vector(null, { min: -180, max: 180, step: 1 })) turn!: Vector | null;
  /** The point that they turn about, in the first part's own axes as an `anchor-point` is. Without it, their middle. */
  @attribute(vector(null, { min: -1, max: 1, step: 0.01 })) pivot!: Vector | null;
  /** Draws a dashed arrow from where each moved part was. */
  @attribute(flag()) trail!: boolean;
  /** What readers are told that they are called. */
  @attribute(text()) label!: string | null;

  static override effect = builtInEffect({
    shader: '',
    restyle: applyStyle,
    overrideMaterials,
    rebuildsOn: ['transmission', 'trail', 'label'],
    cascades: true,
  });

  constructor() {
    super();
    Object.assign(this.shown, UNPLACED);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.querySelector('[src],[shape]')) {
      this.warn(
        'styles the models of its parent, so it belongs inside a mesh and not around one. Is its end tag missing?',
      );
    }
  }
}
