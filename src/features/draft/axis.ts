import { vec3 } from 'gl-matrix';
import { type Box, cached, emptyBox, includeRange } from '../../core/index.ts';
import type { Body } from './body.ts';

/** A line to move or look along, with two axes across it. In its own coordinates, z is along it. */
export class Axis {
  private readonly rows: number[][];
  private readonly boxes = new Map<Body, Box>();

  /** x is as near to one of `guides` as can be, so that the boxes of square parts are tight. */
  constructor(
    readonly direction: number[],
    guides: number[][],
  ) {
    const slant = (guide: number[]) => Math.abs(vec3.dot(guide, direction));
    const guide = guides.reduce((a, b) => (slant(b) < slant(a) ? b : a));
    const y = vec3.normalize([0, 0, 0], vec3.cross([0, 0, 0], direction, guide)) as number[];
    this.rows = [vec3.cross([0, 0, 0], y, direction) as number[], y, direction];
  }

  /** Points, three numbers each, in its coordinates. */
  project(points: Float32Array): Float32Array {
    const projected = new Float32Array(points.length);
    this.rows.forEach(([x, y, z], axis) => {
      for (let at = 0; at < points.length; at += 3)
        projected[at + axis] = x * points[at] + y * points[at + 1] + z * points[at + 2];
    });
    return projected;
  }

  boxOf(body: Body): Box {
    return cached(this.boxes, body, () => {
      const box = emptyBox();
      const points = this.project(body.positions);
      for (let at = 0; at < points.length; at++) includeRange(box, at % 3, points[at], points[at]);
      return box;
    });
  }
}

/** One way along an axis. */
export interface Way {
  axis: Axis;
  sign: 1 | -1;
}

export const isSameWay = (a: Way, b: Way): boolean => a.axis === b.axis && a.sign === b.sign;

export const directionOf = ({ axis, sign }: Way): number[] => axis.direction.map((value) => value * sign);

/** The cosine of a degree. Directions that are nearer than that are the same, but for rounding. */
const PARALLEL = 0.99985;

export const areParallel = (a: number[], b: number[]): boolean => Math.abs(vec3.dot(a, b)) > PARALLEL;

/** Makes one `Axis` for each distinct line, so that parts share what is known about it. */
export class Axes {
  /** The model's own three. */
  readonly main: Axis[];
  private readonly all: Axis[] = [];

  constructor(private readonly guides: number[][]) {
    this.main = guides.map((direction) => this.along(direction));
  }

  along(direction: number[]): Axis {
    const known = this.all.find((axis) => areParallel(axis.direction, direction));
    return known ?? this.all[this.all.push(new Axis(direction, this.guides)) - 1];
  }
}
