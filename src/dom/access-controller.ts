import type { ReactiveController } from 'lit';
import type { Behavior } from '../runtime/behaviors.ts';
import type { LiveScene } from '../runtime/live-scene.ts';
import { addChild } from './scene-styles.ts';

export const calmQuery = (): MediaQueryList => matchMedia('(prefers-reduced-motion: reduce)');

/** Names the scene, gives it its tab stops, and stops its clock for a reader who wants no motion. */
export class AccessController implements ReactiveController, Behavior {
  /** The one tab stop for all hover effects. */
  readonly partsTabStop: HTMLElement;
  private readonly scene: LiveScene;
  private readonly calm = calmQuery();

  constructor(scene: LiveScene) {
    this.scene = scene;
    scene.stopped = this.calm.matches;
    this.partsTabStop = addChild(scene.host.element.shadowRoot!, 'div', {
      role: 'application',
      ariaLabel: 'Parts',
      ariaLive: 'polite',
      tabIndex: 0,
      hidden: true,
    });
    scene.behaviors.add(this);
  }

  rebuilt(): void {
    // Not sooner, or a reader who has just tabbed to it would lose the focus.
    if (!this.scene.isFetching) this.partsTabStop.hidden = !this.scene.list!.hoverSlots.size;
  }

  hostConnected(): void {
    this.refresh();
    this.calm.onchange = () => {
      this.scene.stopped = this.calm.matches;
      this.scene.redraw();
    };
  }

  hostDisconnected(): void {
    this.calm.onchange = null;
  }

  /** The role is the picture box's, since one on the host would hide hotspots and buttons from a screen reader. */
  refresh(): void {
    const { host, values } = this.scene;
    const { alt, cameraControls } = values;
    host.stage.role = cameraControls ? 'application' : 'img';
    host.stage.ariaLabel = alt || '3D scene';
    if (cameraControls) host.stage.tabIndex = 0;
    else host.stage.removeAttribute('tabindex');
    host.stage.ariaHidden = `${alt === '' && !cameraControls}`;
  }
}
