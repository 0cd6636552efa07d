import { mat4 } from 'gl-matrix';
import { identity, length } from '../math/box.ts';
import { Output, type Viewport } from '../render/render-pass.ts';
import type { Views } from './driver.ts';
import type { LiveScene } from './live-scene.ts';

/** A viewpoint that is given to a scene from outside, as a headset gives one for each eye. */
export interface ExternalView {
  /** From the scene's world to the eye's axes. Column-major. It may scale, but only evenly. */
  view: ArrayLike<number>;
  /** A perspective. Its near and far planes are ignored, since the camera fits those to the content. */
  projection: ArrayLike<number>;
  viewport: Viewport;
}

const pose = identity();
const lens = identity();

function lookFrom({ camera, framing }: LiveScene, { view, projection }: ExternalView): void {
  const { right, up, forward, eye, orbit } = camera;
  mat4.invert(pose, view as mat4);
  const scale = length(pose[0], pose[1], pose[2]);
  for (let axis = 0; axis < 3; axis++) {
    right[axis] = pose[axis] /= scale;
    up[axis] = pose[4 + axis] /= scale;
    forward[axis] = -(pose[8 + axis] /= scale);
    eye[axis] = pose[12 + axis];
  }
  // Unlike `forward`, this has a heading even when the eye looks straight down.
  camera.azimuth = Math.atan2(-right[2], right[0]);
  camera.perspective = true;
  camera.aspect = projection[5] / projection[0];
  orbit.spread = 1 / projection[5];
  orbit.drop = projection[9];
  camera.project(framing.content);
  lens.set(projection);
  lens[10] = camera.viewProjection[10];
  lens[14] = camera.viewProjection[14];
  // The pose has lost its scale, so clip w is depth in the world's units, as shaders expect.
  mat4.multiply(camera.viewProjection, lens, mat4.invert(pose, pose)!);
}

/** The camera takes each view in turn, so that shadows and highlights are right in each. The first decides sorting. */
export const externalViews = (views: readonly ExternalView[]): Views<LiveScene> => ({
  aim: (scene) => lookFrom(scene, views[0]),
  draw(scene) {
    for (const view of views) {
      lookFrom(scene, view);
      scene.list!.draw({ viewport: view.viewport, view: scene.camera, output: Output.color });
    }
    lookFrom(scene, views[0]);
  },
});
