import { hasWebGl } from '../gl/context.ts';
import type { Behavior } from '../runtime/behaviors.ts';
import type { LiveScene } from '../runtime/live-scene.ts';
import { addChild } from './scene-styles.ts';

/** What stands in for the picture: the poster until there is one, and the `fallback` slot if there never will be. */
export class Cover implements Behavior {
  readonly slot: HTMLSlotElement;
  private readonly scene: LiveScene;
  private readonly poster: HTMLImageElement;
  private lifted = false;

  constructor(scene: LiveScene) {
    this.scene = scene;
    // The poster is the slot's default content, so fallback content takes its place.
    this.slot = addChild(scene.host.element.shadowRoot!, 'slot', { name: 'none', hidden: true });
    this.poster = addChild(this.slot, 'img', { part: 'poster', alt: '', loading: 'lazy' });
    scene.behaviors.add(this);
  }

  refresh(): void {
    const { poster } = this.scene.values;
    if (poster) this.poster.src = poster;
    this.poster.hidden = !poster;
    this.slot.hidden = this.lifted || (!poster && this.slot.name === 'none');
  }

  finished(drawn: boolean): void {
    const { scene } = this;
    if (this.lifted || !scene.loads) return;
    if (!hasWebGl()) {
      this.slot.name = 'fallback';
      for (const asset of scene.assets) asset.cancel();
      scene.host.fail('This browser has no WebGL 2, so the scene cannot be drawn.');
    } else if (drawn && !scene.isFetching && scene.items.length) {
      this.lifted = true;
    } else {
      return;
    }
    this.refresh();
  }
}
