import { mat4 } from 'gl-matrix';
import {
  clearBox,
  emptyBox,
  identity,
  includeTransformed,
  isMirrored,
  largestScale,
  longestSide,
  type Matrix,
  middle,
} from '../math/box.ts';
import { RADIANS } from '../math/numbers.ts';
import type { Extent } from '../model/extent.ts';
import { layoutOf } from '../model/layout.ts';
import type { Layout } from '../model/part.ts';
import type { Material, Model } from '../model/model.ts';
import type { Player } from '../model/player.ts';
import type { Pose } from '../model/pose.ts';
import type { SceneNode } from './node.ts';

/** A scale of 0 could not be inverted; this is as flat as makes no difference. */
const THINNEST = 1e-9;

const local = identity();

/** Sets a node's `world` and `opacity`. Its parent's must be up to date. */
export function placeNode(node: SceneNode): void {
  const { parent, values } = node;
  const { position, rotation, scale } = values;
  const out = parent ? local : node.world;
  mat4.fromTranslation(out, position);
  if (rotation[1]) mat4.rotateY(out, out, rotation[1] * RADIANS);
  if (rotation[0]) mat4.rotateX(out, out, rotation[0] * RADIANS);
  if (rotation[2]) mat4.rotateZ(out, out, rotation[2] * RADIANS);
  for (let at = 0; at < 12; at++) if (at % 4 < 3) out[at] *= scale[at >> 2] || THINNEST;
  if (parent) mat4.multiply(node.world, parent.world, out);
  node.opacity = (values.opacity ?? 1) * (parent?.opacity ?? 1);
}

/** A model or shape where one element puts it. */
export class Placement implements Extent {
  readonly node: SceneNode;
  readonly layout: Layout;
  /** Its place among the scene's placements. */
  index = 0;
  // Its items among the scene's, from the first up to the end.
  firstItem = 0;
  endItem = 0;
  /** Absent at rest. */
  player?: Player;
  /** From the model's axes to the world's. */
  matrix: Matrix;
  /** In the world, over the whole of its clip, and with its parts wherever effects have moved them. */
  readonly box = emptyBox();
  radius = 0;
  overhang = 0;
  /** The materials that its clips change in place, each with a function that gives its present values. */
  readonly animatedMaterials = new Map<Material, () => Material>();
  mirrored = false;
  translucent = false;
  /** Whether it stands before its element's stand-in, out of reach of that element's effect. */
  isOccluder = false;

  constructor(node: SceneNode, model: Model) {
    this.node = node;
    this.layout = layoutOf(model);
    this.matrix = node.world;
  }

  get pose(): Pose {
    return this.player?.pose ?? this.layout.rest;
  }

  /** The room that it takes in the model's own axes. */
  get extent(): Extent {
    return this.player?.extent ?? this.layout;
  }

  /** Follows its node. Returns whether it must now be drawn with other state. */
  update(): boolean {
    const { node, layout } = this;
    const { size, up, color } = node.values;
    if (size !== null || up === 'z') {
      if (this.matrix === node.world) this.matrix = identity();
      const { matrix } = this;
      matrix.set(node.world);
      if (up === 'z') mat4.rotateX(matrix, matrix, -Math.PI / 2);
      if (size !== null && longestSide(layout.box) > 0) {
        const factor = (size || THINNEST) / longestSide(layout.box);
        mat4.scale(matrix, matrix, [factor, factor, factor]);
        mat4.translate(matrix, matrix, [-middle(layout.box, 0), -middle(layout.box, 1), -middle(layout.box, 2)]);
      }
    } else {
      this.matrix = node.world;
    }
    this.measure();

    const mirrored = isMirrored(this.matrix);
    const translucent = node.opacity * color[3] < 1;
    const changed = mirrored !== this.mirrored || translucent !== this.translucent;
    this.mirrored = mirrored;
    this.translucent = translucent;
    return changed;
  }

  /** Sets `box` and `radius` as if no effect moved anything. */
  measure(): void {
    const { extent, matrix } = this;
    includeTransformed(clearBox(this.box), extent.box, matrix, extent.radius);
    const scale = largestScale(matrix);
    this.radius = extent.radius * scale;
    this.overhang = (this.layout.overhang ?? 0) * scale;
  }
}
