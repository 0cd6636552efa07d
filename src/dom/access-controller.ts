import type { ReactiveController } from 'lit';
import type { LiveScene } from '../runtime/live-scene.ts';

export const calmQuery = (): MediaQueryList => matchMedia('(prefers-reduced-motion: reduce)');

/** Names the scene, and stops its clock for a reader who wants no motion. */
export class AccessController implements ReactiveController {
  private readonly scene: LiveScene;
  private readonly calm = calmQuery();

  constructor(scene: LiveScene) {
    this.scene = scene;
    scene.stopped = this.calm.matches;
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

  /** The role is the stage's, since one on the host would hide hotspots and buttons from a screen reader. */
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
