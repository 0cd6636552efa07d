import type { Gpu } from './gpu.ts';
import { Texture } from './texture.ts';

/** Rows are 2⁹ texels long, so that a small change is a small upload, until there are many. Then it stays about square. */
const NARROW = 9;
const MOST_ROWS = 512;
/** Addresses are stored as floats, which count exactly up to this. */
const MAX_TEXELS = 2 ** 24;

/** Room to spare whenever it grows, so that growing takes linear time in all. */
const GROWTH = 1.5;

const ORIGIN = [0, 0, 0];

/**
 * A scene's numbers (matrices, colours, effect parameters) as one float texture. Shaders look them up by
 * address, which is why meshes that differ in all of them can still share a draw.
 */
export class DataTexture {
  data = new Float32Array(4 << NARROW);
  texture?: Texture;
  /** The base 2 logarithm of a row's length. */
  rowBits = NARROW;
  /** Address 0 means "none". */
  private used = 1;
  private changedRows = new Uint8Array(1);

  /** How many more texels it can take on a GPU whose textures have at most this side. */
  roomWithin(maxSize: number): number {
    return Math.min(maxSize ** 2, MAX_TEXELS) - this.used;
  }

  /** Frees all addresses, and the memory if less than a quarter of it was in use. */
  reset(): void {
    if (this.used * 16 < this.data.length) this.resize(this.used);
    this.used = 1;
  }

  /** Returns the address of the first texel. It may replace `data`. */
  allocate(texels: number): number {
    const address = this.used;
    this.used += texels;
    // Rounding up to a square of a power of two keeps the spare room within the GPU's largest texture.
    if (this.used * 4 > this.data.length)
      this.resize(Math.min(this.used * GROWTH, 4 ** Math.ceil(Math.log2(this.used) / 2)));
    this.touch(address, texels);
    return address;
  }

  /** Marks these texels for upload. */
  touch(address: number, texels: number): void {
    const last = (address + texels - 1) >> this.rowBits;
    for (let row = address >> this.rowBits; row <= last; row++) this.changedRows[row] = 1;
  }

  write(address: number, x: number, y: number, z: number, w: number): void {
    const { data } = this;
    data[address * 4] = x;
    data[address * 4 + 1] = y;
    data[address * 4 + 2] = z;
    data[address * 4 + 3] = w;
    this.touch(address, 1);
  }

  /**
   * Writes the top three rows of the column-major 4 × 4 matrix that starts at `matrix[from]`. What is written takes
   * points measured from `before`, and gives them measured from `after`: large terms cancel here, in double precision.
   */
  writeMatrix(
    address: number,
    matrix: ArrayLike<number>,
    from = 0,
    before: ArrayLike<number> = ORIGIN,
    after: ArrayLike<number> = ORIGIN,
  ): void {
    const { data } = this;
    for (let row = 0, to = address * 4; row < 3; row++, to += 4) {
      const x = matrix[from + row];
      const y = matrix[from + row + 4];
      const z = matrix[from + row + 8];
      data[to] = x;
      data[to + 1] = y;
      data[to + 2] = z;
      data[to + 3] = matrix[from + row + 12] + x * before[0] + y * before[1] + z * before[2] - after[row];
    }
    this.touch(address, 3);
  }

  upload(gpu: Gpu): void {
    const { data, changedRows } = this;
    const width = 1 << this.rowBits;
    const texture = (this.texture ??= new Texture(gpu.bindings, 'rgba32f'));
    if (texture.width !== width || texture.height !== changedRows.length) {
      texture.fill(width, changedRows.length, data);
    } else {
      for (let first = changedRows.indexOf(1), end; first >= 0; first = changedRows.indexOf(1, end)) {
        for (end = first; changedRows[end];) end++;
        texture.fillRows(first, end - first, data);
      }
    }
    changedRows.fill(0);
  }

  private resize(texels: number): void {
    const { data } = this;
    this.rowBits = Math.max(NARROW, Math.ceil(Math.log2(Math.min(texels / MOST_ROWS, Math.sqrt(texels)))));
    this.changedRows = new Uint8Array(Math.ceil(texels / (1 << this.rowBits))).fill(1);
    this.data = new Float32Array((this.changedRows.length * 4) << this.rowBits);
    this.data.set(data.subarray(0, this.data.length));
  }
}
