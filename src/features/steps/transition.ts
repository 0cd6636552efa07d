import { calmQuery } from '../../dom/access-controller.ts';
import type { Part } from '../../model/part.ts';
import type { Behavior } from '../../runtime/behaviors.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';
import type { Item } from '../../scene/item.ts';
import type { SceneNode } from '../../scene/node.ts';
import type { Transition } from '../../scene/restyle.ts';
import { cached } from '../../util/cached.ts';
import { Blender, type Look, lookOf, PLAIN } from './look.ts';

/** Eases parts and the camera from wherever they are into a step. */
export class StepTransition implements Transition, Behavior {
  private readonly scene: LiveScene;
  private readonly calm = calmQuery();
  /** How the parts of each mesh looked when it began. Items do not outlast a change of step. */
  private readonly looks = new Map<SceneNode, Map<Part, Look>>();
  /** The same, by the index of the present items. */
  private starts: (Look | undefined)[] = [];
  private progress = 1;
  private seconds = 0;
  /** Whether this frame is one of its own, which the last is too. */
  private isUnderWay = false;
  private isFirstFrame = false;

  constructor(scene: LiveScene) {
    this.scene = scene;
    scene.transition = this;
    scene.behaviors.add(this);
  }

  get easing(): boolean {
    return this.progress < 1;
  }

  start(seconds: number): void {
    const { scene, looks } = this;
    // Nobody would see the start of it in a scene that is off screen, or still loading.
    this.seconds = scene.visible && !scene.isBlank ? seconds : 0;
    this.progress = 0;
    this.isUnderWay = false;
    looks.clear();
    for (const { placement, part, style } of scene.items) {
      const own = cached(looks, placement.node, () => new Map());
      if (style) own.set(part, lookOf(style));
    }
    scene.camera.glide(true, this.seconds);
    scene.restructure();
  }

  update(): void {
    // A frame that is put off until the GPU is ready begins again, and the camera waits for it too.
    if (!this.easing || this.isUnderWay) return;
    this.isUnderWay = true;
    const { scene } = this;
    this.isFirstFrame = !this.progress;
    const jumps = this.calm.matches || !scene.visible;
    this.progress = jumps ? 1 : Math.min(this.progress + (scene.clock.realStep || 1 / 60) / this.seconds, 1);
    scene.changes.restyled = true;
    if (this.easing) return;
    this.looks.clear();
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

  adopt(items: Item[]): Item[] {
    const { looks } = this;
    // A mesh that has come with the step has no earlier look.
    this.starts = looks.size
      ? items.map(
          ({ placement: { node }, part }) => looks.get(node)?.get(part) ?? (looks.has(node) ? PLAIN : undefined),
        )
      : [];
    return items.filter(({ index }) => (this.starts[index] ?? PLAIN) !== PLAIN);
  }

  blend(): void {
    if (!this.easing) return;
    const { progress, starts } = this;
    const blender = new Blender(progress * progress * (3 - 2 * progress));
    for (const { index, style, part } of this.scene.restyler.items) {
      const look = starts[index];
      if (look) blender.blend(style!, look, part.copies);
    }
  }
}
