import type { Layout } from '../model/part.ts';
import type { Player, PlayerClock } from '../model/player.ts';
import { warnOfMissing } from './check-selectors.ts';
import type { SceneNode } from './node.ts';

/** Has a node play the clips that it names, of the model that it is about to show. */
export function startClip(node: SceneNode, layout: Layout, clock: PlayerClock): Player | undefined {
  const { animation, animationSpeed, animationRepeat } = node.values;
  const { clips } = layout.model;
  const complain = (name: string) => {
    const names = clips.map((clip) => clip.name).filter(Boolean);
    warnOfMissing(node.host, 'animation', name, names, clips.length ? ' An empty animation plays the first.' : '');
  };
  const clip = animation === null ? undefined : node.fileLayout?.clipsNamed(animation, complain);
  if (node.player?.pose.model !== layout.model) node.player = undefined;
  if (clip) node.player ??= node.fileLayout!.createPlayer(() => node.host.clipFinished());
  node.player?.play(clip, animationSpeed, clock, node.layout === layout, animationRepeat);
  return node.player;
}
