import { mat4 } from 'gl-matrix';
import {
  asList,
  type Box,
  cached,
  emptyBox,
  identity,
  includeTransformed,
  type Item,
  side,
  transformed,
  TRIANGLES,
  unitOf,
} from '../../core/index.ts';

/** Rays to a side of a grid. */
const RAYS = 24;
/** Off the middle of its cell, a ray misses the edges that symmetry puts there. */
const NUDGE = 0.513;

/** Some parts as they are seated, in a set of axes. */
export class Solids {
  private readonly boxes = new Map<Item, Box>();
  private readonly positions = new Map<Item, Float32Array[]>();

  constructor(private readonly fromWorld: mat4) {}

  boxOf(item: Item): Box {
    const matrix = () => mat4.multiply(identity(), this.fromWorld, item.placement.matrix);
    return cached(this.boxes, item, () => {
      const box = emptyBox();
      includeTransformed(box, item.part.box, matrix());
      return box;
    });
  }

  /** The vertices of each of its instances. */
  positionsOf(item: Item): Float32Array[] {
    return cached(this.positions, item, () => {
      const { part, placement } = item;
      const { position } = asList(part.geometry).vertices;
      const { array } = position;
      const unit = unitOf(position);
      const placed = mat4.multiply(identity(), this.fromWorld, placement.matrix);
      mat4.multiply(placed, placed, placement.layout.rest.matrices[part.matrix]);
      return Array.from({ length: (part.copies?.length ?? 16) / 16 }, (_, copy) => {
        const own = part.copies?.subarray(copy * 16, copy * 16 + 16);
        const matrix = own ? mat4.multiply(identity(), placed, own) : placed;
        return new Float32Array(array.length).map((_, at) => {
          const first = at - (at % 3);
          return transformed(matrix, at % 3, array[first] * unit, array[first + 1] * unit, array[first + 2] * unit);
        });
      });
    });
  }
}

/** Where each of a grid of rays along one axis first and last meets some parts. */
export class DepthGrid {
  readonly first = new Float32Array(RAYS * RAYS).fill(Infinity);
  readonly last = new Float32Array(RAYS * RAYS).fill(-Infinity);

  /** The rays pass through `box`. */
  constructor(solids: Solids, items: Item[], box: Box, axis: number) {
    const across = [(axis + 1) % 3, (axis + 2) % 3];
    for (const item of items) {
      const own = solids.boxOf(item);
      const { mode, indices } = asList(item.part.geometry);
      if (mode !== TRIANGLES || across.some((each) => own[each] > box[each + 3] || own[each + 3] < box[each])) continue;
      for (const positions of solids.positionsOf(item)) this.rasterize(positions, indices!, box, axis);
    }
  }

  private rasterize(positions: Float32Array, indices: ArrayLike<number>, box: Box, axis: number): void {
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    const [perU, perV] = [RAYS / side(box, u), RAYS / side(box, v)];
    const xOf = (corner: number) => (positions[indices[corner] * 3 + u] - box[u]) * perU - NUDGE;
    const yOf = (corner: number) => (positions[indices[corner] * 3 + v] - box[v]) * perV - NUDGE;
    const zOf = (corner: number) => positions[indices[corner] * 3 + axis];
    for (let at = 0; at < indices.length; at += 3) {
      const x0 = xOf(at);
      const x1 = xOf(at + 1);
      const x2 = xOf(at + 2);
      const right = Math.min(Math.max(x0, x1, x2), RAYS - 1);
      for (let x = Math.max(Math.ceil(Math.min(x0, x1, x2)), 0); x <= right; x++) {
        const [y0, y1, y2] = [yOf(at), yOf(at + 1), yOf(at + 2)];
        const area = (x1 - x0) * (y2 - y0) - (y1 - y0) * (x2 - x0);
        const top = Math.min(Math.max(y0, y1, y2), RAYS - 1);
        for (let y = Math.max(Math.ceil(Math.min(y0, y1, y2)), 0); y <= top; y++) {
          const a = ((x1 - x) * (y2 - y) - (y1 - y) * (x2 - x)) / area;
          const b = ((x2 - x) * (y0 - y) - (y2 - y) * (x0 - x)) / area;
          if (!(a >= 0 && b >= 0 && a + b <= 1)) continue;
          const depth = a * zOf(at) + b * zOf(at + 1) + (1 - a - b) * zOf(at + 2);
          const ray = y * RAYS + x;
          this.first[ray] = Math.min(this.first[ray], depth);
          this.last[ray] = Math.max(this.last[ray], depth);
        }
      }
    }
  }
}
