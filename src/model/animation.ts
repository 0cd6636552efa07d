import type { Channel, Clip } from './model.ts';
import { pathOffsets, type Pose } from './pose.ts';

/** Index of the last key at or before `time`, or 0. */
function keyAt(times: Float32Array, time: number): number {
  let low = 0;
  for (let high = times.length - 1; low < high;) {
    const probe = (low + high + 1) >> 1;
    if (times[probe] <= time) low = probe;
    else high = probe - 1;
  }
  return low;
}

function normalizeRotation(out: Float64Array, at: number): void {
  const scale = 1 / Math.sqrt(out[at] ** 2 + out[at + 1] ** 2 + out[at + 2] ** 2 + out[at + 3] ** 2 || 1);
  for (let axis = 0; axis < 4; axis++) out[at + axis] *= scale;
}

/** Turns the rotation at `out[at]` a share of the way to the one at `to[from]`, by the shorter arc. */
function slerp(out: Float64Array, at: number, to: ArrayLike<number>, from: number, share: number): void {
  let cosine = 0;
  for (let axis = 0; axis < 4; axis++) cosine += out[at + axis] * to[from + axis];
  let keep = 1 - share;
  if (Math.abs(cosine) < 0.999) {
    const angle = Math.acos(Math.abs(cosine));
    keep = Math.sin(keep * angle);
    share = Math.sin(share * angle);
  }
  if (cosine < 0) share = -share;
  for (let axis = 0; axis < 4; axis++) out[at + axis] = out[at + axis] * keep + to[from + axis] * share;
  normalizeRotation(out, at);
}

function sampleChannel(channel: Channel, key: number, time: number, out: Float64Array, at: number) {
  const { times, values, path, interpolation } = channel;
  const next = Math.min(key + 1, times.length - 1);
  const span = times[next] - times[key];
  const t = span > 0 && interpolation !== 'STEP' ? Math.max((time - times[key]) / span, 0) : 0;
  const stride = values.length / times.length;

  if (interpolation === 'CUBICSPLINE') {
    // Each key is an in-tangent, a value and an out-tangent.
    const size = stride / 3;
    const toNext = t * t * (3 - 2 * t);
    for (let i = 0, a = key * stride, b = next * stride; i < size; i++, a++, b++) {
      const tangents = values[a + size * 2] * (1 - t) - values[b] * t;
      out[at + i] = values[a + size] * (1 - toNext) + values[b + size] * toNext + tangents * t * (1 - t) * span;
    }
    if (path === 'rotation') normalizeRotation(out, at);
  } else if (path === 'rotation') {
    for (let i = 0; i < 4; i++) out[at + i] = values[key * 4 + i];
    slerp(out, at, values, next * 4, t);
  } else {
    for (let i = 0; i < stride; i++) out[at + i] = values[key * stride + i] * (1 - t) + values[next * stride + i] * t;
  }
}

/** Sets the values that the clip animates; the others stay as they are. */
export function sampleClip(pose: Pose, { channels }: Clip, time: number): void {
  for (let at = 0, key = 0; at < channels.length; at++) {
    const channel = channels[at];
    const { times, node, path } = channel;
    // Neighbouring channels mostly have their keys at the same times.
    if (!(key + 1 < times.length && times[key] <= time && time < times[key + 1])) key = keyAt(times, time);
    if (path === 'material') sampleChannel(channel, key, time, pose.materialValues, channel.offset!);
    else sampleChannel(channel, key, time, pose.locals, pose.starts[node] + pathOffsets[path]);
  }
}

/** Moves the pose a share of the way to other local values. */
export function blendPose({ locals, starts }: Pose, other: Float64Array, share: number): void {
  for (let node = 1; node < starts.length; node++) {
    const rotation = starts[node - 1] + pathOffsets.rotation;
    for (let at = starts[node - 1]; at < starts[node]; at++) {
      if (at < rotation || at > rotation + 3) locals[at] += (other[at] - locals[at]) * share;
    }
    slerp(locals, rotation, other, rotation, share);
  }
  for (let at = starts.at(-1)!; at < locals.length; at++) locals[at] += (other[at] - locals[at]) * share;
}
