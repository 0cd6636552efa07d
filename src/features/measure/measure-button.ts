import { ListedButton, type LiveScene } from '../../core/index.ts';
import { Ruler } from './ruler.ts';

// One script serves the button and `measure()`.
export { askForPoints } from './ask-for-points.ts';

const ICON = 'M1.5 10.5l9-9 4 4-9 9zM5 7l1.5 1.5M7.5 4.5 9 6';

/** `buttons="measure"`. */
export default class MeasureButton extends ListedButton {
  private ruler?: Ruler;

  constructor(scene: LiveScene) {
    super(scene, 'measure');
    this.setIcon('Measure', ICON);
    this.button.setAttribute('aria-pressed', 'false');
  }

  protected press(): void {
    if (this.ruler) return this.end();
    this.ruler = this.scene.plugins.add(new Ruler(this.scene, { hasText: true }));
    this.button.setAttribute('aria-pressed', 'true');
  }

  protected end(): void {
    if (this.ruler) this.scene.plugins.remove(this.ruler);
    this.ruler = undefined;
    this.button.setAttribute('aria-pressed', 'false');
  }
}
