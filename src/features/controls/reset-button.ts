import { addButton } from '../../dom/buttons.ts';
import type { Behavior } from '../../runtime/behaviors.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';

/** Offers the way back for as long as the reader is away from the page's view. */
export default class ResetButton implements Behavior {
  private readonly scene: LiveScene;
  private readonly button: HTMLButtonElement;

  constructor(scene: LiveScene) {
    this.scene = scene;
    const { button, dress } = addButton(scene, 'reset', () => {
      // The button is about to go, and would take the focus with it.
      scene.host.pictureBox.focus({ preventScroll: true });
      scene.behaviors.redirect();
    });
    dress('Reset view', 'M3 9a5.1 5.1 0 1 0 1-4L2.5 6.5m0-4v4h4');
    this.button = button;
  }

  finished(): void {
    const { isAway } = this.scene.camera;
    if (this.button.hidden === isAway) this.button.hidden = !isAway;
  }
}
