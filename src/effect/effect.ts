import type { Box } from '../math/box.ts';
import type { ComparisonOperatorType, StencilFunction, StencilOperation } from 'regl';
import type { Target } from '../gl/commands.ts';
import type { Output } from '../gl/interface.ts';
import type { Material, Model, Picture } from '../model/model.ts';
import type { ShapeName } from '../model/shapes.ts';
import type { Step } from '../render/steps.ts';
import type { Draw } from '../render/draws.ts';
import type { Item } from '../scene/items.ts';
import type { Stage } from '../render/plan.ts';
import type { SceneNode } from '../scene/node.ts';

/** An element's parsed attributes by property name. A colour is `[r, g, b, a]`, in sRGB from 0 to 1. */
// oxlint-disable-next-line no-explicit-any -- each effect knows the types of its own attributes
export type Values = Readonly<Record<string, any>>;

/** One drawing of what an effect covers. The defaults are those of an opaque mesh. */
export interface Pass {
  /**
   * A GLSL function of the effect, `void name(inout Surface s)`, that stands in for base colour and lighting.
   * `PASS_name` is defined in this pass alone.
   */
  name?: string;
  /** Whether it comes before the normal pass; it comes after by default. */
  before?: boolean;
  /** Draws the whole picture instead of meshes. With `'reads'`, the surface starts as what is drawn so far. */
  screen?: true | 'reads';
  depthTest?: ComparisonOperatorType;
  depthWrite?: boolean;
  colorWrite?: boolean;
  blend?: 'over' | 'add';
  /** By default, back faces unless the material is two-sided. */
  cull?: 'back' | 'front' | 'none';
  /** The stencil starts at 0 for each run of passes that use it. */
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
  /** Takes charge of the drawing, for what state cannot describe. It must leave GL as it found it. */
  run?(step: Step, draw: (draws: Draw[], output: Output) => void, output: Output, target: Target): void;
}

/** What an effect may work its uniforms out from. It is asked again whenever something that it read changes. */
export interface Inputs {
  readonly values: Values;
  /** The scene's clock, in seconds. */
  readonly time: number;
  readonly camera: { readonly eye: ArrayLike<number>; readonly forward: ArrayLike<number> };
  /** From the element's axes to the world's, as a column-major 4 × 4 matrix. */
  readonly world: Float64Array;
  /** Its element's, times that of its ancestors. */
  readonly opacity: number;
  /** The rest-pose box of all that the effect covers, in its element's axes. */
  readonly box: Box;
  /** Sets a uniform. */
  set: (name: string, x: number, y?: number, z?: number, w?: number) => void;
}

/** Pictures and finish for a covered mesh. */
export interface Coat extends Partial<Pick<Material, 'roughness' | 'metalness'>> {
  baseMap: Picture;
  normalMap?: Picture;
  /** How much its bright parts light themselves, from 0 to 1. */
  selfLit?: number;
}

/** All that the renderer knows of an effect. */
export interface Effect {
  /**
   * GLSL that defines any of the hooks `vertex`, `uv`, `color`, `glow` and `alpha`.
   * Each uniform takes the value of the property of the same name, unless `derive` sets it.
   */
  shader: string;
  derive?: (inputs: Inputs) => void;
  /** Further passes over all that it covers. Where it is nested in itself, the innermost draws them. */
  passes?: Pass[];
  /** Shares out its passes among what it covers, in place of one run of each over all. */
  arrange?(items: Item[], owner: SceneNode): Stage[];
  /** Whether it cuts solids open, so that other effects need their back faces for a whole silhouette. */
  opens?: boolean;
  /** Gives its GLSL `partValue`, a number for each part that it covers, in place of `hover`. */
  partValue?: (item: Item, owner: SceneNode) => number;
  /** Passes that stand in for the normal pass of each opaque mesh that it covers. */
  surface?: Pass[];
  /** Gives its GLSL `hover`. With `'only'`, its hooks run only while that is above 0. */
  hover?: true | 'only';
  /** Whether it needs a frame whenever the clock moves. */
  animated?: (values: Values) => boolean;
  /** Puts the element's `texture` on all that it covers, and this coat on what has no texture at all. */
  coat?(values: Values): Coat;
  /** What it shows when it has no mesh. */
  standIn?: ShapeName | Model;
  /** Whether the stand-in needs a wall in front of it. */
  standInWall?: boolean;
}
