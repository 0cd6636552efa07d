import { addButton, addStyles, clamp, type LiveScene, type Plugin, setAttributes } from '../../core/index.ts';
import { listen } from './gestures.ts';
import { Steering } from './steering.ts';

const STYLES =
  // A finger that moves up or down is left to scroll the page.
  '#picture[tabindex]{touch-action:pan-y;cursor:grab;-webkit-user-select:none;user-select:none;outline-offset:-2px}' +
  '#picture[tabindex]:active{cursor:grabbing}';

/** How long, in seconds, the turntable waits after the reader has let go. It then takes one more to reach its speed. */
const RESUME_DELAY = 2;

const KEYS = 'Arrow keys turn, or with Shift move. + and - zoom. Home resets.';

const VIEW = ['cameraOrbit', 'cameraPosition', 'cameraTarget', 'focusParts', 'fov'];

/** `camera-controls`. */
export default class Controls implements Plugin {
  private readonly steering: Steering;
  private readonly pointers: Map<number, PointerEvent>;
  private resetButton?: HTMLButtonElement;
  private isOn = false;
  private lastUsed = -Infinity;

  constructor(private readonly scene: LiveScene) {
    addStyles(scene, STYLES);
    this.steering = new Steering(scene);
    this.pointers = listen(scene, this.steering);
  }

  attributeChanging(name: string, raw: unknown, before: unknown): void {
    // A framework hands over an equal array on every render, which must not take the view from the reader.
    const isRepeat = Array.isArray(raw) ? raw.join() === String(before) : raw === before;
    if (this.isOn && VIEW.includes(name) && !isRepeat) this.steering.glide(name !== 'fov');
  }

  resetView(): void {
    if (this.isOn) this.steering.glide(true);
  }

  update(): void {
    const { camera, clock, values, host } = this.scene;
    const isOn = values.cameraControls;
    if (isOn !== this.isOn) {
      this.isOn = isOn;
      setAttributes(host.pictureBox, { 'aria-description': isOn ? KEYS : null });
      if (!isOn) {
        camera.rig.reset();
        camera.turn = 0;
      }
    }
    if (this.pointers.size || camera.rig.easing) this.lastUsed = clock.now;
    camera.turnRate = isOn ? clamp(clock.now - this.lastUsed - RESUME_DELAY, 0, 1) : 1;
  }

  /** Offers the way back for as long as the reader is away from the page's view. */
  finished(): void {
    const { isAway } = this.scene.camera;
    if (isAway) this.resetButton ??= this.addResetButton();
    if (this.resetButton?.hidden === isAway) this.resetButton.hidden = !isAway;
  }

  private addResetButton(): HTMLButtonElement {
    const { button, setIcon } = addButton(this.scene, 'reset', () => {
      // The button is about to go, and would take the focus with it.
      this.scene.host.pictureBox.focus({ preventScroll: true });
      this.scene.plugins.call('resetView');
    });
    setIcon('Reset view', 'M3 9a5.1 5.1 0 1 0 1-4L2.5 6.5m0-4v4h4');
    return button;
  }
}
