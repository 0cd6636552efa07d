import { mat4 } from 'gl-matrix';
import type { Store } from '../gl/store.ts';
import type { Matrix } from './box.ts';
import type { Model, Skin } from './model.ts';

/** Where each of a node's animated values starts among its numbers. */
export const pathOffsets = { translation: 0, rotation: 3, scale: 7, weights: 10 };

/** A model's nodes in one attitude. Written to the store it is: node matrices, joint matrices, morph weights. */
export class Pose {
  readonly model: Model;
  /** Translation, rotation, scale and morph weights of each node in turn. */
  readonly locals: Float64Array;
  /** Where each node's numbers start in `locals`, and where the last one's end. */
  readonly starts: number[] = [0];
  /** In the model's axes: one for each node, then one for each joint of each skin. */
  readonly matrices: Matrix[];
  /** Index of each skin's first matrix. */
  readonly skins = new Map<Skin, number>();
  /** Texel offset of each morphing node's weights. */
  readonly weightOffsets = new Map<number, number>();
  readonly texels: number;
  private readonly joints: { node: number; inverseBind: Float64Array }[] = [];

  constructor(model: Model) {
    this.model = model;
    const { nodes } = model;
    for (const { skin, weights } of nodes) {
      this.starts.push(this.starts.at(-1)! + pathOffsets.weights + (weights?.length ?? 0));
      if (!skin || this.skins.has(skin)) continue;
      this.skins.set(skin, nodes.length + this.joints.length);
      const inverseBind = Float64Array.from(skin.inverseBind);
      skin.joints.forEach((node, at) => this.joints.push({ node, inverseBind: inverseBind.subarray(at * 16) }));
    }

    const count = nodes.length + this.joints.length;
    const numbers = new Float64Array(count * 16);
    this.matrices = Array.from({ length: count }, (_, at) => numbers.subarray(at * 16, at * 16 + 16));
    this.locals = new Float64Array(this.starts.at(-1)!);
    let texels = count * 3;
    nodes.forEach((node, at) => {
      for (const [path, offset] of Object.entries(pathOffsets)) {
        this.locals.set(node[path as keyof typeof pathOffsets] ?? [], this.starts[at] + offset);
      }
      if (!node.weights?.length) return;
      this.weightOffsets.set(at, texels);
      texels += Math.ceil(node.weights.length / 4);
    });
    this.texels = texels;
    this.solve();
  }

  weightsOf(node: number): Float64Array {
    return this.locals.subarray(this.starts[node] + pathOffsets.weights, this.starts[node + 1]);
  }

  /** Works the matrices out from `locals`. */
  solve(): void {
    const { matrices, joints } = this;
    const { nodes } = this.model;
    for (let at = 0; at < nodes.length; at++) {
      compose(matrices[at], this.locals, this.starts[at]);
      if (nodes[at].parent >= 0) mat4.multiply(matrices[at], matrices[nodes[at].parent], matrices[at]);
    }
    for (let at = 0; at < joints.length; at++) {
      mat4.multiply(matrices[nodes.length + at], matrices[joints[at].node], joints[at].inverseBind);
    }
  }

  write(store: Store, address: number): void {
    for (let at = 0; at < this.matrices.length; at++) store.writeMatrix(address + at * 3, this.matrices[at]);
    if (!this.weightOffsets.size) return;
    for (const [node, offset] of this.weightOffsets) store.data.set(this.weightsOf(node), (address + offset) * 4);
    store.touch(address, this.texels);
  }
}

const translation = new Float64Array(3);
const rotation = new Float64Array(4);
const scale = new Float64Array(3);

function compose(out: Matrix, locals: Float64Array, start: number): void {
  for (let axis = 0; axis < 3; axis++) {
    translation[axis] = locals[start + axis];
    scale[axis] = locals[start + pathOffsets.scale + axis];
  }
  for (let axis = 0; axis < 4; axis++) rotation[axis] = locals[start + pathOffsets.rotation + axis];
  mat4.fromRotationTranslationScale(out, rotation, translation, scale);
}
