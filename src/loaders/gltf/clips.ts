import type { Channel, Clip, ModelNode } from '../../model/model.ts';
import { memoize } from '../../util/cached.ts';
import { LoadError } from '../errors.ts';
import { type Accessor, floatsOf } from './accessors.ts';
import { areFinite, at, type Flaws } from './flaws.ts';
import type { ChannelTarget, Json } from './json.ts';
import type { MaterialPointers } from './material-pointers.ts';
import type { Tree } from './tree.ts';

const SIZES = new Map(Object.entries({ translation: 3, rotation: 4, scale: 3, visible: 1 }));

/** KHR_animation_pointer's way to name what a node has. */
const POINTER = /^\/nodes\/(\d+)\/(?:extensions\/KHR_node_visibility\/)?(translation|rotation|scale|weights|visible)$/;

/** Without the keys that hold something other than finite numbers. */
function soundKeys(times: Float32Array, values: Float32Array): Pick<Channel, 'times' | 'values'> {
  const stride = values.length / times.length;
  const isSound = Array.from(
    times,
    (time, key) => Number.isFinite(time) && areFinite(values, key * stride, (key + 1) * stride),
  );
  return {
    times: times.filter((_, key) => isSound[key]),
    values: values.filter((_, i) => isSound[Math.floor(i / stride)]),
  };
}

export function readClips(
  { json, tree, flaws }: { json: Json; tree: Tree; flaws: Flaws },
  nodes: ModelNode[],
  accessorAt: (index?: number) => Accessor,
  materialTargets?: MaterialPointers['targets'],
): Clip[] {
  const floatsAt = memoize((index?: number) => floatsOf(accessorAt(index)));
  const isFiniteAt = memoize((index?: number) => areFinite(floatsAt(index)));

  /** What a channel writes. It has no `size` if that is not in the scene. */
  function targetOf(target: ChannelTarget): Pick<Channel, 'node' | 'path' | 'offset'> & { size?: number } {
    const pointer = target.extensions?.KHR_animation_pointer?.pointer ?? '';
    const inMaterial = materialTargets?.get(pointer);
    if (inMaterial) return { node: -1, path: 'material', ...inMaterial };
    const pointed = POINTER.exec(pointer);
    if (pointer && !pointed) throw new LoadError(`${pointer} is not a property of a node or material that is drawn`);
    const [source, path] = pointed ? [+pointed[1], pointed[2]] : [target.node, target.path ?? ''];
    if (source !== undefined) at(json.nodes, source, 'node');
    const node = tree.places.get(source!) ?? -1;
    const size = nodes[node] && (path === 'weights' ? nodes[node].weights?.length : SIZES.get(path));
    return { node, path: path as Channel['path'], size };
  }

  return (json.animations ?? []).map(({ name = '', channels = [], samplers }) => {
    const clip: Clip = { name, duration: 0, channels: [] };
    const piece = `Part of the animation "${name}"`;
    for (const { sampler, target = {} } of channels) {
      flaws.attempt(piece, () => {
        const { size, ...aim } = targetOf(target);
        const { input, output, interpolation: named } = at(samplers, sampler, 'animation sampler');
        if (!size || !floatsAt(input).length) return;

        const interpolation =
          named === 'CUBICSPLINE' ? named : named === 'STEP' || aim.path === 'visible' ? 'STEP' : 'LINEAR';
        let keys = { times: floatsAt(input), values: floatsAt(output) };
        if (keys.values.length !== keys.times.length * size * (interpolation === 'CUBICSPLINE' ? 3 : 1)) {
          throw new LoadError('its times and values differ in number');
        }
        if (!isFiniteAt(input) || !isFiniteAt(output)) {
          flaws.warn(`${piece} is left out: a key is not a finite number.`);
          keys = soundKeys(keys.times, keys.values) as typeof keys;
          if (!keys.times.length) return;
        }
        clip.channels.push({ ...aim, interpolation, ...keys });
        clip.duration = Math.max(clip.duration, keys.times.at(-1)!);
      });
    }
    return clip;
  });
}

/** Sets `flips` on each node that some clip mirrors, by a scale of its own or of an ancestor's. */
export function markFlips(nodes: ModelNode[], clips: Clip[]): void {
  for (const { node, path, values, interpolation } of clips.flatMap(({ channels }) => channels)) {
    if (path !== 'scale') continue;
    const { scale } = nodes[node];
    const isMirrored = scale[0] * scale[1] * scale[2] < 0;
    // Each key of a spline is an in-tangent, a value and an out-tangent.
    const [first, stride] = interpolation === 'CUBICSPLINE' ? [3, 9] : [0, 3];
    for (let i = first; i < values.length; i += stride) {
      const volume = values[i] * values[i + 1] * values[i + 2];
      if (volume && volume < 0 !== isMirrored) nodes[node].flips = true;
    }
  }
  for (const node of nodes) if (nodes[node.parent]?.flips) node.flips = true;
}
