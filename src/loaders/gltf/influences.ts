import type { Vertices } from '../../model/model.ts';
import { type Accessor, floatsOf } from './accessors.ts';

/**
 * Of all the sets of joints and weights, the four strongest joints of each vertex, with weights that sum to 1. A joint
 * without a finite, positive weight becomes joint 0.
 */
export function readInfluences(sets: Accessor[][]): Pick<Vertices, 'joints' | 'weights'> {
  const joints = new Uint16Array(sets[0][0].array.length);
  const weights = new Float32Array(joints.length);
  sets.forEach(([{ array: setJoints }, accessor], set) => {
    const setWeights = floatsOf(accessor);
    for (let i = 0; i < weights.length; i++) {
      let slot = i;
      if (set) for (let j = i & ~3; j <= (i | 3); j++) if (weights[j] < weights[slot]) slot = j;
      if (setWeights[i] > weights[slot] && setWeights[i] < Infinity) {
        weights[slot] = setWeights[i];
        joints[slot] = setJoints[i];
      }
    }
  });
  for (let i = 0; i < weights.length; i += 4) {
    const total = weights[i] + weights[i + 1] + weights[i + 2] + weights[i + 3];
    if (total) for (let j = i; j < i + 4; j++) weights[j] /= total;
    else weights[i] = 1;
  }
  return { joints: { array: joints, size: 4 }, weights: { array: weights, size: 4 } };
}
