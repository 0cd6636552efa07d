import earcut from 'earcut';

/** One face at a time, in arrays that are used again for the next. */
export class Polygon {
  private readonly points: number[] = [];
  private count = 0;
  /** Newell's normal, which suits concave and warped faces. Its length is twice the area. */
  readonly normal = [0, 0, 0];

  /** `corners` holds three numbers a corner, of which the first is its place in `positions`. */
  set(positions: Float32Array | Float64Array, corners: Int32Array, first: number, count: number): void {
    const { points, normal } = this;
    this.count = count;
    // Measured from the first corner, since map and CAD models lie far from the origin.
    const origin = corners[first * 3] * 3;
    for (let i = 0; i < count; i++) {
      const at = corners[(first + i) * 3] * 3;
      for (let axis = 0; axis < 3; axis++) points[i * 3 + axis] = positions[at + axis] - positions[origin + axis];
    }
    normal[0] = normal[1] = normal[2] = 0;
    for (let a = 3, b = 6; b < count * 3; a += 3, b += 3) {
      normal[0] += points[a + 1] * points[b + 2] - points[a + 2] * points[b + 1];
      normal[1] += points[a + 2] * points[b] - points[a] * points[b + 2];
      normal[2] += points[a] * points[b + 1] - points[a + 1] * points[b];
    }
  }

  /** Calls `emit` with corner numbers, wound as the face is. */
  triangulate(emit: (a: number, b: number, c: number) => void): void {
    const { points, normal, count } = this;
    // Work in the plane that shows the most of the face, seen from the side where it runs anticlockwise.
    let facing = Math.abs(normal[0]) > Math.abs(normal[1]) ? 0 : 1;
    if (Math.abs(normal[2]) > Math.abs(normal[facing])) facing = 2;
    const x = (facing + (normal[facing] > 0 ? 1 : 2)) % 3;
    const y = 3 - facing - x;

    // A fan is right when none of its triangles is turned over.
    let isFan = true;
    for (let a = 3, b = 6; isFan && b < count * 3; a += 3, b += 3) {
      isFan = points[a + x] * points[b + y] >= points[a + y] * points[b + x];
    }
    if (isFan) {
      for (let i = 2; i < count; i++) emit(0, i - 1, i);
      return;
    }
    const flat = Array.from({ length: count * 2 }, (_, i) => points[(i >> 1) * 3 + (i & 1 ? y : x)]);
    const cut = earcut(flat);
    for (let i = 0; i < cut.length; i += 3) emit(cut[i], cut[i + 1], cut[i + 2]);
  }
}
