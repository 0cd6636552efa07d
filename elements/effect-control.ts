import { attribute, AttributeElement } from '../src/dom/attribute-element.ts';
import { number, text } from '../src/dom/attribute-types.ts';

/**
 * One row of an `<effect-controls>`, with its own label and range, for one element or several.
 *
 * @tag effect-control
 */
export class EffectControl extends AttributeElement {
  static override tag = 'effect-control';

  /** The ids of the elements to control, separated by spaces or commas. Without it, the panel's element. */
  @attribute(text()) for!: string | null;
  /** The attribute to set. `hidden` gives a switch. */
  @attribute(text()) attribute!: string | null;
  /** What the reader sees in place of the attribute's name. */
  @attribute(text()) label!: string | null;
  /** The low end of its slider. */
  @attribute(number(null)) min!: number | null;
  /** The high end of its slider. */
  @attribute(number(null)) max!: number | null;
  /** How far the slider and the arrow keys move at a time. */
  @attribute(number(null)) step!: number | null;

  // The panel watches its rows.
  protected override valueChanged(): void {}

  protected override probeAdded(): void {}
}
