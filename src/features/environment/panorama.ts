// Light from all directions, as equirectangular grids that keep its energy when they change size.

/** The first and last rows lie on the poles, so that those have one value each. Column 0 lies on the seam. */
export class Panorama {
  readonly height: number;
  /** Linear red, green and blue, from the top row down. */
  readonly texels: Float32Array;

  constructor(readonly width: number) {
    this.height = width / 2 + 1;
    this.texels = new Float32Array(width * this.height * 3);
  }

  /** The angle between neighbouring rows, and between columns on the equator. */
  get step(): number {
    return (2 * Math.PI) / this.width;
  }

  row(y: number): Float32Array {
    return this.texels.subarray(y * this.width * 3, (y + 1) * this.width * 3);
  }

  /** The light from a direction, which need not have a length of 1. As in three.js, +x is the picture's middle. */
  sample(x: number, y: number, z: number): number[] {
    const { width, height, texels, step } = this;
    const across = Math.atan2(z, x) / step + width / 2;
    const down = Math.atan2(Math.hypot(x, z), y) / step;
    const [left, top] = [Math.floor(across), Math.min(Math.floor(down), height - 2)];
    const light = [0, 0, 0];
    for (let row = top; row <= top + 1; row++) {
      for (let column = left; column <= left + 1; column++) {
        const weight = (1 - Math.abs(across - column)) * (1 - Math.abs(down - row));
        const at = (row * width + (column % width)) * 3;
        for (let channel = 0; channel < 3; channel++) light[channel] += texels[at + channel] * weight;
      }
    }
    return light;
  }
}

/** In proportion to the solid angle of a texel, in a row this far from the top pole. */
export const rowArea = (angle: number, step: number): number => Math.max(Math.sin(angle), step / 6);

/** How much of a tent of radius 1 lies below `x`. */
const tentBelow = (x: number) => 0.5 + Math.sign(x) * (0.5 - Math.max(1 - Math.abs(x), 0) ** 2 / 2);

/** What a tent at 0 takes of a source texel that is `size` wide and lies at `offset`, both in target texels. */
function share(offset: number, size: number): number {
  const radius = Math.max(size, 1);
  return tentBelow((offset + size / 2) / radius) - tentBelow((offset - size / 2) / radius);
}

/** Takes a source row by row, so that a large one need never be in memory. */
export class Resampler {
  private readonly target: Panorama;
  private readonly rowWeights: Float32Array;
  private readonly narrowed: Float32Array;
  /** For each target column in turn, `taps` places in a source row and their weights. */
  private readonly taps: number;
  private readonly places: Int32Array;
  private readonly weights: Float32Array;

  /** The source's first column lies `inset` texels from the seam: ½ for a picture. */
  constructor(width: number, sourceWidth: number, inset: number) {
    const { height } = (this.target = new Panorama(width));
    const size = width / sourceWidth;
    const reach = Math.max(1 / size, 1) + 0.5;
    const taps = (this.taps = Math.ceil(reach * 2));
    this.rowWeights = new Float32Array(height);
    this.narrowed = new Float32Array(width * 3);
    this.places = new Int32Array(width * taps);
    this.weights = new Float32Array(width * taps);
    for (let x = 0; x < width; x++) {
      const first = Math.floor(x / size - inset - reach) + 1;
      for (let tap = 0; tap < taps; tap++) {
        this.places[x * taps + tap] = ((first + tap + sourceWidth * 2) % sourceWidth) * 3;
        this.weights[x * taps + tap] = share((first + tap + inset) * size - x, size);
      }
    }
  }

  /** Adds a row that lies at `angle` from the top pole and is `step` high. */
  add(row: Float32Array, angle: number, step: number): void {
    const { target, narrowed, rowWeights } = this;
    this.narrow(row);
    const [middle, size] = [angle / target.step, step / target.step];
    const reach = Math.max(size, 1) + size / 2;
    for (let y = Math.max(Math.ceil(middle - reach), 0); y < Math.min(middle + reach, target.height); y++) {
      const weight = share(middle - y, size) * rowArea(angle, step);
      const out = target.row(y);
      rowWeights[y] += weight;
      for (let at = 0; at < out.length; at++) out[at] += narrowed[at] * weight;
    }
  }

  finish(): Panorama {
    const { target, rowWeights } = this;
    rowWeights.forEach((weight, y) => {
      const row = target.row(y);
      for (let at = 0; at < row.length; at++) row[at] /= weight;
    });
    for (const pole of [target.row(0), target.row(target.height - 1)]) {
      const mean = [0, 0, 0];
      pole.forEach((value, at) => (mean[at % 3] += value / target.width));
      pole.forEach((_, at) => (pole[at] = mean[at % 3]));
    }
    return target;
  }

  private narrow(row: Float32Array): void {
    const { narrowed, taps, places, weights } = this;
    for (let to = 0, tap = 0; to < narrowed.length; to += 3) {
      let red = 0;
      let green = 0;
      let blue = 0;
      for (const end = tap + taps; tap < end; tap++) {
        red += row[places[tap]] * weights[tap];
        green += row[places[tap] + 1] * weights[tap];
        blue += row[places[tap] + 2] * weights[tap];
      }
      narrowed[to] = red;
      narrowed[to + 1] = green;
      narrowed[to + 2] = blue;
    }
  }
}

export function resize(source: Panorama, width: number): Panorama {
  const resampler = new Resampler(width, source.width, 0);
  for (let y = 0; y < source.height; y++) resampler.add(source.row(y), y * source.step, source.step);
  return resampler.finish();
}
