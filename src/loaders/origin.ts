/** Beyond this many times a part's size, or this many units, 32-bit floats show as steps in it. */
const [FAR_IN_SIZES, FAR_IN_UNITS] = [1000, 100_000];

/** Chooses the point about which a part's positions are stored, so that map coordinates keep their precision. */
export class OriginFinder {
  private readonly min = new Float64Array(3).fill(Infinity);
  private readonly max = new Float64Array(3).fill(-Infinity);

  /** Takes the three numbers at `at`. */
  include(positions: Float32Array | Float64Array, at: number): void {
    const { min, max } = this;
    for (let axis = 0; axis < 3; axis++) {
      const value = positions[at + axis];
      if (value < min[axis]) min[axis] = value;
      if (value > max[axis]) max[axis] = value;
    }
  }

  /** The middle of a far-off part. Any other keeps the file's own origin, and so its own coordinates. */
  get origin(): number[] {
    const { min, max } = this;
    const middle = Array.from(min, (low, axis) => (low + max[axis]) / 2);
    const size = Math.max(max[0] - min[0], max[1] - min[1], max[2] - min[2]);
    const distance = Math.max(...middle.map(Math.abs));
    const isFar = distance > Math.max(size, FAR_IN_UNITS) || (size > 0 && distance > size * FAR_IN_SIZES);
    return isFar ? middle : [0, 0, 0];
  }
}
