import { compose, multiply } from '../math/affine.ts';
import type { Matrix } from '../math/box.ts';
import type { Model, Skin } from './model.ts';

/** Where each of a node's animated values starts among its numbers. */
export const pathOffsets = { translation: 0, rotation: 3, scale: 7, visible: 10, weights: 11 };

/** A model's nodes in one attitude. */
export class Pose {
  /** Translation, rotation, scale, visibility and morph weights of each node in turn, and then `materialValues`. */
  readonly locals: Float64Array;
  readonly materialValues: Float64Array;
  /** Where each node's numbers start in `locals`, and where the last one's end. */
  readonly starts: number[] = [0];
  /** In the model's axes: one for each node, then one for each joint of each skin. */
  readonly matrices: Matrix[];
  /** Index of each skin's first matrix. */
  readonly skins = new Map<Skin, number>();
  /** All of `matrices`, end to end. */
  readonly numbers: Float64Array;
  private readonly joints: { node: number; inverseBind: Float64Array }[] = [];
  /** The matrices that meshes are drawn by; the other nodes only carry those. */
  readonly drawn: number[];
  /** By node. Absent if no clip hides any. */
  private readonly hidden?: Uint8Array;

  constructor(readonly model: Model) {
    const { nodes, materialValues = [] } = model;
    for (const { skin, weights } of nodes) {
      this.starts.push(this.starts.at(-1)! + pathOffsets.weights + (weights?.length ?? 0));
      if (!skin || this.skins.has(skin)) continue;
      this.skins.set(skin, nodes.length + this.joints.length);
      const inverseBind = Float64Array.from(skin.inverseBind);
      skin.joints.forEach((node, at) => this.joints.push({ node, inverseBind: inverseBind.subarray(at * 16) }));
    }

    const count = nodes.length + this.joints.length;
    const numbers = (this.numbers = new Float64Array(count * 16));
    this.drawn = [...Array(count).keys()].filter((at) => at >= nodes.length || nodes[at].mesh);
    this.matrices = Array.from({ length: count }, (_, at) => numbers.subarray(at * 16, at * 16 + 16));
    this.locals = new Float64Array(this.starts.at(-1)! + materialValues.length);
    this.materialValues = this.locals.subarray(this.starts.at(-1));
    this.materialValues.set(materialValues);
    nodes.forEach((node, at) => {
      for (const path of ['translation', 'rotation', 'scale', 'weights'] as const) {
        this.locals.set(node[path] ?? [], this.starts[at] + pathOffsets[path]);
      }
      this.locals[this.starts[at] + pathOffsets.visible] = node.visible ?? 1;
    });
    if (nodes.some(({ visible }) => visible !== undefined)) this.hidden = new Uint8Array(nodes.length);
    this.solve();
  }

  weightsOf(node: number): Float64Array {
    return this.locals.subarray(this.starts[node] + pathOffsets.weights, this.starts[node + 1]);
  }

  /** Works the matrices out from `locals`. */
  solve(): void {
    const { numbers, joints, locals, starts } = this;
    const { nodes } = this.model;
    for (let at = 0; at < nodes.length; at++) {
      compose(numbers, at * 16, locals, starts[at]);
      if (nodes[at].parent >= 0) multiply(numbers, at * 16, nodes[at].parent * 16, numbers, at * 16);
    }
    for (let at = 0; at < joints.length; at++) {
      multiply(numbers, (nodes.length + at) * 16, joints[at].node * 16, joints[at].inverseBind, 0);
    }
    if (this.hidden) this.collapse(this.hidden);
  }

  /** Shrinks what each hidden node shows to a point. It comes last, since a hidden joint still moves its skin. */
  private collapse(hidden: Uint8Array): void {
    const { matrices, locals, starts, skins } = this;
    this.model.nodes.forEach(({ parent, skin }, at) => {
      // A cross-fade blends this value like any other.
      hidden[at] = hidden[parent] || +(locals[starts[at] + pathOffsets.visible] < 0.5);
      if (!hidden[at]) return;
      matrices[at].fill(0, 0, 12);
      // The point is at a joint, so that it does not widen the model's bounds.
      skin?.joints.forEach((_, joint) => {
        matrices[skins.get(skin)! + joint].set(matrices[skin.joints[0]]);
        matrices[skins.get(skin)! + joint].fill(0, 0, 12);
      });
    });
  }
}
