import type { LiveScene } from '../runtime/live-scene.ts';
import type { Plugin } from '../runtime/plugin.ts';
import { addChild } from './children.ts';

/** What stands in for the picture: the poster until there is one, and the `fallback` slot if there cannot be one. */
export class Poster implements Plugin {
  readonly slot: HTMLSlotElement;
  /** Why there is no picture, while there is none. */
  reason?: 'waiting' | 'no-webgl' = 'waiting';
  private readonly image: HTMLImageElement;

  constructor(private readonly scene: LiveScene) {
    // The image is the slot's default content, so fallback content takes its place.
    this.slot = addChild(scene.host.element.shadowRoot!, 'slot', { name: 'none', hidden: true });
    this.image = addChild(this.slot, 'img', { part: 'poster', alt: '', loading: 'lazy' });
    scene.host.pictureBox.before(this.slot);
  }

  /** Whether the author has provided something that now stands in. */
  get isShown(): boolean {
    return !this.slot.hidden && (!this.image.hidden || this.slot.assignedNodes().length > 0);
  }

  attributeChanged(name: string): void {
    if (name === 'poster') this.refresh();
  }

  showFor(reason?: Poster['reason']): void {
    if (reason === this.reason) return;
    this.reason = reason;
    this.refresh();
  }

  private refresh(): void {
    const { poster } = this.scene.values;
    const isFallback = this.reason === 'no-webgl';
    if (poster) this.image.src = poster;
    this.image.hidden = !poster;
    this.slot.name = isFallback ? 'fallback' : 'none';
    this.slot.hidden = !this.reason || !(poster || isFallback);
  }
}
