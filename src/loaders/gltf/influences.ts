import type { Primitive } from '@gltf-transform/core';
import type { Vertices } from '../../model/model.ts';
import { readFloats } from './numbers.ts';

/** The four strongest joints of each vertex, with weights that sum to 1. A joint without weight becomes joint 0. */
export function readInfluences(primitive: Primitive, count: number): Pick<Vertices, 'joints' | 'weights'> | undefined {
  const joints = new Uint16Array(primitive.getAttribute('JOINTS_0') ? count * 4 : 0);
  const weights = new Float32Array(joints.length);
  let set = 0;
  for (; ; set++) {
    const setJoints = primitive.getAttribute(`JOINTS_${set}`)?.getArray();
    const accessor = primitive.getAttribute(`WEIGHTS_${set}`);
    if (!setJoints || !accessor) break;
    const setWeights = readFloats(accessor, 'a skin weight');
    for (let i = 0; i < weights.length; i++) {
      let slot = i;
      if (set) for (let j = i & ~3; j <= (i | 3); j++) if (weights[j] < weights[slot]) slot = j;
      if (setWeights[i] > weights[slot]) {
        weights[slot] = setWeights[i];
        joints[slot] = setJoints[i];
      }
    }
  }
  if (!set) return undefined;
  for (let i = 0; i < weights.length; i += 4) {
    const total = weights[i] + weights[i + 1] + weights[i + 2] + weights[i + 3];
    if (total) for (let j = i; j < i + 4; j++) weights[j] /= total;
    else weights[i] = 1;
  }
  return { joints: { array: joints, size: 4 }, weights: { array: weights, size: 4 } };
}
