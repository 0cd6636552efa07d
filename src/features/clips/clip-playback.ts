import {
  clipsNamed,
  type Layout,
  type LiveScene,
  Player,
  type Plugin,
  Poster,
  type SceneNode,
  warnOfMissing,
} from '../../core/index.ts';

/** Plays the clips that elements name in `animation`. */
export default class ClipPlayback implements Plugin {
  constructor(private readonly scene: LiveScene) {
    scene.restructure();
  }

  startClip(node: SceneNode, layout: Layout): void {
    const { animation, animationSpeed, animationRepeat } = node.values;
    const { clips } = layout.model;
    const complain = (name: string) => {
      const names = clips.map((clip) => clip.name).filter(Boolean);
      warnOfMissing(node.host, 'animation', name, names, clips.length ? ' An empty animation plays the first.' : '');
    };
    const clip = animation === null || !node.fileLayout ? undefined : clipsNamed(clips, animation, complain);
    if (clip) node.player ??= new Player(layout, () => node.host.clipFinished());
    const wasSeen = node.layout === layout && !this.scene.plugins.use(Poster).reason;
    node.player?.play(clip, animationSpeed, this.scene.clock, wasSeen, animationRepeat);
  }
}
