import { attribute, AttributeElement } from '../src/dom/attribute-element.ts';
import { text } from '../src/dom/attribute-types.ts';
import type { Panel } from '../src/features/panel/panel.ts';

/**
 * Sliders, colour pickers and switches for another element's attributes.
 *
 * @tag effect-controls
 * @fires {Event} effect-change - The reader has set or reset an attribute. Its fields are `element`, `attribute` and `value`.
 * @csspart title - The heading, which folds the panel.
 * @cssprop --effect-controls-accent - The colour of sliders, ticks and focus rings.
 */
export class EffectControls extends AttributeElement {
  static override tag = 'effect-controls';
  static override properties = { target: { attribute: false } };

  /** The id of the element to control. Without it, the element that it stands in. */
  @attribute(text()) for!: string | null;
  /** The attributes to offer, parted by spaces or commas; `*` for all. Without it, the effect's own. */
  @attribute(text()) controls!: string | null;

  /** The element to control, for one that has no id. It wins over `for`. */
  declare target?: Element | null;

  /** @internal */
  declare panel?: Panel;

  // This shell is always registered, so that it is found anywhere, shadow roots included, with nothing watching the page.
  protected override async scheduleUpdate(): Promise<void> {
    try {
      this.panel ??= new (await import('../src/features/panel/panel.ts')).Panel(this);
      this.clearFailures();
    } catch (error) {
      // Its next update tries again.
      this.fail(`Could not load the script for its panel: ${(error as Error).message}`);
      addEventListener('online', () => this.requestUpdate(), { once: true });
    }
    void super.scheduleUpdate();
  }

  protected override valueChanged(): void {
    this.requestUpdate();
  }

  protected override probeAdded(): void {}
}
