// What Unity itself tells a shader: its camera, its clock and its main light.
import { mat4 } from 'gl-matrix';
import { type Camera, type Clock, identity, length, type Matrix, toLinear } from '../../core/index.ts';
import type { Stage } from '../../shaderlab/program.ts';

/** Unity's default planes, which many shaders assume. They give way only to content that lies outside them. */
const [NEAR, FAR] = [0.3, 1000];

/** A few steps of a GPU's floats. */
const ROUNDING = 1e-6;

const MATRICES = {
  unity_MatrixV: 'u_labView',
  unity_MatrixInvV: 'u_labInverseView',
  unity_MatrixVP: 'u_labProject',
  glstate_matrix_projection: 'u_labProjection',
  unity_CameraProjection: 'u_labLens',
  unity_CameraInvProjection: 'u_labInverseLens',
  unity_WorldToCamera: 'u_labToCamera',
  unity_CameraToWorld: 'u_labFromCamera',
};
const VECTORS = {
  _ZBufferParams: 'u_labZBuffer',
  unity_OrthoParams: 'u_labOrtho',
  _Time: 'u_labTime',
  _SinTime: 'u_labSinTime',
  _CosTime: 'u_labCosTime',
  unity_DeltaTime: 'u_labDeltaTime',
};
/** Without an `ambient`, this is the ambient light in either colour space. It is `lambert`'s, and near Unity's. */
const DEFAULT_AMBIENT = 0.22;
const AMBIENT = 'labBySpace(u_labGammaAmbient,u_labLinearAmbient)';
/** Spherical harmonics are in linear light in either colour space. */
const shOf = (channel: string) => `vec4(0,0,0,labBySpace(u_labGammaSh,u_labLinearAmbient).${channel})`;
const VECTOR_NAMES = [...Object.values(VECTORS), 'u_labGammaAmbient', 'u_labGammaSh', 'u_labLinearAmbient'];

/** GLSL for each variable: a `vec4`, or a `mat4` that multiplies columns. `v` is the `LabVertex`. */
export const ENGINE_VALUES = new Map(
  Object.entries({
    ...MATRICES,
    ...VECTORS,
    unity_ObjectToWorld: 'v.toWorld',
    unity_WorldToObject: 'v.toObject',
    unity_WorldTransformParams: 'vec4(0,0,0,v.handedness)',
    _WorldSpaceCameraPos: 'vec4(eye.xy,-eye.z,1)',
    _ProjectionParams: 'vec4(-1,u_labPlanes.xy,1./u_labPlanes.y)',
    _ScreenParams: 'vec4(resolution,1.+1./resolution)',
    _WorldSpaceLightPos0: 'vec4(lightDirection.xy,-lightDirection.z,0)',
    _LightColor0: 'vec4(labBySpace(lightColor,u_light),1)',
    unity_AmbientSky: AMBIENT,
    unity_AmbientEquator: AMBIENT,
    unity_AmbientGround: AMBIENT,
    unity_SHAr: shOf('r'),
    unity_SHAg: shOf('g'),
    unity_SHAb: shOf('b'),
  }),
);

/** An image effect's quad runs from 0 to 1, and is seen by a camera of its own. */
const BLIT = 'mat4(2,0,0,0,0,-2,0,0,0,0,0,0,-1,1,1,1)';
export const SCREEN_VALUES = new Map([
  ...ENGINE_VALUES,
  ...Object.entries({
    unity_MatrixV: 'mat4(1)',
    unity_MatrixInvV: 'mat4(1)',
    unity_MatrixVP: BLIT,
    glstate_matrix_projection: BLIT,
  }),
]);

export const ENGINE_DECLARATIONS = `uniform mat4 ${Object.values(MATRICES).join()},u_labUnproject;uniform vec4 ${VECTOR_NAMES.join()};`;

export const readsClock = ({ uniforms }: Stage): boolean =>
  uniforms.some(({ name }) => /^(_(Sin|Cos)?Time|unity_DeltaTime)$/.test(name));

const [view, lens, projection, product, inverse] = Array.from({ length: 5 }, identity);
const FLIP = [1, 1, -1];

/** The values of one scene's uniforms. */
export class EngineUniforms {
  readonly values: Record<string, Float32Array> = {
    ...Object.fromEntries(Object.values(MATRICES).map((name) => [name, new Float32Array(16)])),
    ...Object.fromEntries(VECTOR_NAMES.map((name) => [name, new Float32Array(4)])),
    u_labUnproject: new Float32Array(16),
    u_labPlanes: new Float32Array(4),
    u_labRounding: new Float32Array(8),
  };

