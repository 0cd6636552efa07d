import { mat4, vec3 } from 'gl-matrix';
import {
  type Box,
  cached,
  emptyBox,
  identity,
  type Inputs,
  longestSide,
  middle,
  RADIANS,
  type SceneNode,
  type Values,
} from '../../core/index.ts';

export const vector = (x = 0, y = 0, z = 0): vec3 => Float64Array.of(x, y, z);

/** Half a plane, which starts at the cut's hinge. Both are unit vectors in the world. */
export interface Face {
  /** Toward what is removed. */
  normal: vec3;
  /** Away from the hinge. */
  along: vec3;
}

/** A point this share of the content's size beyond a face is still on it. */
const SKIN = 1e-3;
const toElement = identity();
const scratch = vector();

/** Where a cut is: two faces that meet at a hinge. A plane is a wedge of 180°. */
export class Cut {
  // In the element's axes. `across` is at right angles to the other two directions.
  readonly local = { hinge: vector(), axis: vector(), normal: vector(), across: vector() };
  /** Of what it covers, in those axes too. */
  readonly box: Box = emptyBox();
  // In the world.
  readonly hinge = vector();
  readonly axis = vector();
  readonly faces: Face[] = [0, 1].map(() => ({ normal: vector(), along: vector() }));
  /** How much it removes, in degrees. */
  angle = 180;
  private skin = 0;

  /** Places it, and sets the uniforms of section-cut.glsl. */
  derive(inputs: Inputs): void {
    const { values, world, origin } = inputs;
    this.box.set(inputs.box);
    this.angle = values.wedge ?? 180;
    this.placeLocally(values);
    vec3.transformMat4(this.hinge, this.local.hinge, world);
    vec3.normalize(this.axis, turn(this.axis, this.local.axis, world));
    this.skin = SKIN * longestSide(this.box) * vec3.length(turn(scratch, this.local.normal, world));

    mat4.transpose(toElement, mat4.invert(toElement, world) ?? world);
    this.faces.forEach(({ normal, along }, at) => {
      vec3.normalize(normal, turn(normal, this.spoke(at, -90), toElement));
      // Uneven scale may have sheared it toward the axis.
      turn(along, this.spoke(at), world);
      vec3.normalize(along, vec3.scaleAndAdd(along, along, this.axis, -vec3.dot(along, this.axis)));
      const distance = vec3.dot(normal, vec3.subtract(scratch, origin as vec3, this.hinge));
      inputs.set(at ? 'second' : 'first', normal[0], normal[1], normal[2], distance);
    });
    inputs.set('angle', this.angle);
  }

  /** In the element's axes: along one of the faces, or that turned about the hinge, away from the middle of the cut. */
  spoke(face: number, turned = 0): vec3 {
    const { normal, across } = this.local;
    const angle = (this.angle / 2 + turned) * RADIANS;
    const spoke = vec3.scale(vector(), normal, Math.cos(angle));
    return vec3.scaleAndAdd(spoke, spoke, across, Math.sin(angle) * (face ? -1 : 1));
  }

  removes(point: ArrayLike<number>): boolean {
    vec3.subtract(scratch, point as vec3, this.hinge);
    const beyond = this.faces.map(({ normal }) => vec3.dot(normal, scratch) > this.skin);
    return this.angle >= 360 || (this.angle > 180 ? beyond.some(Boolean) : beyond.every(Boolean));
  }

  /** The point of the nearer face that matches this one. A wedge's faces swing about its hinge, and a plane slides. */
  ontoFace(point: number[]): number[] {
    const offset = vec3.subtract(vector(), point, this.hinge);
    const [first, second] = this.faces;
    const { normal, along } = vec3.dot(offset, first.along) > vec3.dot(offset, second.along) ? first : second;
    if (this.angle === 180) return vec3.scaleAndAdd([0, 0, 0], point, normal, -vec3.dot(offset, normal)) as number[];
    const foot = vec3.scaleAndAdd(vector(), this.hinge, this.axis, vec3.dot(offset, this.axis));
    return vec3.scaleAndAdd([0, 0, 0], foot, along, vec3.distance(point, foot)) as number[];
  }

  private placeLocally({ normal: given, offset, wedge, wedgeAxis }: Values): void {
    const { hinge, axis, normal, across } = this.local;
    vec3.normalize(normal, given);
    if (offset === null) vec3.set(hinge, middle(this.box, 0) || 0, middle(this.box, 1) || 0, middle(this.box, 2) || 0);
    else vec3.scale(hinge, normal, offset);

    // A hinge cannot run along the normal. The next axis that is clear of it takes its place.
    for (const wanted of [wedge === null ? [0, 1, 0] : wedgeAxis, [0, 0, 1], [1, 0, 0]]) {
      vec3.cross(across, vec3.normalize(axis, wanted), normal);
      if (vec3.length(across) > 1e-3) break;
    }
    vec3.normalize(across, across);
    if (wedge === null) vec3.cross(axis, normal, across);
    else vec3.cross(normal, across, axis);
  }
}

/** Transforms a direction. */
function turn(out: vec3, [x, y, z]: vec3, matrix: mat4): vec3 {
  for (let axis = 0; axis < 3; axis++) out[axis] = matrix[axis] * x + matrix[4 + axis] * y + matrix[8 + axis] * z;
  return out;
}

const cuts = new WeakMap<Values, Cut>();

export const cutOf = ({ values }: Pick<SceneNode, 'values'>): Cut => cached(cuts, values, () => new Cut());
