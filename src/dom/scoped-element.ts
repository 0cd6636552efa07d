import type { SceneNode } from '../scene/node.ts';
import { CompanionElement } from './companion-element.ts';

/** A companion that acts on what it is written in, such as a step or a choice. It hears of changes to `hidden`. */
export abstract class ScopedElement extends CompanionElement {
  /** @internal */
  get scope(): SceneNode | undefined {
    return this.findParent(true)?.node;
  }

  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, 'hidden'];
  }

  override attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (name === 'hidden') this.valueChanged(name);
    else super.attributeChangedCallback(name, old, value);
  }
}
