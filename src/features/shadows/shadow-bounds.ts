import { vec3 } from 'gl-matrix';
import { halfDiagonal, length, middle, type Scene } from '../../core/index.ts';
import { acrossFrom } from './area-lights.ts';
import { LightView } from './light-view.ts';

/** Where content lies outside the sphere, this share of its radius is room for shadows to fade away in. */
const RIM = 0.2;
/** Zoomed in, it covers this many times what is in view around the camera's target. */
const BEYOND_VIEW = 2.5;
/** How far creases reach, as a share of the sphere's radius. */
const CREASES = 0.4;
/** Keeps surfaces on the sphere itself inside the maps. */
const PADDING = 1.02;

const up = vec3.create();
const across = vec3.create();

/** The part of the world that shadow maps cover: all the content, unless the camera is close to a little of it. */
export class ShadowBounds {
  /** As surfaces.glsl describes them, but for the maps' side. */
  readonly u_bounds = new Float32Array(4);
  private readonly center = new Float64Array(3);
  private radius = 1;
  private reach = 1;
  private rim = 0;

  update({ camera: { orbit, aspect }, framing: { content } }: Scene, origin: ArrayLike<number>): void {
    const { center, u_bounds } = this;
    const { box } = content;
    const whole = halfDiagonal(box);
    const inView = orbit.distance * orbit.spread * Math.max(aspect, 1) * BEYOND_VIEW;
    const held = Math.min(whole, inView) || 1;
    const [x, y, z] = [orbit.x - middle(box, 0), orbit.y - middle(box, 1), orbit.z - middle(box, 2)];
    // It slides toward the target as it shrinks, and never out of the content's bounding sphere.
    const away = Math.min(length(x, y, z), whole - held);
    const share = away > 0 ? away / length(x, y, z) : 0;
    center[0] = middle(box, 0) + x * share;
    center[1] = middle(box, 1) + y * share;
    center[2] = middle(box, 2) + z * share;
    u_bounds[3] = this.radius = held * PADDING;
    this.rim = Math.min(whole / held - 1, RIM) || 0;
    this.reach = away + whole * 2 || 1;
    for (let axis = 0; axis < 3; axis++) u_bounds[axis] = center[axis] - origin[axis];
  }

  ranges(side: number, out = new Float32Array(4)): Float32Array {
    out[0] = side;
    out[1] = this.reach;
    out[2] = this.radius * CREASES;
    out[3] = 0.99 - this.rim;
    return out;
  }

  /** The view from a light in this direction. */
  viewFrom(direction: vec3, view = new LightView()): LightView {
    const { center, radius, reach } = this;
    acrossFrom(direction, across);
    view.setAxis(0, center, across, radius).setAxis(1, center, vec3.cross(up, direction, across), radius);
    return view.setAxis(2, center, direction, -reach);
  }
}
