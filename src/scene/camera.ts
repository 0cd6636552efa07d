import { mat4 } from 'gl-matrix';
import type { Values } from '../effect/effect.ts';
import { identity, isEmpty, length, middle, reachAlong, side } from '../math/box.ts';
import type { Extent } from '../model/extent.ts';
import { CameraRig } from './camera-rig.ts';
import type { Shot } from './framing.ts';
import { createOrbit, type Orbit } from './orbit.ts';
import type { Clock } from './clock.ts';
import { clamp, RADIANS } from '../math/numbers.ts';

/** Content of unknown size is shown this many times as far as the camera's target. A 24-bit depth buffer has room for it. */
const OPEN_DEPTH = 30;
/** The automatic view is a little from the right and above, so that a box looks solid. */
const AZIMUTH = 20;
const ELEVATION = 15;
/** How much larger than the content the view is, so that the content does not touch the edges. */
const MARGIN = 1.08;
/** A bounding sphere is already a loose fit, so it gets less. */
const SPHERE_MARGIN = 1.02;
/** A box's corners may push the camera at most this much further than its sphere would. */
const CORNER_ALLOWANCE = 1.05;
/** A picture that is this many times wider than high has a free corner for the buttons. */
const WIDE = 1.5;
/** Far over near. A larger ratio would leave a 24-bit depth buffer too coarse. */
const DEPTH_RANGE = 2000;
/** The content keeps this share of the picture's height, however long a caption is. */
const LEAST_ROOM = 0.3;
/** The share that it keeps where a ground shadow needs room too. */
const BESIDE_SHADOW = 0.9;

const offsetFrom = ({ box }: Extent, { x, y, z }: Orbit) =>
  length(middle(box, 0) - x, middle(box, 1) - y, middle(box, 2) - z);

/**
 * The distance from which `frame` is all in view: from the orbit's angle, from all around if it `turns`, and from
 * above and below too if it `tilts`.
 */
export function distanceToFit(frame: Extent, orbit: Orbit, aspect: number, turns: boolean, tilts?: boolean): number {
  const { box } = frame;
  const { spread } = orbit;
  const sin = Math.sin(orbit.elevation);
  const cos = Math.cos(orbit.elevation);
  let distance = 0;
  for (let corner = 0; corner < 8; corner++) {
    const x = box[corner & 1 ? 3 : 0] - orbit.x;
    const y = box[corner & 2 ? 4 : 1] - orbit.y;
    const z = box[corner & 4 ? 5 : 2] - orbit.z;
    for (let step = 0; step < (turns ? 24 : 1); step++) {
      const azimuth = turns ? step * 15 * RADIANS : orbit.azimuth;
      const across = x * Math.cos(azimuth) - z * Math.sin(azimuth);
      const toward = x * Math.sin(azimuth) + z * Math.cos(azimuth);
      const needed = Math.max(Math.abs(across) / aspect, Math.abs(y * cos - toward * sin)) / spread;
      distance = Math.max(distance, needed * MARGIN + toward * cos + y * sin);
    }
  }
  const narrowest = spread * Math.min(aspect, 1);
  const bySphere = ((frame.radius + offsetFrom(frame, orbit)) * length(1, narrowest, 0)) / narrowest;
  return Math.min(Math.max(distance, tilts ? bySphere * SPHERE_MARGIN : 0), bySphere * MARGIN * CORNER_ALLOWANCE) || 1;
}

/** Turns the attributes, the content and the rig's offset into a view and a projection. */
export class Camera {
  /** Where the attributes, or else the content, put it. */
  readonly home = createOrbit();
  /** Where it is. */
  readonly orbit = createOrbit();
  /** Takes it from the one to the other. */
  readonly rig = new CameraRig();
  /** How far the turntable has turned it, and at what share of its speed it turns. */
  turn = 0;
  turnRate = 1;
  /** How long a turn takes at its full speed. */
  turnSeconds = 15;

