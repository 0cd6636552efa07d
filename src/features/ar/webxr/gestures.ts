import { vec3 } from 'gl-matrix';
import type { LiveScene } from '../../../core/index.ts';
import { type Ray, rayOf, type Stand } from './stand.ts';

/** Radians of turn for each radian that a ray sweeps sideways. A swipe across a phone is then about half a turn. */
const TURN_GAIN = 5;
/** The sine of the flattest ray that slides things on a level plane. A flatter one would fling them far away. */
const FLATTEST = 0.15;

/** A finger on the screen, or a trigger or a pinch that is held. */
interface Press {
  /** As of the last frame. */
  ray: Ray;
  /** The point of the scene that it holds, in the room. */
  grip?: vec3;
}

const levelLength = ([x, , z]: vec3) => Math.hypot(x, z);

/** Where a ray that held `grip` in the last frame takes it. */
function drag(grip: vec3, before: Ray, { origin, direction }: Ray): vec3 {
  const toPlane = (grip[1] - origin[1]) / direction[1];
  const isSteep = Math.min(Math.abs(direction[1]), Math.abs(before.direction[1])) > FLATTEST && toPlane > 0;
  const sameDistance = levelLength(vec3.subtract([0, 0, 0], grip, before.origin)) / (levelLength(direction) || 1);
  return vec3.scaleAndAdd([0, 0, 0], origin, direction, isSteep ? toPlane : sameDistance);
}

/**
 * The first tap places the scene. After that, a drag on it moves it, and a drag beside it or a twist of two fingers
 * turns it. Fingers and controllers are all rays to WebXR.
 */
export class Gestures {
  private readonly presses = new Map<XRInputSource, Press>();

  constructor(
    scene: LiveScene,
    session: XRSession,
    private readonly space: XRReferenceSpace,
    private readonly stand: Stand,
  ) {
    session.addEventListener('selectstart', ({ frame, inputSource }) => {
      const ray = stand.isPlaced && this.rayIn(frame, inputSource);
      if (ray) this.presses.set(inputSource, { ray, grip: stand.hit(ray) });
    });
    session.addEventListener('selectend', ({ inputSource }) => {
      this.presses.delete(inputSource);
      stand.isPlaced = true;
    });
    // A headset shows none of the page's buttons.
    session.addEventListener('squeezestart', ({ inputSource }) => {
      const part = inputSource.handedness === 'left' ? 'back' : 'next';
      scene.host.element.shadowRoot!.querySelector<HTMLElement>(`[part~=${part}]`)?.click();
    });
  }

  update(frame: XRFrame, viewer: Float32Array): void {
    const { stand } = this;
    const presses = [...this.presses.values()];
    const before = presses.map(({ ray }) => ray);
    this.presses.forEach((press, source) => (press.ray = this.rayIn(frame, source) ?? press.ray));
    const [right, up] = [viewer.subarray(0, 3), viewer.subarray(4, 7)];
    const between = (from: Ray, to: Ray) => vec3.subtract([0, 0, 0], to.direction, from.direction);
    const angleOf = (step: vec3) => Math.atan2(vec3.dot(step, up), vec3.dot(step, right));
    const [first, second] = presses;

    if (second) {
      stand.turn += angleOf(between(first.ray, second.ray)) - angleOf(between(before[0], before[1]));
      first.grip = second.grip = undefined;
    } else if (first?.grip) {
      const grip = drag(first.grip, before[0], first.ray);
      for (const axis of [0, 2]) stand.position[axis] += grip[axis] - first.grip[axis];
      first.grip = grip;
    } else if (first) {
      stand.turn += vec3.dot(between(before[0], first.ray), right) * TURN_GAIN;
    }
  }

  private rayIn(frame: XRFrame, { targetRaySpace }: XRInputSource): Ray | undefined {
    const pose = frame.getPose(targetRaySpace, this.space);
    return pose ? rayOf(pose.transform.matrix) : undefined;
  }
}
