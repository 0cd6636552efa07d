import { smoothstep } from '../math/numbers.ts';
import type { Orbit } from './orbit.ts';

// A view is eight numbers: the target's x, y and z, and these. Distance and spread are logarithms, so that every
// change is a sum and zooms feel even.
export const AZIMUTH = 3;
export const ELEVATION = 4;
export const DISTANCE = 5;
const SPREAD = 6;
const DROP = 7;
const SIZE = 8;

/** The time, in seconds, in which the camera covers about two thirds of its way to where the reader has put it. */
const FOLLOW = 0.07;
const GLIDE_SECONDS = 0.6;
const NEAR_ENOUGH = 5e-4;

const offset = new Float64Array(SIZE);

/**
 * Carries the camera away from its home view, for controls, glides and steps alike. Everything is kept as an offset
 * from home, so that it outlasts a resize.
 */
export class CameraRig {
  /** Where the reader has put it. Set it with `steerTo()`. */
  readonly goal = new Float64Array(SIZE);
  /** Keeps `goal` within bounds, before each frame. */
  limit?: (goal: Float64Array, home: Orbit) => void;
  isAway = false;
  easing = false;
  /** How far it has followed `goal`. */
  private readonly followed = new Float64Array(SIZE);
  /** How far from its place the present glide began. */
  private readonly gap = new Float64Array(SIZE);
  private progress = 1;
  private seconds?: number;
  private startsGlide = false;
  private hasMoved = false;
  private lastHome?: Pick<Orbit, 'azimuth' | 'elevation'>;

  /** Moves it as the reader asks. `isAway` is false only for a view that the reader had not left. */
  steerTo(goal: ArrayLike<number>, isAway = true): void {
    this.goal.set(goal);
    this.isAway = isAway;
  }

  startGlide(seconds?: number): void {
    this.startsGlide = this.hasMoved;
    this.seconds = seconds;
  }

  /** If the next frame gives `home` other angles, the camera keeps its own. */
  keepAngles({ azimuth, elevation }: Orbit): void {
    this.lastHome ??= { azimuth, elevation };
  }

  reset(): void {
    this.lastHome = undefined;
    this.goal.fill(0);
    this.followed.fill(0);
    this.isAway = false;
  }

  /** Takes `orbit` from the last frame's view to this one's. `elapsed` is 0 after a rest. */
  move(orbit: Orbit, home: Orbit, elapsed: number, atOnce: boolean): void {
    const { goal, followed, gap, seconds } = this;
    const step = elapsed || 1 / 60;
    for (const view of this.lastHome ? [goal, followed] : []) {
      view[AZIMUTH] += this.lastHome!.azimuth - home.azimuth;
      view[ELEVATION] += this.lastHome!.elevation - home.elevation;
    }
    this.lastHome = undefined;
    this.limit?.(goal, home);
    if (this.startsGlide) this.measureGap(orbit, home);
    this.progress = atOnce ? 1 : Math.min(this.progress + step / (seconds ?? GLIDE_SECONDS), 1);
    const left = 1 - this.progress;
    const share = seconds === undefined ? left ** 3 : smoothstep(left);
    const kept = atOnce ? 0 : Math.exp(-step / FOLLOW);

    this.easing = this.startsGlide = false;
    this.hasMoved = true;
    for (let at = 0; at < SIZE; at++) {
      const tolerance = NEAR_ENOUGH * (at < 3 ? home.distance * home.spread : 1);
      const lag = (followed[at] - goal[at]) * kept;
      const rest = gap[at] * share;
      const [lags, glides] = [Math.abs(lag) > tolerance, Math.abs(rest) > tolerance];
      followed[at] = goal[at] + (lags ? lag : 0);
      offset[at] = followed[at] + (glides ? rest : 0);
      this.easing ||= lags || glides;
    }
    if (!this.easing) this.progress = 1;
    orbit.x = home.x + offset[0];
    orbit.y = home.y + offset[1];
    orbit.z = home.z + offset[2];
    orbit.azimuth = home.azimuth + offset[AZIMUTH];
    orbit.elevation = home.elevation + offset[ELEVATION];
    orbit.distance = home.distance * Math.exp(offset[DISTANCE]);
    orbit.spread = home.spread * Math.exp(offset[SPREAD]);
    orbit.drop = home.drop + offset[DROP];
  }

  private measureGap(from: Orbit, home: Orbit): void {
    const { gap, followed } = this;
    gap.set([from.x - home.x, from.y - home.y, from.z - home.z]);
    gap[AZIMUTH] = from.azimuth - home.azimuth;
    gap[ELEVATION] = from.elevation - home.elevation;
    gap[DISTANCE] = Math.log(from.distance / home.distance);
    gap[SPREAD] = Math.log(from.spread / home.spread);
    gap[DROP] = from.drop - home.drop;
    for (let at = 0; at < SIZE; at++) gap[at] -= followed[at];
    // The short way round.
    gap[AZIMUTH] -= Math.round(gap[AZIMUTH] / 2 / Math.PI) * 2 * Math.PI;
    this.progress = 0;
  }
}
