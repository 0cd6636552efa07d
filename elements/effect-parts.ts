import { attribute } from '../src/dom/attribute-element.ts';
import { flag, text } from '../src/dom/attribute-types.ts';
import { ToolElement } from '../src/dom/tool-element.ts';

/**
 * A table of a model's parts: number, picture, name and quantity. A row and its parts light each other.
 *
 * @tag effect-parts
 * @slot - The table's caption.
 * @slot number - The heading of that column. So are `picture`, `name` and `quantity`.
 * @csspart table - The `<table>`.
 * @csspart heading - A column's heading.
 * @csspart row - A row. While it is lit, it is also `active`.
 * @csspart number - The ring with a row's number.
 * @csspart picture - The tile with its picture.
 * @csspart name - The cell with its name.
 * @csspart quantity - The cell with its quantity.
 * @cssprop --effect-parts-accent - The colour of a lit row, and of its parts and its balloon.
 * @cssprop --effect-parts-picture-size - The side of a picture.
 */
export class EffectParts extends ToolElement {
  static override tag = 'effect-parts';

  /** Lists only these parts. */
  @attribute(text('names')) parts!: string | null;
  /** Sub-assemblies that each count as one part. */
  @attribute(text('names')) together!: string | null;
  /** Puts the numbers on the model. */
  @attribute(flag()) balloons!: boolean;
  /** Lists only what the current step adds or removes. */
  @attribute(flag()) thisStep!: boolean;

  protected override fetchTool() {
    return import('./bom.ts');
  }
}
