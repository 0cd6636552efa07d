import { type Camera, transformed } from '../../core/index.ts';

type Vector = ArrayLike<number>;

/** The view from which a shadow mask was made. It finds a point's place in the mask, wherever the camera is by then. */
export class MaskView {
  /** As read-shade.glsl describes it. */
  readonly u_toMask = new Float32Array(16);

  /** `grid` has the mask's last column and row. Positions are measured from `origin`. */
  set(camera: Camera, origin: Vector, grid: Vector): this {
    const { u_toMask } = this;
    const { viewProjection, forward, near, far } = camera;
    u_toMask.set(viewProjection);
    for (let row = 0; row < 4; row++)
      u_toMask[12 + row] = transformed(viewProjection, row, origin[0], origin[1], origin[2]);
    for (let column = 0, at = 0; column < 4; column++, at += 4) {
      const depth = column < 3 ? forward[column] : camera.depthOf(origin[0], origin[1], origin[2]) - near;
      for (let row = 0; row < 2; row++) u_toMask[at + row] = ((u_toMask[at + row] + u_toMask[at + 3]) / 2) * grid[row];
      u_toMask[at + 2] = depth / (far - near);
    }
    return this;
  }

  /** The most texels by which a pole of this ball lies elsewhere in the other view. */
  shiftFrom({ u_toMask: there }: MaskView, ball: Vector): number {
    const here = this.u_toMask;
    let most = 0;
    for (let pole = 0; pole < 6; pole++) {
      const reach = pole < 3 ? ball[3] : -ball[3];
      const x = ball[0] + (pole % 3 === 0 ? reach : 0);
      const y = ball[1] + (pole % 3 === 1 ? reach : 0);
      const z = ball[2] + (pole % 3 === 2 ? reach : 0);
      const w = transformed(here, 3, x, y, z);
      const otherW = transformed(there, 3, x, y, z);
      if (w <= 0 || otherW <= 0) return Infinity;
      for (let row = 0; row < 2; row++) {
        most = Math.max(
          most,
          Math.abs(transformed(here, row, x, y, z) / w - transformed(there, row, x, y, z) / otherW),
        );
      }
    }
    return most;
  }
}
