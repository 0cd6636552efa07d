import type { Accessor, Node, Root } from '@gltf-transform/core';
import type { Channel, Clip, ModelNode } from '../../model/model.ts';
import { once, readFloats } from './numbers.ts';

export function readClips(root: Root, nodes: ModelNode[], places: Map<Node, number>, warnings: Set<string>): Clip[] {
  const floats = once((accessor: Accessor) => readFloats(accessor, 'an animation key'));
  return root.listAnimations().map((animation) => {
    const clip: Clip = { name: `${animation.getName() ?? ''}`, duration: 0, channels: [] };
    for (const channel of animation.listChannels()) {
      const node = places.get(channel.getTargetNode()!);
      if (node === undefined) continue;
      const path = channel.getTargetPath() as Channel['path'];
      const size = { translation: 3, rotation: 4, scale: 3, weights: nodes[node].weights?.length }[path];
      const sampler = channel.getSampler()!;
      const times = floats(sampler.getInput()!);
      if (!size || !times.length) continue;
      const values = floats(sampler.getOutput()!);
      const named = sampler.getInterpolation();
      const interpolation = named === 'STEP' || named === 'CUBICSPLINE' ? named : 'LINEAR';
      if (values.length !== times.length * size * (interpolation === 'CUBICSPLINE' ? 3 : 1)) {
        warnings.add(`Part of the animation "${clip.name}" is left out: its times and values differ in number.`);
        continue;
      }
      clip.channels.push({ node, path, interpolation, times, values });
      clip.duration = Math.max(clip.duration, times.at(-1)!);
    }
    return clip;
  });
}
