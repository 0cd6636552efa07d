import { attribute } from '../src/dom/attribute-element.ts';
import { choice, text } from '../src/dom/attribute-types.ts';
import { ToolElement } from '../src/dom/tool-element.ts';

/**
 * Sliders, colour pickers and switches for another element's attributes.
 *
 * @tag effect-controls
 * @slot - An `<effect-control>` for each row of your own.
 * @fires {Event} effect-change - The reader has set or reset an attribute. Its fields are `element`, `attribute` and `value`.
 * @csspart title - The heading, which folds the panel.
 * @cssprop --effect-controls-accent - The colour of sliders, ticks and focus rings.
 */
export class EffectControls extends ToolElement {
  static override tag = 'effect-controls';

  /** The attributes to offer, separated by spaces or commas; `*` for all. Without it or any rows, the effect's own. */
  @attribute(text()) controls!: string | null;
  /** What a reset gives back: the value that the page set, or for an editor the attribute's default. */
  @attribute(choice(['page', 'default'], 'page')) resetTo!: 'page' | 'default';

  protected override fetchTool() {
    return import('./panel.ts');
  }
}