  readonly eye = new Float64Array(3);
  readonly right = new Float64Array(3);
  readonly up = new Float64Array(3);
  readonly forward = new Float64Array(3);
  readonly viewProjection = identity();
  azimuth = 0;
  perspective = true;
  /** Whether something may be drawn outside the content's box, so that the clip planes must leave room. */
  isContentOpen = false;
  near = 0;
  far = 0;
  aspect = 1;
  private readonly view = identity();
  /** Whether the turntable is to go back to its start. */
  private unwinds = false;

  /** The share of the picture's width and height that is free for the content. */
  private room = [1, 1];

  /** The distance from which what is framed fills the room that is free. */
  fit({ subject: frame }: Shot, orbit: Orbit, turns: boolean, tilts?: boolean): number {
    const [across, up] = this.room;
    if (isEmpty(frame.box)) return 1;
    return distanceToFit(frame, { ...orbit, spread: orbit.spread * up }, (this.aspect * across) / up, turns, tilts);
  }

  /** Works `home` out, for a picture of this size in CSS pixels. */
  aim(values: Values, shot: Shot, width: number, height: number): void {
    const { cameraOrbit, cameraPosition, cameraTarget, fov, autoRotate, cameraControls } = values;
    const { home } = this;
    const frame = shot.subject;
    const { top, bottom, labels } = shot.margins;
    // In a wide picture the buttons' corner is free anyway, unless a row of labels runs into it.
    const below = labels[1] || width < WIDE * height ? bottom : 0;
    this.aspect = width / height;
    this.room = [1 - (2 * labels[0]) / width, Math.max(1 - (top + below + 2 * labels[1]) / height, LEAST_ROOM)];
    if (values.shadows === 'ground') this.room = this.room.map((share) => share * BESIDE_SHADOW);
    home.drop = cameraPosition ? 0 : Math.min((top - below + labels[2]) / height, 1 - LEAST_ROOM);
    // The middle of an empty box is NaN.
    home.x = cameraTarget?.[0] ?? (middle(frame.box, 0) || 0);
    home.y = cameraTarget?.[1] ?? (middle(frame.box, 1) || 0);
    home.z = cameraTarget?.[2] ?? (middle(frame.box, 2) || 0);
    home.spread = Math.tan((fov / 2) * RADIANS);
    const x = cameraPosition ? cameraPosition[0] - home.x : 0;
    const y = cameraPosition ? cameraPosition[1] - home.y : 0;
    const z = cameraPosition ? cameraPosition[2] - home.z : 0;
    home.distance = length(x, y, z);
    if (home.distance) {
      home.azimuth = Math.atan2(x, z);
      home.elevation = Math.atan2(y, length(x, 0, z));
      return;
    }
    // Ground is seen from higher up than a thing that stands.
    const isGround = side(frame.box, 1) < Math.min(side(frame.box, 0), side(frame.box, 2)) / 3;
    const [azimuth, elevation, zoom] = cameraOrbit ?? [
      AZIMUTH,
      clamp(isGround ? ELEVATION * 2 : ELEVATION, values.minElevation ?? -90, values.maxElevation ?? 90),
      1,
    ];
    home.azimuth = azimuth * RADIANS;
    home.elevation = elevation * RADIANS;
    // A view that the page has chosen is fitted for itself, not for all those that the reader may turn to.
    home.distance = this.fit(shot, home, autoRotate, cameraControls && !cameraOrbit) / zoom;
  }

  /**
   * Goes smoothly from where it is to where the next frame puts it: easing out, or with `seconds`, in and out.
   * `home` also gives up what the reader has done.
   */
  glide(home: boolean, seconds?: number): void {
    this.rig.startGlide(seconds);
    if (!home) return;
    this.rig.reset();
    this.unwinds = true;
  }

  /** Returns a function that puts back the reader's view and the turntable, for after an export or AR. */
  save(): () => void {
    const { rig, turn, turnSeconds, isAway } = this;
    const goal = rig.goal.slice();
    return () => {
      rig.steerTo(goal, isAway);
      Object.assign(this, { turn, turnSeconds });
    };
  }

