import { addButton, type LiveScene, type Plugin } from '../../core/index.ts';

/** Lets the reader stop, and start, whatever moves by itself. */
export default class PauseButton implements Plugin {
  private readonly control: ReturnType<typeof addButton>;
  private stopped?: boolean;

  constructor(private readonly scene: LiveScene) {
    this.control = addButton(scene, 'pause', () => scene.stopClock(!scene.stopped));
    // Last in the row, so that it stays put as the reset button comes and goes.
    this.control.button.style.order = '1';
  }

  finished(): void {
    const { animated, clock, values, stopped } = this.scene;
    const { button, setIcon } = this.control;
    const hidden = !animated || clock.held || values.paused;
    if (button.hidden !== hidden) button.hidden = hidden;
    if (stopped === this.stopped) return;
    this.stopped = stopped;
    // A stopped scene must show that it can move.
    button.className = stopped ? 'on' : '';
    setIcon(stopped ? 'Play' : 'Pause', stopped ? 'M5 3l8 5-8 5z' : 'M5.5 3.5v9m5-9v9');
  }
}
