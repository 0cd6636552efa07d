import {
  cached,
  type Item,
  type LiveScene,
  type Part,
  type Plugin,
  type SceneNode,
  smoothstep,
} from '../../core/index.ts';
import { Blender, type Appearance, appearanceOf, PLAIN } from './appearance.ts';
import { withOldVariant } from './variant-ease.ts';

/** Eases parts and the camera from wherever they are into a step or a choice. */
export class StepTransition implements Plugin {
  /** How the parts of each mesh looked when it began. Items do not outlast a change of step. */
  private readonly appearances = new Map<SceneNode, Map<Part, Appearance>>();
  /** Likewise, the materials of those parts that have variants. */
  private readonly materials = new Map<SceneNode, Map<Part, Item['material']>>();
  /** The appearances, by the index of the present items. */
  private starts: (Appearance | undefined)[] = [];
  private progress = 1;
  private seconds = 0;
  /** Whether this frame is one of its own, which the last is too. */
  private isUnderWay = false;
  private isFirstFrame = false;

  constructor(private readonly scene: LiveScene) {}

  get easing(): boolean {
    return this.progress < 1;
  }

  get transitioning(): boolean {
    return this.easing;
  }

  /** Unless it `resetsView`, a reader who has turned the camera goes on looking from that side. */
  start(seconds: number, resetsView: boolean): void {
    const { scene, appearances } = this;
    // Nobody would see the start of it in a scene that is off screen, or still loading.
    this.seconds = scene.visible && !scene.isBlank ? seconds : 0;
    this.progress = 0;
    this.isUnderWay = false;
    appearances.clear();
    this.materials.clear();
    for (const { placement, part, style, material } of this.seconds ? scene.items : []) {
      const own = cached(appearances, placement.node, () => new Map());
      if (style) own.set(part, appearanceOf(style));
      if (part.variants) cached(this.materials, placement.node, () => new Map()).set(part, material);
    }
    const { camera } = scene;
    const keepsView = !resetsView && camera.isAway;
    if (keepsView) camera.rig.keepAngles(camera.home);
    camera.glide(resetsView, this.seconds);
    scene.restructure();
  }

  update(): void {
    // A frame that is deferred until the GPU is ready begins again, and the camera waits for it too.
    if (!this.easing || this.isUnderWay) return;
    this.isUnderWay = true;
    const { scene } = this;
    this.isFirstFrame = !this.progress;
    this.progress = scene.skipsEases ? 1 : Math.min(this.progress + (scene.clock.realStep || 1 / 60) / this.seconds, 1);
    scene.restyle();
    if (this.easing) return;
    this.appearances.clear();
    this.materials.clear();
    // Parts leave the layers that they have faded in.
    scene.restructure();
  }

  /** The automatic camera follows the parts exactly, as it would not for a script's changes. */
  placed(): void {
    if (!this.isUnderWay) return;
    const { framing, placements, clock } = this.scene;
    framing.measure(placements, clock.now, true);
    this.scene.reaim();
  }

  /** The first frame lists the items and may compile programs, which must not use up the ease's time. */
  finished(): void {
    if (this.isFirstFrame) this.scene.clock.rest();
    this.isFirstFrame = this.isUnderWay = false;
  }

  styledItems(items: Item[]): Item[] {
    const { appearances } = this;
    const startOf = (item: Item) => {
      const { placement, part } = item;
      const own = appearances.get(placement.node);
      // A mesh that has come with the step has no earlier appearance.
      return own && withOldVariant(own.get(part) ?? PLAIN, this.materials.get(placement.node)?.get(part), item);
    };
    this.starts = appearances.size ? items.map(startOf) : [];
    return items.filter(({ index }) => (this.starts[index] ?? PLAIN) !== PLAIN);
  }

  blendStyles(): void {
    if (!this.easing) return;
    const { progress, starts } = this;
    const blender = new Blender(smoothstep(progress));
    for (const { index, style, part } of this.scene.restyler.items) {
      const appearance = starts[index];
      if (appearance) blender.blend(style!, appearance, part.copies);
    }
  }
}