  /** `atOnce` skips whatever is left of an ease. */
  update(values: Values, content: Extent, clock: Clock, atOnce: boolean): void {
    const { orbit, eye, right, up, forward, view } = this;
    // While the clock is held, the turntable's angle is the page's to say.
    if (this.unwinds && !(values.autoRotate && clock.held)) {
      orbit.azimuth -= this.turn;
      this.turn = 0;
    }
    this.unwinds = false;
    this.rig.move(orbit, this.home, clock.realStep, atOnce);
    if (values.autoRotate) {
      const speed = (2 * Math.PI) / this.turnSeconds;
      this.turn = clock.held ? clock.time * speed : this.turn + clock.step * speed * this.turnRate;
    } else if (!values.cameraControls) {
      this.turn = 0;
    }

    this.azimuth = orbit.azimuth - this.turn;
    const sin = Math.sin(orbit.elevation);
    const cos = Math.cos(orbit.elevation);
    right[0] = Math.cos(this.azimuth);
    // An external view may have rolled it.
    right[1] = 0;
    right[2] = -Math.sin(this.azimuth);
    up[0] = right[2] * sin;
    up[1] = cos;
    up[2] = -right[0] * sin;
    forward[0] = right[2] * cos;
    forward[1] = -sin;
    forward[2] = -right[0] * cos;
    eye[0] = orbit.x - forward[0] * orbit.distance;
    eye[1] = orbit.y - forward[1] * orbit.distance;
    eye[2] = orbit.z - forward[2] * orbit.distance;
    for (let axis = 0; axis < 3; axis++) {
      view[axis * 4] = right[axis];
      view[axis * 4 + 1] = up[axis];
      view[axis * 4 + 2] = -forward[axis];
      view[12 + axis] = 0;
    }
    mat4.translate(view, view, [-eye[0], -eye[1], -eye[2]]);

    this.perspective = values.projection !== 'orthographic';
    this.project(content);
    mat4.multiply(this.viewProjection, this.viewProjection, view);
  }

  /** Whether the reader has steered it from `home`. */
  get isAway(): boolean {
    return this.rig.isAway;
  }

  /** How far in front of the camera a point lies. */
  depthOf(x: number, y: number, z: number): number {
    const { eye, forward } = this;
    return (x - eye[0]) * forward[0] + (y - eye[1]) * forward[1] + (z - eye[2]) * forward[2];
  }

  /** The point at this depth behind (x, y), which run from −1 to 1 across and up the picture. */
  pointAt(x: number, y: number, depth: number): [number, number, number] {
    const reach = this.orbit.spread * (this.perspective ? depth : this.orbit.distance);
    const along = (axis: number) =>
      this.eye[axis] +
      this.forward[axis] * depth +
      (this.right[axis] * x * this.aspect + this.up[axis] * (y + this.orbit.drop)) * reach;
    return [along(0), along(1), along(2)];
  }

  /** Fits the clip planes to the content, and puts the projection alone in `viewProjection`. */
  project({ box, radius, overhang = 0 }: Extent): void {
    const { forward, orbit, aspect } = this;
    const empty = isEmpty(box);
    const depth = empty ? orbit.distance : this.depthOf(middle(box, 0), middle(box, 1), middle(box, 2));
    // The extra radius is room for what vertex hooks move.
    const fitted =
      (empty ? 0 : reachAlong(box, forward[0], forward[1], forward[2]) + radius + overhang) || orbit.distance / 2;
    const reach = fitted + (this.isContentOpen ? orbit.distance * OPEN_DEPTH : 0);
    if (this.perspective) {
      this.far = Math.max(depth + reach, orbit.distance / 10);
      this.near = Math.max(depth - reach, Math.min(this.far / DEPTH_RANGE, orbit.distance / 50));
      mat4.perspective(this.viewProjection, 2 * Math.atan(orbit.spread), aspect, this.near, this.far);
      this.viewProjection[9] = orbit.drop;
    } else {
      const top = orbit.distance * orbit.spread;
      this.near = depth - reach;
      this.far = depth + reach;
      mat4.ortho(this.viewProjection, -top * aspect, top * aspect, -top, top, this.near, this.far);
      this.viewProjection[13] = -orbit.drop;
    }
  }
}
