import type { Texture2D } from 'regl';
import type { Gpu } from './gpu.ts';

/** In texels. common.glsl assumes it. */
export const STORE_WIDTH = 512;
const ROW = STORE_WIDTH * 4;

/**
 * A scene's numbers (matrices, colours, effect parameters) as one float texture. Shaders look them up by
 * address, which is why meshes that differ in all of them can still share a draw.
 */
export class Store {
  data = new Float32Array(ROW);
  texture?: Texture2D;
  /** Address 0 means "none". */
  private used = 1;
  private firstChanged = Infinity;
  private lastChanged = -1;

  reset(): void {
    this.used = 1;
  }

  /** Returns the address of the first texel. It may replace `data`. */
  allocate(texels: number): number {
    const address = this.used;
    this.used += texels;
    if (this.used * 4 > this.data.length) {
      const larger = new Float32Array(Math.ceil((this.used * 6) / ROW) * ROW);
      larger.set(this.data);
      this.data = larger;
    }
    this.touch(address, texels);
    return address;
  }

  /** Notes that these texels must be sent again. */
  touch(address: number, texels: number): void {
    if (address < this.firstChanged) this.firstChanged = address;
    if (address + texels > this.lastChanged) this.lastChanged = address + texels;
  }

  write(address: number, x: number, y: number, z: number, w: number): void {
    const { data } = this;
    data[address * 4] = x;
    data[address * 4 + 1] = y;
    data[address * 4 + 2] = z;
    data[address * 4 + 3] = w;
    this.touch(address, 1);
  }

  /** Writes the top three rows of a column-major 4 × 4 matrix. */
  writeMatrix(address: number, matrix: ArrayLike<number>, from = 0): void {
    const { data } = this;
    for (let row = from, to = address * 4; row < from + 3; row++, to += 4) {
      data[to] = matrix[row];
      data[to + 1] = matrix[row + 4];
      data[to + 2] = matrix[row + 8];
      data[to + 3] = matrix[row + 12];
    }
    this.touch(address, 3);
  }

  upload(gpu: Gpu): void {
    const { data } = this;
    const height = data.length / ROW;
    if (this.texture?.height !== height) {
      this.texture?.destroy();
      this.texture = gpu.regl.texture({ data, width: STORE_WIDTH, height });
    } else if (this.lastChanged > this.firstChanged) {
      const top = Math.floor(this.firstChanged / STORE_WIDTH);
      const rows = Math.ceil(this.lastChanged / STORE_WIDTH) - top;
      this.texture.subimage({ data: top ? data.subarray(top * ROW) : data, width: STORE_WIDTH, height: rows }, 0, top);
    }
    this.firstChanged = Infinity;
    this.lastChanged = -1;
  }
}
