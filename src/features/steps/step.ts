import type { AttributeElement } from '../../dom/attribute-element.ts';

/** What a procedure needs from `<effect-step>`. */
export interface Step extends AttributeElement {
  readonly keep: boolean;
  readonly duration: number;
  readonly linkedTo: string | null;
  /** Whether it is the current step, and whether its children apply. */
  setState(isCurrent: boolean, applies: boolean): void;
  /** Its words, for a screen reader. */
  describe(): string;
}
