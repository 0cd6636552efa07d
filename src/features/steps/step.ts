import type { AttributeElement } from '../../dom/attribute-element.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';

/** What a procedure needs from `<effect-step>`. */
export interface Step extends AttributeElement {
  readonly keep: boolean;
  readonly focusParts: string | null;
  readonly duration: number;
  readonly linkedTo: string | null;
  /** Whether it is the current step, and whether its children apply. */
  setState(isCurrent: boolean, applies: boolean): void;
  /** Measures its caption, and asks the camera for that room. */
  makeRoom(): void;
  /** Its words, for a screen reader. */
  describe(): string;
}

/** What a step's links need from its procedure. */
export interface Sequence {
  readonly scene: LiveScene;
  readonly element: AttributeElement;
  readonly steps: Step[];
  readonly current?: Step;
  go(step: Step): void;
}
