// Posing runs for every joint of every character on every frame. These work in place on long arrays of
// column-major 4 × 4 matrices, and skip the last row, which is always 0 0 0 1.

/** Writes the matrix of the translation, quaternion and scale that start at `locals[from]`. */
export function compose(out: Float64Array, to: number, locals: Float64Array, from: number): void {
  const x = locals[from + 3];
  const y = locals[from + 4];
  const z = locals[from + 5];
  const w = locals[from + 6];
  const sx = locals[from + 7] * 2;
  const sy = locals[from + 8] * 2;
  const sz = locals[from + 9] * 2;
  out[to] = (0.5 - y * y - z * z) * sx;
  out[to + 1] = (x * y + w * z) * sx;
  out[to + 2] = (x * z - w * y) * sx;
  out[to + 4] = (x * y - w * z) * sy;
  out[to + 5] = (0.5 - x * x - z * z) * sy;
  out[to + 6] = (y * z + w * x) * sy;
  out[to + 8] = (x * z + w * y) * sz;
  out[to + 9] = (y * z - w * x) * sz;
  out[to + 10] = (0.5 - x * x - y * y) * sz;
  out[to + 12] = locals[from];
  out[to + 13] = locals[from + 1];
  out[to + 14] = locals[from + 2];
  out[to + 15] = 1;
}

/** Writes the product of the matrices at `out[left]` and `other[right]`. The result may replace the second. */
export function multiply(out: Float64Array, to: number, left: number, other: Float64Array, right: number): void {
  for (let column = 0; column < 16; column += 4) {
    const x = other[right + column];
    const y = other[right + column + 1];
    const z = other[right + column + 2];
    out[to + column] = out[left] * x + out[left + 4] * y + out[left + 8] * z;
    out[to + column + 1] = out[left + 1] * x + out[left + 5] * y + out[left + 9] * z;
    out[to + column + 2] = out[left + 2] * x + out[left + 6] * y + out[left + 10] * z;
  }
  out[to + 12] += out[left + 12];
  out[to + 13] += out[left + 13];
  out[to + 14] += out[left + 14];
  out[to + 15] = 1;
}
