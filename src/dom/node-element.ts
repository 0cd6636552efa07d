import type { PartTreeNode } from '../model/selector.ts';
import { type ShapeName, shapeNames } from '../model/shapes.ts';
import { attribute } from './attribute-element.ts';
import { choice, number, SHARE, text, vector, type Vector } from './attribute-types.ts';
import { color } from './css-color.ts';
import { crossOrigin, type CrossOrigin } from './cross-origin.ts';
import { TreeElement } from './tree-element.ts';

export const shadings = ['pbr', 'lambert', 'unlit'] as const;
export type Shading = (typeof shadings)[number];

/**
 * What every element in a scene is: a mesh if it has `shape` or `src`, and a group of its descendants.
 *
 * @attr {boolean} hidden - Hides it and all inside it.
 * @fires {EffectProgressEvent} effect-progress - Some of its model has arrived.
 * @fires {EffectLoadEvent} effect-load - Its model or one of its textures is ready.
 * @fires {EffectFinishEvent} effect-finish - Its clips have played as often as `animation-repeat` says.
 * @fires {EffectErrorEvent} effect-error - One of its files or its effect cannot be used.
 * @fires {EffectWarningEvent} effect-warning - It has ignored a value, a name or a piece of its model.
 * @fires {EffectPointerEvent} effect-enter - The pointer has come onto its mesh, or onto another part of it.
 * @fires {EffectPointerEvent} effect-leave - The pointer has left its mesh or a part of it.
 * @fires {EffectPointerEvent} effect-click - Its mesh has been clicked or tapped.
 */
export abstract class NodeElement extends TreeElement {
  /** A built-in mesh, centred, with a longest side of 1. */
  @attribute(choice(shapeNames, null, { cube: 'box', ball: 'sphere', quad: 'plane', donut: 'torus' }))
  shape!: ShapeName | null;
  /** The URL of a glTF, GLB, STL, OBJ, 3MF or PLY model. It wins over `shape`. */
  @attribute(text('url')) src!: string | null;
  /** `use-credentials` sends cookies to other hosts, for its files and those inside it. Overrides the scene's. */
  @attribute(crossOrigin()) crossOrigin!: CrossOrigin | null;
  /** Centres the mesh and scales its longest side to this length. */
  @attribute(number(null, { min: 0.1, max: 5, step: 0.05 })) size!: number | null;
  /** Which of the model's axes points up. CAD files often need `z`. */
  @attribute(choice(['y', 'z'], 'y')) up!: 'y' | 'z';
  /** Its position in its parent. */
  @attribute(vector([0, 0, 0], { min: -3, max: 3, step: 0.01 })) position!: Vector;
  /** Degrees about x, y and z. It turns about z, then x, then y. */
  @attribute(vector([0, 0, 0], { min: -180, max: 180, step: 1 })) rotation!: Vector;
  /** One number or three. */
  @attribute(vector([1, 1, 1], { spreads: true, min: 0.01, max: 5, step: 0.01 })) scale!: Vector;
  /** Multiplies the texture or the model's own colour. */
  @attribute(color('white')) color!: string;
  /** Its opacity, which multiplies that of its descendants too. */
  @attribute(number(1, SHARE)) opacity!: number;
  /** The URL of a texture that replaces the mesh's own colours. */
  @attribute(text('url')) texture!: string | null;
  /** How often its textures repeat along u and v. */
  @attribute(vector([1, 1], { spreads: true, min: 0.1, max: 10, step: 0.1 })) textureRepeat!: Vector;
  /** Added to u and v after the repeat. */
  @attribute(vector([0, 0], { spreads: true, min: -1, max: 1, step: 0.01 })) textureOffset!: Vector;
  /** The URL of a tangent-space normal map, with green pointing up. */
  @attribute(text('url')) normalMap!: string | null;
  /** Replaces the material's metalness, which is 0 for a shape. */
  @attribute(number(null, SHARE)) metalness!: number | null;
  /** Replaces the material's roughness, which is 0.5 for a shape. */
  @attribute(number(null, SHARE)) roughness!: number | null;
  /** Overrides the scene's, for it and all inside it. */
  @attribute(choice(shadings, null)) shading!: Shading | null;
  /** Which of a glTF model's material variants to show, for it and all inside it. */
  @attribute(text()) variant!: string | null;
  /** The animation clips to play together: names separated by commas, with `*` as a wildcard. Empty for the first. */
  @attribute(text()) animation!: string | null;
  /** Multiplies the clip's speed. A negative one plays it backward. */
  @attribute(number(1, { min: -2, max: 3, step: 0.05 })) animationSpeed!: number;
  /** How many times it plays before it holds its last pose. Without it, it loops. */
  @attribute(number(null, { min: 0, max: 1e9, step: 1, clamps: true })) animationRepeat!: number | null;
  /** Parts not to draw, of its model and of those inside it. */
  @attribute(text('names')) hideParts!: string | null;

  /** Every node, mesh and material name of its model that `parts` can use. */
  get partNames(): string[] {
    return [...(this.node.fileLayout?.partNames ?? [])];
  }

  /** Its model's parts as the file nests them, each with a selector that picks it alone. */
  get partTree(): readonly PartTreeNode[] {
    return this.node.fileLayout?.partTree ?? [];
  }

  /** The selectors of those entries of `partTree` that a list, as in `parts`, picks whole. */
  matchParts(list: string): string[] {
    return this.node.fileLayout?.matchParts(list) ?? [];
  }

  /** The other files that its model has loaded: their URLs, by the URIs that the model gives them. */
  get modelFiles(): Map<string, string> {
    return new Map(this.node.files.src?.value?.files);
  }

  /** The names of its model's material variants. */
  get variantNames(): string[] {
    return [...(this.node.files.src?.value?.variants ?? [])];
  }

  /** The names of its model's clips. */
  get animationNames(): string[] {
    return this.node.files.src?.value?.clips.map(({ name }) => name) ?? [];
  }
}
