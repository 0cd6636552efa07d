import { attribute, AttributeElement } from '../src/dom/attribute-element.ts';
import { type AttributeType, choice, flag, number, text, vector, type Vector } from '../src/dom/attribute-types.ts';
import {
  type Blend,
  blends,
  comparison,
  type Comparison,
  stencilOperation,
  type StencilOperation,
} from '../src/features/authoring/pass-state.ts';

/** A flag whose default depends on the kind of pass. */
const optionalFlag = (): AttributeType<boolean | null> => ({ ...flag(), fallback: null });
const BYTE = { min: 0, max: 255, step: 1, clamps: true };

/**
 * One pass of a `<shader-effect>`: it draws what the effect covers once, with its own depth, blend, cull and stencil state.
 *
 * @tag effect-pass
 */
export class EffectPass extends AttributeElement {
  static override tag = 'effect-pass';

  /** The GLSL function that gives the colour, in place of base colour and lighting. Without it, the normal pass. */
  @attribute(text()) name!: string | null;
  /** Makes it a fullscreen pass, which draws no meshes. The surface starts as what has been drawn so far. */
  @attribute(flag()) screen!: boolean;
  /** How a fragment's depth must compare with what is there. By default `lequal`, or `always` for a screen pass. */
  @attribute(comparison()) depthTest!: Comparison | null;
  /** `false` leaves the depth buffer as it is, which a screen pass does by default. */
  @attribute(optionalFlag()) depthWrite!: boolean | null;
  /** `false` draws to depth and stencil alone. */
  @attribute(optionalFlag()) colorWrite!: boolean | null;
  /** How its colour is blended. By default `over` for a named pass over meshes, and otherwise `none`. */
  @attribute(choice(blends, null, { alpha: 'over', additive: 'add', off: 'none' })) blend!: Blend | null;
  /** Which faces are culled. By default `back`, unless the material is double-sided. */
  @attribute(choice(['back', 'front', 'none'], null, { off: 'none' })) cull!: 'back' | 'front' | 'none' | null;
  /** Draws only the nearest of its surfaces at each pixel, and that only once. */
  @attribute(flag()) nearest!: boolean;
  /** Keeps only fragments whose alpha is at least the first number and below the second. */
  @attribute(vector(null, { size: 2, min: 0, max: 1.01, step: 0.01 })) alphaRange!: Vector | null;
  /** Whether it can be picked. By default the normal pass can, or where there is none, every pass over meshes. */
  @attribute(optionalFlag()) pick!: boolean | null;
  /** How `stencil-ref` must compare with the stencil. By default `always`. */
  @attribute(comparison()) stencilTest!: Comparison | null;
  /** What the stencil is compared with, and what `replace` writes. */
  @attribute(number(1, BYTE)) stencilRef!: number;
  /** What happens to the stencil where a fragment is drawn. By default `keep`. */
  @attribute(stencilOperation()) stencilPass!: StencilOperation | null;
  /** The same, where it fails the stencil test. */
  @attribute(stencilOperation()) stencilFail!: StencilOperation | null;
  /** The same, where it fails the depth test. */
  @attribute(stencilOperation()) stencilDepthFail!: StencilOperation | null;

  override connectedCallback(): void {
    super.connectedCallback();
    if (!this.closest('shader-effect')) this.warn('does nothing outside a <shader-effect>.');
  }

  // Its effect watches it.
  protected override valueChanged(): void {}

  protected override probeAdded(): void {}
}
