import { mat4 } from 'gl-matrix';
import type { Inputs, Values } from '../effect/effect.ts';
import { codeOf, type Uniform } from '../effect/glsl.ts';
import { type Box, identity, longestSide, type Matrix, middle, side } from '../math/box.ts';
import type { Camera } from '../scene/camera.ts';
import { CoveredBox } from '../scene/covered-box.ts';
import { attempt } from '../scene/failures.ts';
import type { SceneNode } from '../scene/node.ts';
import type { Scene } from '../scene/scene.ts';
import type { Records } from './records.ts';

const inverse = identity();

/** Writes effects' uniforms to the data texture, one node after another, and tracks what each one's `derive` depends on. */
export class Parameters implements Inputs {
  values!: Values;
  /** The nodes whose parameters depend on the clock or the camera. */
  readonly live = new Set<SceneNode>();
  /** Those whose parameters depend on where styles have put parts. */
  readonly restyled = new Set<SceneNode>();
  private node!: SceneNode;
  private uniforms!: Uniform[];
  private isLive = false;

  constructor(
    private readonly scene: Scene,
    private readonly records: Records,
  ) {}

  get time(): number {
    this.isLive = true;
    return this.scene.clock.time;
  }

  get camera(): Camera {
    this.isLive = true;
    return this.scene.camera;
  }

  get world(): Matrix {
    return this.node.world;
  }

  get origin(): Float64Array {
    return this.records.origin;
  }

  get opacity(): number {
    return this.node.opacity;
  }

  get box(): Box {
    const { node } = this;
    const covered = (node.coveredBox ??= new CoveredBox(node, this.scene.coveredBy(node)));
    if (covered.followsStyles) this.restyled.add(node);
    return covered.measure();
  }

  set = (name: string, x: number, y = 0, z = 0, w = 1): void => {
    for (const uniform of this.uniforms) if (uniform.name === name) this.put(uniform, x, y, z, w);
  };

  write = (node: SceneNode): void => {
    const { dataTexture, ofEffect, origin } = this.records;
    const address = ofEffect[node.index];
    if (!address) return;
    const { uniforms, texels, spaces } = codeOf(node.effect!);
    this.node = node;
    this.values = node.values;
    this.uniforms = uniforms;
    for (const uniform of uniforms) {
      if (!uniform.size) continue;
      const value = node.values[uniform.name] ?? 0;
      if (typeof value === 'object') this.put(uniform, value[0], value[1], value[2] ?? 0, value[3] ?? 1);
      else this.put(uniform, node.host.choicesOf(uniform.name)?.indexOf(value) ?? +value, 0, 0, 0);
    }
    this.isLive = false;
    attempt(node, node.effect!.derive, this);
    if (this.isLive) this.live.add(node);
    else this.live.delete(node);
    for (let at = 0; at < spaces.length; at++) {
      dataTexture.writeMatrix(address + texels - at * 3 - 3, this.matrixInto(spaces[at]), 0, origin);
    }
    dataTexture.touch(address, texels);
  };

  /** From the world to the element's axes; for `bounds`, on to where what it covers runs from −0.5 to 0.5. */
  private matrixInto(space: string): Matrix {
    const box = space === 'bounds' && this.box;
    mat4.invert(inverse, this.node.world);
    for (let at = 0; box && at < 16; at++) {
      const axis = at % 4;
      if (axis === 3) continue;
      // An axis whose extent is mere rounding error would be scaled without bound.
      const isFlat = !(side(box, axis) > longestSide(box) * 1e-6);
      inverse[at] = isFlat ? 0 : (inverse[at] - (at < 12 ? 0 : middle(box, axis))) / side(box, axis);
    }
    return inverse;
  }

  private put({ offset, size }: Uniform, x: number, y: number, z: number, w: number): void {
    const { dataTexture, ofEffect } = this.records;
    const { data } = dataTexture;
    const at = ofEffect[this.node.index] * 4 + offset;
    data[at] = x || 0;
    if (size > 1) data[at + 1] = y || 0;
    if (size > 2) data[at + 2] = z || 0;
    if (size > 3) data[at + 3] = w || 0;
  }
}
