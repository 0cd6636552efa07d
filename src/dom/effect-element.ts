import { attribute } from './attribute-element.ts';
import { flag, text } from './attribute-types.ts';
import { NodeElement } from './node-element.ts';

/** A node whose effect applies to its own mesh and to every mesh inside it. */
export abstract class EffectElement extends NodeElement {
  /** Narrows the effect to these parts of a model: names separated by commas, with `*` as a wildcard. */
  @attribute(text('names')) parts!: string | null;
  /** Draws only this pass of the effect, by name or by number from 1. */
  @attribute(text()) showPass!: string | null;
}

/** An effect that answers to the pointer. */
export abstract class HoverElement extends EffectElement {
  /** Keeps it lit. */
  @attribute(flag()) active!: boolean;
  /** Lights only the part under the pointer. */
  @attribute(flag()) eachPart!: boolean;
  /** The id of a page element that lights it when hovered or focused, and has `data-active` while it is lit. */
  @attribute(text()) linkedTo!: string | null;
  /** Shows the name of the part under the pointer. */
  @attribute(flag()) showName!: boolean;

  protected override valueChanged(name: string): void {
    if (name === 'showName') this.node.scene?.restructure();
    else super.valueChanged(name);
  }
}
