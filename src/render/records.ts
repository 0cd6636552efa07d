import { mat4 } from 'gl-matrix';
import type { Inputs, Values } from '../effect/effect.ts';
import { codeOf, type Uniform } from '../effect/glsl.ts';
import type { Store } from '../gl/store.ts';
import { includePart } from '../model/bounds.ts';
import { type Box, emptyBox, identity, type Matrix } from '../math/box.ts';
import type { Camera } from '../scene/camera.ts';
import type { SceneNode } from '../scene/node.ts';
import type { Placement } from '../scene/placement.ts';
import type { LiveScene } from '../runtime/live-scene.ts';

// Writes elements' values to the store. This is all that a change of parameter costs.

/** Matrix, colour, tiling and finish, as mesh.vert.glsl reads them. */
export const PLACEMENT_TEXELS = 6;

export function writePlacement(store: Store, { node, address, matrix }: Placement): void {
  const { color, textureRepeat, textureOffset, metalness, roughness, up } = node.values;
  store.writeMatrix(address, matrix);
  store.write(address + 3, color[0], color[1], color[2], color[3] * node.opacity);
  store.write(address + 4, textureRepeat[0], textureRepeat[1], textureOffset[0], textureOffset[1]);
  store.write(address + 5, metalness ?? -1, roughness ?? -1, +(up === 'z'), 0);
  if (!node.effect?.coat) return;
  // An untiled copy follows, for the parts that it spares.
  const copy = address + PLACEMENT_TEXELS;
  store.data.copyWithin(copy * 4, address * 4, copy * 4);
  store.write(copy + 4, 1, 1, 0, 0);
  store.touch(copy, PLACEMENT_TEXELS);
}

/** A turned part larger than this is bounded by its box, since it may turn on every frame. */
const EXACT_NUMBERS = 300_000;
const inverse = identity();
const relative = identity();

/** Serves one node after another, and notes what each one reads. */
export class ParameterWriter implements Inputs {
  values!: Values;
  private readonly scene: LiveScene;
  private node!: SceneNode;
  private uniforms!: Uniform[];

  constructor(scene: LiveScene) {
    this.scene = scene;
  }

  get time(): number {
    this.node.live = true;
    return this.scene.clock.time;
  }

  get camera(): Camera {
    this.node.live = true;
    return this.scene.camera;
  }

  get world(): Matrix {
    return this.node.world;
  }

  get opacity(): number {
    return this.node.opacity;
  }

  get box(): Box {
    const { node } = this;
    if (node.coveredBox) return node.coveredBox;
    const box = (node.coveredBox = emptyBox());
    mat4.invert(inverse, node.world);
    for (let at = node.firstItem; at < node.endItem; at++) {
      const { effects, part, placement } = this.scene.items[at];
      if (!effects.includes(node)) continue;
      mat4.multiply(relative, inverse, placement.matrix);
      const exact = placement.node === node || part.geometry.vertices.position.array.length < EXACT_NUMBERS;
      includePart(box, part, placement.layout.rest, relative, exact);
    }
    return box;
  }

  set = (name: string, x: number, y = 0, z = 0, w = 1): void => {
    for (const uniform of this.uniforms) if (uniform.name === name) this.put(uniform, x, y, z, w);
  };

  write(node: SceneNode): void {
    const { uniforms, texels } = codeOf(node.effect!);
    this.node = node;
    this.values = node.values;
    this.uniforms = uniforms;
    for (const uniform of uniforms) {
      const value = node.values[uniform.name] ?? 0;
      if (typeof value === 'object') this.put(uniform, value[0], value[1], value[2] ?? 0, value[3] ?? 1);
      else this.put(uniform, node.host.choicesOf(uniform.name)?.indexOf(value) ?? +value, 0, 0, 0);
    }
    node.live = false;
    node.effect!.derive?.(this);
    this.scene.store.touch(node.address, texels);
  }

  private put({ offset, size }: Uniform, x: number, y: number, z: number, w: number): void {
    const { data } = this.scene.store;
    const at = this.node.address * 4 + offset;
    data[at] = x || 0;
    if (size > 1) data[at + 1] = y || 0;
    if (size > 2) data[at + 2] = z || 0;
    if (size > 3) data[at + 3] = w || 0;
  }
}
