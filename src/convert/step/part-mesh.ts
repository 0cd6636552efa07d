import type { Document, Material, Mesh, Primitive } from '@gltf-transform/core';
import { plainMaterial } from '../../loaders/surface.ts';
import { TRIANGLES } from '../../model/model.ts';
import { addPrimitive } from '../add-primitive.ts';
import { groupBy, joinData, numberer } from '../join.ts';

/** A part's positions are rounded to this many steps of its size, far finer than its triangles follow the surface. */
const STEPS = 2 ** 15;

const positionsOf = (primitive: Primitive) => primitive.getAttribute('POSITION')!;

/** A power of two in metres, so that rounding to it leaves a float's last bits zero, and those compress to nothing. */
function gridFor(primitives: Primitive[]): number {
  const bounds = primitives.flatMap((each) => [positionsOf(each).getMin([]), positionsOf(each).getMax([])]);
  const sides = [0, 1, 2].map((axis) => {
    const values = bounds.map((corner) => corner[axis]).sort((a, b) => a - b);
    return values.at(-1)! - values[0];
  });
  return 2 ** Math.floor(Math.log2((Math.max(...sides) || 1) / STEPS));
}

/** Turns Open CASCADE's meshes into small ones, making each distinct one once. */
export class PartMeshes {
  private readonly meshes = new Map<string, Mesh>();
  private readonly shapes = new Map<string, Primitive>();
  private readonly materials = new Map<string, Material>();
  private readonly idOf = numberer();

  constructor(private readonly document: Document) {}

  meshOf(name: string, primitives: Primitive[]): Mesh {
    // Uses of one part share their accessors, though each may have its own colour.
    const key = JSON.stringify([
      name,
      primitives.map((each) => [positionsOf(each), each.getMaterial()].map(this.idOf)),
    ]);
    if (!this.meshes.has(key)) {
      const mesh = this.document.createMesh(name);
      const grid = gridFor(primitives);
      const materialOf = (primitive: Primitive) => this.materialOf(primitive.getMaterial());
      for (const group of groupBy(primitives, materialOf)) {
        mesh.addPrimitive(this.shapeOf(group, grid).clone().setMaterial(materialOf(group[0])));
      }
      this.meshes.set(key, mesh);
    }
    return this.meshes.get(key)!;
  }

  private shapeOf(group: Primitive[], grid: number): Primitive {
    const key = [grid, ...group.map(positionsOf).map(this.idOf)].join();
    if (!this.shapes.has(key)) {
      const [{ POSITION, NORMAL }, indices] = joinData(group);
      POSITION.array = POSITION.array.map((value) => Math.round(value / grid) * grid);
      this.shapes.set(key, addPrimitive(this.document, TRIANGLES, { POSITION, NORMAL }, indices));
    }
    return this.shapes.get(key)!;
  }

  /** STEP gives only a colour, and what glTF assumes for the rest is rough metal. */
  private materialOf(source: Material | null): Material {
    const plain = plainMaterial(false);
    const color = source?.getBaseColorFactor() ?? plain.baseColor;
    const key = color.join();
    if (!this.materials.has(key)) {
      const material = this.document
        .createMaterial()
        .setBaseColorFactor(color)
        .setMetallicFactor(plain.metalness)
        .setRoughnessFactor(plain.roughness)
        .setAlphaMode(color[3] < 1 ? 'BLEND' : 'OPAQUE')
        .setDoubleSided(plain.twoSided);
      this.materials.set(key, material);
    }
    return this.materials.get(key)!;
  }
}