  setClock({ time, step }: Clock): void {
    const { u_labTime, u_labSinTime, u_labCosTime, u_labDeltaTime } = this.values;
    // A still has no step, and shaders divide by it.
    const delta = Math.abs(step) || 1 / 60;
    for (let at = 0; at < 4; at++) {
      u_labTime[at] = time * (at || 1 / 20);
      u_labSinTime[at] = Math.sin(time / 2 ** (3 - at));
      u_labCosTime[at] = Math.cos(time / 2 ** (3 - at));
      u_labDeltaTime[at] = at % 2 ? 1 / delta : delta;
    }
  }

  /** `ambient` is the scene's, in sRGB. */
  setAmbient(ambient: number[] | null): void {
    const { u_labGammaAmbient, u_labGammaSh, u_labLinearAmbient } = this.values;
    for (let at = 0; at < 3; at++) {
      u_labGammaAmbient[at] = ambient?.[at] ?? DEFAULT_AMBIENT;
      u_labGammaSh[at] = toLinear(u_labGammaAmbient[at]);
      u_labLinearAmbient[at] = ambient ? u_labGammaSh[at] : DEFAULT_AMBIENT;
    }
    u_labGammaAmbient[3] = u_labLinearAmbient[3] = 1;
  }

  /** `origin` is the point of our world that the GPU measures from. */
  setCamera(camera: Camera, origin: ArrayLike<number>): void {
    const { values } = this;
    const { eye, right, up, forward, perspective } = camera;
    const [near, far] = [Math.min(NEAR, camera.near), Math.max(FAR, camera.far)];
    for (let axis = 0; axis < 3; axis++) {
      inverse[axis] = right[axis] * FLIP[axis];
      inverse[4 + axis] = up[axis] * FLIP[axis];
      inverse[8 + axis] = forward[axis] * FLIP[axis];
      inverse[12 + axis] = eye[axis] * FLIP[axis];
      inverse[axis * 4 + 3] = 0;
    }
    inverse[15] = 1;
    // A Unity camera's own axes have z forward, but its view space has z backward.
    this.setPair('u_labFromCamera', 'u_labToCamera', inverse);
    mat4.scale(inverse, inverse, FLIP);
    this.setPair('u_labInverseView', 'u_labView', inverse);
    mat4.invert(view, inverse);

    this.setLens(camera, near, far);
    // Direct3D draws into a texture upside down, and its reversed depth runs from 1 to 0.
    for (let at = 0; at < 16; at++) {
      projection[at] = at % 4 === 1 ? -lens[at] : at % 4 === 2 ? (lens[at + 1] - lens[at]) / 2 : lens[at];
    }
    values.u_labProjection.set(projection);
    values.u_labProject.set(mat4.multiply(product, projection, view));
    for (let row = 0; row < 4; row++) {
      values.u_labRounding[row] = length(product[row], product[4 + row], product[8 + row]) * ROUNDING;
      values.u_labRounding[4 + row] = Math.abs(product[12 + row]) * ROUNDING;
    }
    mat4.invert(inverse, product);
    for (let at = 0; at < 16; at++) {
      const axis = at % 4;
      values.u_labUnproject[at] =
        axis < 3 ? inverse[at] * FLIP[axis] - origin[axis] * inverse[at + 3 - axis] : inverse[at];
    }
    values.u_labPlanes.set([near, far]);
    values.u_labZBuffer.set([far / near - 1, 1, 1 / near - 1 / far, 1 / far]);
    values.u_labOrtho.set([1 / lens[0], 1 / lens[5], 0, +!perspective]);
  }

  /** The camera's projection as OpenGL would have it, with Unity's planes. */
  private setLens({ orbit, aspect, perspective }: Camera, near: number, far: number): void {
    const top = orbit.distance * orbit.spread;
    if (perspective) mat4.perspective(lens, 2 * Math.atan(orbit.spread), aspect, near, far)[9] = orbit.drop;
    else mat4.ortho(lens, -top * aspect, top * aspect, -top, top, near, far)[13] = -orbit.drop;
    this.setPair('u_labLens', 'u_labInverseLens', lens);
  }

  private setPair(name: string, inverseName: string, matrix: Matrix): void {
    this.values[name].set(matrix);
    this.values[inverseName].set(mat4.invert(product, matrix) ?? matrix);
  }
}
