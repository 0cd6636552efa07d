import { attribute } from '../src/dom/attribute-element.ts';
import { flag, text } from '../src/dom/attribute-types.ts';
import { ToolElement } from '../src/dom/tool-element.ts';

/**
 * Shows an effect's shader and its passes, for the reader to study or to edit.
 *
 * @tag effect-source
 * @fires {Event} effect-edit - The reader has changed the shader, and it works. Its fields are `element` and `glsl`, the text.
 * @fires {Event} effect-change - The reader has chosen a pass, which sets `show-pass`. Its fields are `element`, `attribute` and `value`.
 * @csspart passes - The list of passes, each a button that shows it alone.
 * @csspart code - The box that the shader scrolls in.
 * @cssprop --effect-controls-accent - The colour of the chosen pass and of focus rings.
 */
export class EffectSource extends ToolElement {
  static override tag = 'effect-source';

  static override properties = { ...ToolElement.properties, editedText: { attribute: false } };

  /** The ids of the effects that it is for, separated by spaces or commas. Without it, its parent. */
  @attribute(text()) override for!: string | null;
  /** Lets the reader edit the shader, and see the outcome as they type. */
  @attribute(flag()) editable!: boolean;

  /** What the reader has typed, whether or not it works; `null` while it is the author's text. Set it to restore an edit. */
  declare editedText?: string | null;

  protected override fetchTool() {
    return import('../src/features/authoring/source/source-view.ts');
  }
}
