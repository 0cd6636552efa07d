import { attribute } from '../src/dom/attribute-element.ts';
import { flag } from '../src/dom/attribute-types.ts';
import { ToolElement } from '../src/dom/tool-element.ts';

/**
 * Shows an effect's GLSL and its passes, for the reader to study or to edit.
 *
 * @tag effect-source
 * @fires {Event} effect-edit - The reader has changed the GLSL, and it works. Its fields are `element` and `glsl`.
 * @fires {Event} effect-change - The reader has chosen a pass, which sets `show-pass`. Its fields are `element`, `attribute` and `value`.
 * @csspart passes - The list of passes, each a button that shows it alone.
 * @csspart code - The box that the GLSL scrolls in.
 * @cssprop --effect-controls-accent - The colour of the chosen pass and of focus rings.
 */
export class EffectSource extends ToolElement {
  static override tag = 'effect-source';

  /** Lets the reader edit the GLSL, and see the outcome as they type. */
  @attribute(flag()) editable!: boolean;

  protected override fetchTool() {
    return import('../src/features/authoring/source/source-view.ts');
  }
}
