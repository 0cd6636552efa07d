import type { Comparison, StencilFunction, StencilOperation } from '../gl/commands.ts';
import type { Box } from '../math/box.ts';
import type { ShapeName } from '../model/shapes.ts';

/** An element's parsed attributes by property name. A colour is `[r, g, b, a]`, in sRGB from 0 to 1. */
// oxlint-disable-next-line no-explicit-any -- each effect knows the types of its own attributes
export type Values = Readonly<Record<string, any>>;

/** One drawing of what an effect covers. The defaults are those of an opaque mesh. */
export interface Pass {
  /**
   * A GLSL function of the effect, `void name(inout Surface s)`, that stands in for base colour and lighting.
   * `PASS_name` is defined in this pass alone. Without a name, the pass draws the ordinary lit surface.
   */
  name?: string;
  /** Whether it comes before the normal pass; it comes after by default. */
  before?: boolean;
  /** Draws the whole picture instead of meshes. With `'reads'`, the surface starts as what is drawn so far. */
  screen?: true | 'reads';
  depthTest?: Comparison;
  depthWrite?: boolean;
  colorWrite?: boolean;
  blend?: 'over' | 'add';
  /** By default, back faces unless the material is two-sided. */
  cull?: 'back' | 'front' | 'none';
  /** The stencil starts at 0 for each element, and keeps its marks from one of its passes to the next. */
  stencil?: { func: StencilFunction; front?: StencilOperation; back?: StencilOperation };
  /** Keeps only fragments whose alpha is at least the first number and below the second. */
  alphaRange?: [number, number];
  /** Draws only the nearest of the surfaces at a pixel, and that only once. */
  nearest?: boolean;
  /** Whether `name` gives every surface the same colour, in which case any of them will do for the nearest. */
  flat?: (values: Values) => boolean;
  /** Whether its GLSL calls `layerDepth()`. */
  readsLayer?: (values: Values) => boolean;
  /** Whether it takes the pointer. */
  pick?: boolean;
}

/** What an effect may work its uniforms out from. It is asked again whenever something that it read changes. */
export interface Inputs {
  readonly values: Values;
  /** The scene's clock, in seconds. */
  readonly time: number;
  readonly camera: { readonly eye: ArrayLike<number>; readonly forward: ArrayLike<number> };
  /** From the element's axes to the world's, as a column-major 4 × 4 matrix. */
  readonly world: Float64Array;
  /** The point of the world that `s.fromOrigin` is measured from. It is near the camera when that is far out. */
  readonly origin: ArrayLike<number>;
  /** Its element's, times that of its ancestors. */
  readonly opacity: number;
  /** The rest-pose box of all that the effect covers, in its element's axes. */
  readonly box: Box;
  /** Sets a uniform. */
  set: (name: string, x: number, y?: number, z?: number, w?: number) => void;
}

export interface Effect {
  /**
   * GLSL that defines any of the hooks `vertex`, `uv`, `color`, `glow` and `alpha`.
   * Each uniform takes the value of the property of the same name, unless `derive` sets it.
   */
  shader: string;
  derive?: (inputs: Inputs) => void;
  /** Further passes over all that it covers. Where it is nested in itself, the innermost draws them. */
  passes?: Pass[];
  /** Changes the state of the normal pass of what it covers, or with `false`, leaves that pass out. */
  normalPass?: Pass | false;
  /** Gives its GLSL `hover`. With `'only'`, its hooks run only while that is above 0. */
  hover?: true | 'only';
  /** Whether it needs a frame whenever the clock moves. */
  animated?: (values: Values) => boolean;
  /** How far its `vertex` hook moves things at most, in the world's units. The automatic camera leaves room for it. */
  reach?: (values: Values) => number;
  /** What it shows when it has no mesh. */
  standIn?: ShapeName;
}
