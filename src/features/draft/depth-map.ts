/** A rectangle of rays that run along z. */
export interface Grid {
  left: number;
  bottom: number;
  width: number;
  height: number;
  columns: number;
  rows: number;
}

/** Off the middle of its cell, a ray misses the edges and diagonals that symmetry puts there. */
const [NUDGE_X, NUDGE_Y] = [0.513, 0.471];

/** Where each ray of a grid first and last meets some triangles, and how many it meets. */
export class DepthMap {
  readonly first: Float32Array;
  readonly last: Float32Array;
  readonly crossings: Uint16Array;
  /** Each depth where the ray leaves a solid, less each where it enters one. */
  private readonly thickness: Float32Array;

  constructor(private readonly grid: Grid) {
    const rays = grid.columns * grid.rows;
    this.first = new Float32Array(rays).fill(Infinity);
    this.last = new Float32Array(rays).fill(-Infinity);
    this.crossings = new Uint16Array(rays);
    this.thickness = new Float32Array(rays);
  }

  /** The ray whose cell holds a point; −1 outside the grid. */
  rayAt(x: number, y: number): number {
    const { left, bottom, width, height, columns, rows } = this.grid;
    const column = Math.floor(((x - left) / width) * columns);
    const row = Math.floor(((y - bottom) / height) * rows);
    return column >= 0 && column < columns && row >= 0 && row < rows ? row * columns + column : -1;
  }

  /** Whether a ray runs through one unbroken stretch of solid, and this depth lies in it. */
  holds(ray: number, depth: number, slack: number): boolean {
    const [first, last] = [this.first[ray], this.last[ray]];
    const isUnbroken = this.crossings[ray] % 2 === 0 && Math.abs(this.thickness[ray]) > last - first - slack;
    return isUnbroken && depth > first - slack && depth < last + slack;
  }

  add(points: Float32Array, indices: ArrayLike<number>): this {
    const { first, last, crossings, thickness } = this;
    const { left, bottom, width, height, columns, rows } = this.grid;
    const [perX, perY] = [columns / width, rows / height];
    for (let at = 0; at < indices.length; at += 3) {
      const a = indices[at] * 3;
      const b = indices[at + 1] * 3;
      const c = indices[at + 2] * 3;
      const x0 = (points[a] - left) * perX - NUDGE_X;
      const x1 = (points[b] - left) * perX - NUDGE_X;
      const x2 = (points[c] - left) * perX - NUDGE_X;
      const fromX = Math.max(Math.ceil(Math.min(x0, x1, x2)), 0);
      const toX = Math.min(Math.max(x0, x1, x2), columns - 1);
      if (fromX > toX) continue;
      const y0 = (points[a + 1] - bottom) * perY - NUDGE_Y;
      const y1 = (points[b + 1] - bottom) * perY - NUDGE_Y;
      const y2 = (points[c + 1] - bottom) * perY - NUDGE_Y;
      const toY = Math.min(Math.max(y0, y1, y2), rows - 1);
      const perArea = 1 / ((x1 - x0) * (y2 - y0) - (y1 - y0) * (x2 - x0));
      for (let y = Math.max(Math.ceil(Math.min(y0, y1, y2)), 0); y <= toY; y++) {
        for (let x = fromX; x <= toX; x++) {
          const u = ((x1 - x) * (y2 - y) - (y1 - y) * (x2 - x)) * perArea;
          const v = ((x2 - x) * (y0 - y) - (y2 - y) * (x0 - x)) * perArea;
          if (!(u >= 0 && v >= 0 && u + v <= 1)) continue;
          const depth = u * points[a + 2] + v * points[b + 2] + (1 - u - v) * points[c + 2];
          const ray = y * columns + x;
          if (depth < first[ray]) first[ray] = depth;
          if (depth > last[ray]) last[ray] = depth;
          crossings[ray]++;
          thickness[ray] += perArea > 0 ? depth : -depth;
        }
      }
    }
    return this;
  }
}
