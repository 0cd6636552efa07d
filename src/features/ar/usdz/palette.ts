// Quick Look ignores vertex colours, so they become a texture.
import { cached, clamp, toSrgb, unitOf, type VertexData } from '../../../core/index.ts';
import { LARGEST_SIDE } from './texels.ts';

/** In texels: half the side of a cell. */
const WIDEST_HALF = 4;

/** A mesh's own colours, in one form or neither. */
export interface VertexColors {
  palette?: ImageData;
  /** Multiplies its maps. With alpha, in linear light. */
  mean?: number[];
}

export function meanOf(color: VertexData, vertices: ArrayLike<number>): number[] {
  const { array, size } = color;
  return [0, 1, 2, 3].map((channel) => {
    if (channel >= size) return 1;
    let sum = 0;
    for (let at = 0; at < vertices.length; at++) sum += array[vertices[at] * size + channel];
    return (sum * unitOf(color)) / vertices.length;
  });
}

/**
 * Gives each distinct triangle a square cell, with its corners on three of the four texels in the middle. Filtering then blends
 * their colours as the GPU would have. `corners` has three vertices for each triangle.
 */
export function paletteOf(color: VertexData, corners: ArrayLike<number>): { palette: ImageData; uvs: Float32Array } {
  const { array, size } = color;
  const unit = unitOf(color);
  const cells = new Map<string, { index: number; levels: number[] }>();
  const ofTriangle = Array.from({ length: corners.length / 3 }, (_, triangle) => {
    const levelAt = (_: unknown, at: number) =>
      Math.round(255 * toSrgb(array[corners[triangle * 3 + Math.floor(at / 3)] * size + (at % 3)] * unit));
    const levels = Array.from({ length: 9 }, levelAt);
    return cached(cells, levels.join(), () => ({ index: cells.size, levels }));
  });

  const columns = Math.ceil(Math.sqrt(cells.size));
  // Where there is room, each colour is repeated outwards, or a wide filter would reach the next cell.
  const half = clamp(Math.floor(LARGEST_SIDE / columns / 2), 1, WIDEST_HALF);
  const side = columns * half * 2;
  const palette = new ImageData(side, side);
  const originOf = (cell: number) => [cell % columns, Math.floor(cell / columns)].map((place) => place * half * 2);
  for (const { index, levels } of cells.values()) {
    // The fourth colour continues the slope of the others, which makes bilinear filtering linear.
    const all = [...levels, ...[0, 1, 2].map((at) => levels[3 + at] + levels[6 + at] - levels[at])];
    const [left, top] = originOf(index);
    for (let y = 0; y < half * 2; y++) {
      for (let x = 0; x < half * 2; x++) {
        const from = (+(x >= half) + 2 * +(y >= half)) * 3;
        palette.data.set(all.slice(from, from + 3), ((top + y) * side + left + x) * 4);
      }
    }
  }

  const uvs = new Float32Array(corners.length * 2);
  ofTriangle.forEach(({ index, levels }, triangle) => {
    // A triangle of one colour reads one point, so that no mipmap mixes other cells in.
    const isPlain = levels.every((level, at) => level === levels[at % 3]);
    for (let corner = 0; corner < 3; corner++) {
      const [left, top] = originOf(index);
      const place = isPlain ? 0 : corner;
      const [x, y] = [left + half - 1 + (place & 1), top + half - 1 + (place >> 1)];
      uvs.set([(x + 0.5) / side, 1 - (y + 0.5) / side], (triangle * 3 + corner) * 2);
    }
  });
  return { palette, uvs };
}
