import { vec3 } from 'gl-matrix';
import { RADIANS, type Steps } from '../../core/index.ts';
import { Axis } from './axis.ts';
import type { Body } from './body.ts';
import { DepthMap } from './depth-map.ts';
import type { Unit } from './unit.ts';

/** In degrees. None looks straight along an axis, where a part would hide its own trail. The first is the usual view. */
const AZIMUTHS = [30, 60, 120, 150, -150, -120, -60, -30];
const ELEVATIONS = [25, 50, -25];
/** The model's diagonal is 1, so this holds it from any side. */
const GRID = { left: -0.5, bottom: -0.5, width: 1, height: 1, columns: 192, rows: 192 };
/** A point counts as seen if it is no further behind the surface than two cells are wide. */
const BIAS = 2 / GRID.columns;
/** About how many points of a unit are looked for. */
const SAMPLES = 48;
/** What a view loses, as a share of the parts that it shows: for turning half round, from below, and end-on. */
const HANDICAPS = { turning: 0.25, below: 0.1, endOn: 0.5 };

class Viewpoint {
  readonly axis: Axis;
  readonly depths = new DepthMap(GRID);

  constructor(
    readonly azimuth: number,
    readonly elevation: number,
  ) {
    const [around, up] = [azimuth * RADIANS, elevation * RADIANS];
    this.axis = new Axis([Math.sin(around) * Math.cos(up), Math.sin(up), Math.cos(around) * Math.cos(up)], [[0, 1, 0]]);
  }

  shareSeen(points: Float32Array): number {
    const projected = this.axis.project(points);
    let seen = 0;
    for (let at = 0; at < projected.length; at += 3) {
      const ray = this.depths.rayAt(projected[at], projected[at + 1]);
      if (ray < 0 || projected[at + 2] + BIAS > this.depths.last[ray]) seen++;
    }
    return (seen * 3) / projected.length;
  }
}

/** Some vertices of a unit, moved by `offset`. */
function sample({ bodies }: Unit, offset: number[]): Float32Array {
  const total = bodies.reduce((sum, { positions }) => sum + positions.length / 3, 0);
  const stride = Math.ceil(total / SAMPLES) * 3;
  const points: number[] = [];
  for (const { positions } of bodies) {
    for (let at = 0; at < positions.length; at += stride)
      points.push(...offset.map((shift, axis) => positions[at + axis] + shift));
  }
  return new Float32Array(points);
}

/** Chooses where to look from as a model is built up, turning no more than it must. */
export class Viewpoints {
  private readonly all = ELEVATIONS.flatMap((elevation) =>
    AZIMUTHS.map((azimuth) => new Viewpoint(azimuth, elevation)),
  );
  private current = this.all[0];

  /** From now on these hide what is behind them. */
  *add(bodies: Body[]): Steps {
    for (const { positions, indices } of bodies) {
      for (const { axis, depths } of this.all) yield void depths.add(axis.project(positions), indices);
    }
  }

  /** The view that best shows these units at each of these distances along `direction`. */
  choose(units: Unit[], direction: number[], distances: number[]): [azimuth: number, elevation: number] {
    const samples = units.flatMap((unit) =>
      distances.map((distance) =>
        sample(
          unit,
          direction.map((value) => value * distance),
        ),
      ),
    );
    const scores = this.all.map((view) => {
      const toward = view.axis.direction;
      const seen = samples.reduce((sum, points) => sum + view.shareSeen(points), 0) / samples.length;
      return (
        seen -
        (HANDICAPS.turning * vec3.distance(toward, this.current.axis.direction)) / 2 -
        HANDICAPS.below * Number(view.elevation < 0) -
        HANDICAPS.endOn * vec3.dot(toward, direction) ** 4
      );
    });
    this.current = this.all[scores.indexOf(Math.max(...scores))];
    return [this.current.azimuth, this.current.elevation];
  }
}
