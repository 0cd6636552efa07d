import type { Document, Material, Mesh, Primitive } from '@gltf-transform/core';
import { plainMaterial } from '../../loaders/surface.ts';
import { TRIANGLES } from '../../model/model.ts';
import { cached, groupBy, idOf } from '../../util/cached.ts';
import { addPrimitive } from '../add-primitive.ts';
import { joinData } from '../join.ts';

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

  constructor(private readonly document: Document) {}

  meshOf(name: string, primitives: Primitive[]): Mesh {
    // Uses of one part share their accessors, though each may have its own colour.
    const key = JSON.stringify([
      name,
      primitives.map((each) => [positionsOf(each), each.getMaterial() ?? undefined].map(idOf)),
    ]);
    return cached(this.meshes, key, () => {
      const mesh = this.document.createMesh(name);
      const grid = gridFor(primitives);
      const materialOf = (primitive: Primitive) => this.materialOf(primitive.getMaterial());
      for (const [material, group] of groupBy(primitives, materialOf)) {
        mesh.addPrimitive(this.shapeOf(group, grid).clone().setMaterial(material));
      }
      return mesh;
    });
  }

  private shapeOf(group: Primitive[], grid: number): Primitive {
    const key = [grid, ...group.map(positionsOf).map(idOf)].join();
    return cached(this.shapes, key, () => {
      const [{ POSITION, NORMAL }, indices] = joinData(group);
      POSITION.array = POSITION.array.map((value) => Math.round(value / grid) * grid);
      return addPrimitive(this.document, TRIANGLES, { POSITION, NORMAL }, indices);
    });
  }

  /** STEP gives only a colour, and what glTF assumes for the rest is rough metal. */
  private materialOf(source: Material | null): Material {
    const plain = plainMaterial(false);
    const color = source?.getBaseColorFactor() ?? plain.baseColor;
    const key = color.join();
    return cached(this.materials, key, () => {
      const material = this.document
        .createMaterial()
        .setBaseColorFactor(color)
        .setMetallicFactor(plain.metalness)
        .setRoughnessFactor(plain.roughness)
        .setAlphaMode(color[3] < 1 ? 'BLEND' : 'OPAQUE')
        .setDoubleSided(plain.twoSided);
      return material;
    });
  }
}
