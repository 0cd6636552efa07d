// Quick Look ignores vertex colours, so they become a texture.
import { toSrgb } from '../../../math/srgb.ts';
import { unitOf } from '../../../model/extent.ts';
import type { VertexData } from '../../../model/model.ts';
import { cached } from '../../../util/cached.ts';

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
 * Gives each distinct triangle a cell of 2 × 2 texels, with its corners at the middles of three. Filtering then blends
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
  const side = columns * 2;
  const palette = new ImageData(side, side);
  const texelOf = (cell: number, corner: number) => [
    (cell % columns) * 2 + (corner & 1),
    Math.floor(cell / columns) * 2 + (corner >> 1),
  ];
  for (const { index, levels } of cells.values()) {
    // The fourth texel continues the slope of the others, which makes bilinear filtering linear.
    const all = [...levels, ...[0, 1, 2].map((at) => levels[3 + at] + levels[6 + at] - levels[at])];
    for (let corner = 0; corner < 4; corner++) {
      const [x, y] = texelOf(index, corner);
      palette.data.set(all.slice(corner * 3, corner * 3 + 3), (y * side + x) * 4);
    }
  }

  const uvs = new Float32Array(corners.length * 2);
  ofTriangle.forEach(({ index, levels }, triangle) => {
    // A triangle of one colour reads one point, so that no mipmap mixes other cells in.
    const isPlain = levels.every((level, at) => level === levels[at % 3]);
    for (let corner = 0; corner < 3; corner++) {
      const [x, y] = texelOf(index, isPlain ? 0 : corner);
      uvs.set([(x + 0.5) / side, 1 - (y + 0.5) / side], (triangle * 3 + corner) * 2);
    }
  });
  return { palette, uvs };
}
