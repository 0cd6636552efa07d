import { mat4, vec3 } from 'gl-matrix';
import { clamp, identity, isEmpty, type LiveScene, type Matrix, middle, side } from '../../../core/index.ts';
import { metresOf } from '../viewer.ts';

// In metres.
/** The least gap between the reader and a scene that is being placed. */
const CLEARANCE = 0.1;
/** With no surface in view, the scene is at most this much further away than that. */
const REACH = 2;

/** In the room's axes. The direction has a length of 1. */
export interface Ray {
  origin: vec3;
  direction: vec3;
}

/** A pose in WebXR points along its −z. */
export const rayOf = (pose: Float32Array): Ray => ({
  origin: [pose[12], pose[13], pose[14]],
  direction: [-pose[8], -pose[9], -pose[10]],
});

/** Where a scene stands in the room, whose axes are in metres with y up. */
export class Stand {
  /** Of the middle of its underside. */
  readonly position: vec3 = [0, 0, 0];
  /** In radians, anticlockwise from above. */
  turn = 0;
  /** Until then it follows the reader's view. */
  isPlaced = false;
  /** The scene's x and z at `position`. They are fixed once it is placed, or a step that moves a part would shift all. */
  private center = [0, 0];

  constructor(private readonly scene: LiveScene) {}

  /** From the scene's world to the room. Whatever is lowest is on the floor, as the ground shadow is. */
  get matrix(): Matrix {
    const { box } = this.scene.framing.content;
    const metres = metresOf(this.scene);
    const matrix = mat4.fromTranslation(identity(), this.position);
    mat4.rotateY(matrix, matrix, this.turn);
    mat4.scale(matrix, matrix, [metres, metres, metres]);
    return mat4.translate(matrix, matrix, [-this.center[0], isEmpty(box) ? 0 : -box[1], -this.center[1]]) as Matrix;
  }

  /** Stands it facing the viewer, on `spot`, or else ahead at the height of the last one. */
  aim(viewer: Float32Array, spot?: number[]): void {
    const { position, scene } = this;
    const { box } = scene.framing.content;
    if (isEmpty(box)) return;
    const { origin, direction } = rayOf(viewer);
    this.center = [middle(box, 0), middle(box, 2)];
    // The viewer's up points ahead when they look straight down.
    const ahead = [direction[0] - direction[1] * viewer[4], direction[2] - direction[1] * viewer[6]];
    this.turn = Math.atan2(-ahead[0], -ahead[1]);

    position[1] = spot?.[1] ?? position[1];
    const drop = origin[1] - position[1];
    const toFloor = direction[1] < 0 ? (drop * Math.hypot(direction[0], direction[2])) / -direction[1] : Infinity;
    // What is lower than the viewer may be right under them. Anything else must not have them inside it.
    const isTall = side(box, 1) * metresOf(scene) > drop - CLEARANCE;
    const clear = (side(box, 2) * metresOf(scene)) / 2 + CLEARANCE;
    const distance = clamp(toFloor, isTall ? clear : 0, spot ? Infinity : clear + REACH);
    position[0] = origin[0] - Math.sin(this.turn) * distance;
    position[2] = origin[2] - Math.cos(this.turn) * distance;
  }

  /** Where a ray enters the scene's box, if it does. */
  hit({ origin, direction }: Ray): vec3 | undefined {
    const { box } = this.scene.framing.content;
    const toScene = mat4.invert(identity(), this.matrix)!;
    const from = vec3.transformMat4([0, 0, 0], origin, toScene);
    const to = vec3.transformMat4([0, 0, 0], vec3.add([0, 0, 0], origin, direction), toScene);
    let [enters, leaves] = [0, Infinity];
    for (let axis = 0; axis < 3; axis++) {
      const walls = [box[axis], box[axis + 3]].map((wall) => (wall - from[axis]) / (to[axis] - from[axis]));
      enters = Math.max(enters, Math.min(...walls));
      leaves = Math.min(leaves, Math.max(...walls));
    }
    return enters > 0 && enters <= leaves ? vec3.scaleAndAdd([0, 0, 0], origin, direction, enters) : undefined;
  }
}
