import shader from '../shaders/depth-fade-mesh.glsl?raw';
import type { Effect, Inputs } from '../src/effect/effect.ts';
import { attribute } from '../src/dom/attribute-element.ts';
import { choice, flag, number, vector, type Vector } from '../src/dom/attribute-types.ts';
import { color } from '../src/dom/css-color.ts';
import { EffectElement } from '../src/dom/effect-element.ts';
import type { reglCommands } from '../src/gl/commands.ts';
import { clearBox, emptyBox, includeRange, length, transformed } from '../src/math/box.ts';

const DISTANCE = { min: 0, max: 20, step: 0.05 };
/** A ramp with no width is an edge this sharp. */
const STEEPEST = 1e6;

/**
 * Dissolves geometry into whatever is behind it, the page included.
 *
 * @tag depth-fade-mesh
 */
export class DepthFadeMesh extends EffectElement {
  static override tag = 'depth-fade-mesh';

  /** Whether it fades by depth in front of the camera or by distance from a point. */
  @attribute(choice(['depth', 'distance'], 'depth')) mode!: 'depth' | 'distance';
  /** Where fading starts. Without it, half-way through what it covers. */
  @attribute(number(null, DISTANCE)) fadeStart!: number | null;
  /** Where nothing is left. Without it, at the far end of what it covers. */
  @attribute(number(null, DISTANCE)) fadeEnd!: number | null;
  /** The ramp as `slope × d + offset`, unless a start or end is given. */
  @attribute(number(null, { min: 0, max: 32, step: 0.05 })) fadeSlope!: number | null;
  /** See `fade-slope`. */
  @attribute(number(null, { min: -32, max: 1, step: 0.05 })) fadeOffset!: number | null;
  /** The point in the world to measure from, instead of the camera. It implies `mode="distance"`. */
  @attribute(vector(null, { min: -5, max: 5, step: 0.05 })) fadeOrigin!: Vector | null;
  /** The colour that it fades to, as in fog. Without it, whatever is behind. */
  @attribute(color(null)) fadeColor!: string | null;
  /** Darkens as it fades. */
  @attribute(flag()) darken!: boolean;

  /** Its passes are the props of {@link reglCommands}. */
  static override effect: Effect = {
    shader,
    derive(inputs) {
      const { mode, fadeOrigin, fadeStart, fadeEnd, fadeSlope, fadeOffset } = inputs.values;
      const origin = fadeOrigin ?? (mode === 'distance' ? inputs.camera.eye : null);
      inputs.set('byDistance', +!!origin);
      if (origin)
        inputs.set('origin', origin[0] - inputs.origin[0], origin[1] - inputs.origin[1], origin[2] - inputs.origin[2]);

      const byEnds = fadeStart !== null || fadeEnd !== null;
      if (!byEnds && fadeSlope !== null && fadeOffset !== null) return inputs.set('ramp', fadeSlope, fadeOffset);
      let [start, end] = [fadeStart, fadeEnd];
      if (start === null || end === null) {
        measureRange(inputs, origin);
        const far = range[3];
        const width = (far - range[0]) / 2;
        if (!byEnds && fadeSlope !== null) return inputs.set('ramp', fadeSlope, -fadeSlope * (far - width));
        // Content that is all at one depth has no far half.
        if (!(width > far * 1e-5) && !byEnds) return inputs.set('ramp', 0, 0);
        if (!byEnds && fadeOffset !== null) return inputs.set('ramp', 1 / width, fadeOffset);
        start ??= end === null || end > far - width ? far - width : end - width;
        end ??= far > start ? far : start + width;
      }
      const slope = end === start ? STEEPEST : 1 / (end - start);
      inputs.set('ramp', slope, -start * slope);
    },
    normalPass: { nearest: true },
    standIn: 'terrain',
  };
}

/** Its x is the least and greatest depth, or distance from `origin`, of what the effect covers. */
const range = emptyBox();

function measureRange(inputs: Inputs, origin: ArrayLike<number> | null): void {
  const { box, world } = inputs;
  const from = origin ?? inputs.camera.eye;
  clearBox(range);
  // The corners, and the middles of the edges, the faces and the box, where a distance may be least.
  for (let point = 0; point < 27; point++) {
    const bx = box[0] + ((box[3] - box[0]) * (point % 3)) / 2;
    const by = box[1] + ((box[4] - box[1]) * (Math.floor(point / 3) % 3)) / 2;
    const bz = box[2] + ((box[5] - box[2]) * Math.floor(point / 9)) / 2;
    const x = transformed(world, 0, bx, by, bz) - from[0];
    const y = transformed(world, 1, bx, by, bz) - from[1];
    const z = transformed(world, 2, bx, by, bz) - from[2];
    const forward = origin ? undefined : inputs.camera.forward;
    const d = forward ? Math.max(x * forward[0] + y * forward[1] + z * forward[2], 0) : length(x, y, z);
    includeRange(range, 0, d, d);
  }
}
