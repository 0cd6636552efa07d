import type { DataTexture } from '../gl/data-texture.ts';
import type { Layout } from '../model/part.ts';
import type { Pose } from '../model/pose.ts';
import { memoizeWeakly } from '../util/cached.ts';
import { originOf } from './mesh-layout.ts';

/** How a model's poses lie in the data texture: three texels for each matrix, then each morphing node's weights. */
export class PoseLayout {
  readonly texels: number;
  /** By node. */
  readonly weightOffsets = new Map<number, number>();
  /** The point of the model that the matrices give positions from. */
  readonly origin: number[];

  constructor(layout: Layout) {
    let texels = layout.rest.matrices.length * 3;
    layout.model.nodes.forEach(({ weights }, node) => {
      if (!weights?.length) return;
      this.weightOffsets.set(node, texels);
      texels += Math.ceil(weights.length / 4);
    });
    this.texels = texels;
    this.origin = originOf(layout);
  }

  write(dataTexture: DataTexture, address: number, pose: Pose): void {
    const { drawn, numbers } = pose;
    for (let at = 0; at < drawn.length; at++) {
      dataTexture.writeMatrix(address + drawn[at] * 3, numbers, drawn[at] * 16, undefined, this.origin);
    }
    if (!this.weightOffsets.size) return;
    for (const [node, offset] of this.weightOffsets) dataTexture.data.set(pose.weightsOf(node), (address + offset) * 4);
    dataTexture.touch(address, this.texels);
  }
}

export const poseLayoutOf = memoizeWeakly((layout: Layout) => new PoseLayout(layout));
