import type { Orbit } from '../../scene/camera.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';
import { clamp } from '../../math/numbers.ts';

// The places in a view. Distance and spread are logarithms, so that every change is a sum and zooms feel even.
const AZIMUTH = 3;
const ELEVATION = 4;
const DISTANCE = 5;
const SPREAD = 6;

/** The time, in seconds, in which the camera covers about two thirds of its way. */
const FOLLOW = 0.07;
const GLIDE = 0.15;
const NEAR_ENOUGH = 5e-4;
/** The nearest is a share of the page's distance; the furthest a multiple of that, or of one that shows everything. */
const NEAREST = 1 / 10;
const FURTHEST = 3;

const home = new Float64Array(7);

/** Where the reader has taken the camera, kept as an offset from the page's view so that it outlasts a resize. */
export class Steering {
  easing = false;
  private readonly scene: LiveScene;
  private readonly view = new Float64Array(7);
  private readonly offset = new Float64Array(7);
  private readonly goal = new Float64Array(7);
  private lag = 0;
  private isNew = true;
  private startsGlide = false;

  constructor(scene: LiveScene) {
    this.scene = scene;
  }

  /** In radians, and as the logarithm of a factor. */
  orbit(azimuth: number, elevation: number, zoom: number): void {
    this.goal[AZIMUTH] += azimuth;
    this.goal[ELEVATION] += elevation;
    this.goal[DISTANCE] += zoom;
    this.scene.camera.isAway = true;
    this.lag = FOLLOW;
    this.scene.redraw();
  }

  /** Moves the content by these shares of the picture's height, to the right and down. */
  pan(x: number, y: number): void {
    const { goal } = this;
    const { camera, framing } = this.scene;
    const { right, up, orbit } = camera;
    for (let axis = 0; axis < 3; axis++)
      goal[axis] += (up[axis] * y - right[axis] * x) * 2 * orbit.distance * orbit.spread;
    // The content can be pushed aside, but not lost.
    const share = Math.min(framing.content.radius / Math.hypot(goal[0], goal[1], goal[2]), 1) || 0;
    for (let axis = 0; axis < 3; axis++) goal[axis] *= share;
    this.orbit(0, 0, 0);
  }

  /** Whether a zoom in this direction has reached its limit. */
  isSpent(zoom: number): boolean {
    return zoom > 0 ? this.goal[DISTANCE] >= this.furthest : this.goal[DISTANCE] <= Math.log(NEAREST);
  }

  /** Takes the camera from where it is to the page's new view. */
  glide(returnsHome: boolean): void {
    const { camera, clock, values } = this.scene;
    if (returnsHome) {
      this.goal.fill(0);
      camera.isAway = false;
      // While the clock is held, the turntable's angle is the page's to say.
      if (!(values.autoRotate && clock.held)) {
        this.view[AZIMUTH] -= camera.turn;
        camera.turn = 0;
      }
    }
    this.startsGlide = !this.isNew;
    this.lag = GLIDE;
    this.scene.redraw();
  }

  /** `atOnce` skips the way there. */
  steer(orbit: Orbit, atOnce: boolean): void {
    const { view, offset, goal } = this;
    home[0] = orbit.x;
    home[1] = orbit.y;
    home[2] = orbit.z;
    home[AZIMUTH] = orbit.azimuth;
    home[ELEVATION] = orbit.elevation;
    home[DISTANCE] = Math.log(orbit.distance);
    home[SPREAD] = Math.log(orbit.spread);
    if (this.startsGlide) {
      for (let at = 0; at < 7; at++) offset[at] = view[at] - home[at];
      // The short way round.
      offset[AZIMUTH] -= Math.round((offset[AZIMUTH] - goal[AZIMUTH]) / 2 / Math.PI) * 2 * Math.PI;
    }
    goal[ELEVATION] = clamp(goal[ELEVATION], -Math.PI / 2 - orbit.elevation, Math.PI / 2 - orbit.elevation);
    goal[DISTANCE] = clamp(goal[DISTANCE], Math.log(NEAREST), this.furthest);

    const kept = atOnce ? 0 : Math.exp(-(this.scene.clock.realStep || 1 / 60) / this.lag);
    this.easing = this.isNew = this.startsGlide = false;
    for (let at = 0; at < 7; at++) {
      let left = (offset[at] - goal[at]) * kept;
      if (Math.abs(left) > NEAR_ENOUGH * (at < 3 ? orbit.distance * orbit.spread : 1)) this.easing = true;
      else left = 0;
      view[at] = home[at] + (offset[at] = goal[at] + left);
    }
    orbit.x = view[0];
    orbit.y = view[1];
    orbit.z = view[2];
    orbit.azimuth = view[AZIMUTH];
    orbit.elevation = view[ELEVATION];
    orbit.distance *= Math.exp(offset[DISTANCE]);
    orbit.spread *= Math.exp(offset[SPREAD]);
  }

  private get furthest(): number {
    const { camera, framing } = this.scene;
    return Math.log(Math.max(framing.content.radius / camera.home.spread / camera.home.distance || 0, 1) * FURTHEST);
  }
}
