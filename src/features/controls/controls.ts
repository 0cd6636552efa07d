import { setAttributes } from '../../dom/children.ts';
import { styles } from '../../dom/scene-styles.ts';
import type { Behavior } from '../../runtime/behaviors.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';
import { listen } from './gestures.ts';
import { Steering } from './steering.ts';
import { clamp } from '../../math/numbers.ts';

styles.push(
  // A finger that moves up or down is left to scroll the page.
  '#picture[tabindex]{touch-action:pan-y;cursor:grab;-webkit-user-select:none;user-select:none;outline-offset:-2px}' +
    '#picture[tabindex]:active{cursor:grabbing}',
);

/** How long, in seconds, the turntable waits after the reader has let go. It then takes one more to reach its speed. */
const COURTESY = 2;

const KEYS = 'Arrow keys turn, or with Shift move. + and - zoom. Home resets.';

const VIEW = ['cameraOrbit', 'cameraPosition', 'cameraTarget', 'focusParts', 'fov'];

/** `camera-controls`. */
export default class Controls implements Behavior {
  private readonly scene: LiveScene;
  private readonly steering: Steering;
  private readonly pointers: Map<number, PointerEvent>;
  private isOn = false;
  private lastUsed = -Infinity;

  constructor(scene: LiveScene) {
    this.scene = scene;
    this.steering = new Steering(scene);
    this.pointers = listen(scene, this.steering);
  }

  redirected(name?: string, raw?: unknown, before?: unknown): void {
    // A framework hands over an equal array on every render, which must not take the view from the reader.
    const isRepeat = Array.isArray(raw) ? raw.join() === String(before) : raw === before;
    if (this.isOn && (!name || (VIEW.includes(name) && !isRepeat))) this.steering.glide(name !== 'fov');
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
    camera.turnRate = isOn ? clamp(clock.now - this.lastUsed - COURTESY, 0, 1) : 1;
  }
}
