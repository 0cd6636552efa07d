import { vec3 } from 'gl-matrix';
import { cached, hasKeyLight, lightDirectionOf, RADIANS, type Scene } from '../../core/index.ts';
import {
  acrossFrom,
  brightest,
  KEY_SPREAD,
  keyLight,
  type AreaLight,
  type Radiance,
  skyLights,
} from './area-lights.ts';
import { type Quality, STILL } from './quality.ts';

const across = new Float32Array(3);
const ORIGIN = vec3.create();

/** The studio turns with the camera, so for its shadows only its fall from ceiling to floor counts. */
const studio: Radiance = (_, y) => Array(3).fill(1 + 0.45 * y);

const known = new WeakMap<Radiance, Map<number, AreaLight[]>>();
const brightestOf = new WeakMap<AreaLight[], ReturnType<typeof brightest>>();

/** A scene's light, as the lights that cast its shadows. */
export class LightSet {
  /** The one light that has a map in every frame. estimate.frag.glsl describes its uniform. */
  readonly mainDirection = new Float32Array(3);
  readonly u_main = new Float32Array(12);
  quality = STILL;
  private radiance = studio;
  private hasKey = false;
  /** About y, in radians. Lights are found once, in the environment's own axes. */
  private turn = 0;

  private get lights(): AreaLight[] {
    const count = this.quality.batches * (this.hasKey ? 3 : 4);
    const byCount = cached(known, this.radiance, () => new Map());
    return cached(byCount, count, () => skyLights(this.radiance, count));
  }

  /** Returns whether the light has changed. */
  update(scene: Scene, quality: Quality): boolean {
    const { mainDirection, u_main } = this;
    const [radiance, hasKey] = [scene.radiance ?? studio, hasKeyLight(scene)];
    const turn = scene.radiance ? scene.values.environmentRotation * RADIANS : 0;
    const isSame =
      radiance === this.radiance && hasKey === this.hasKey && turn === this.turn && quality === this.quality;
    this.quality = quality;
    this.turn = turn;
    this.radiance = radiance;
    this.hasKey = hasKey;
    const main = hasKey ? undefined : cached(brightestOf, this.lights, () => brightest(this.lights));
    if (main) vec3.rotateY(mainDirection, main.direction, ORIGIN, turn);
    else mainDirection.set(lightDirectionOf(scene));
    if (isSame && mainDirection.every((value, axis) => value === u_main[axis])) return false;
    u_main.set(mainDirection);
    u_main[3] = KEY_SPREAD;
    u_main.set(acrossFrom(mainDirection, across), 4);
    u_main[7] = +hasKey;
    u_main[8] = main?.strength ?? 0;
    return true;
  }

  /** Four lights. With a key light, the last is a piece of it. */
  batch(index: number): AreaLight[] {
    const count = this.hasKey ? 3 : 4;
    const lights = this.lights
      .slice(index * count, (index + 1) * count)
      .map((light) => ({ ...light, direction: vec3.rotateY(vec3.create(), light.direction, ORIGIN, this.turn) }));
    return this.hasKey ? [...lights, keyLight(this.mainDirection, index, this.quality.batches)] : lights;
  }
}
