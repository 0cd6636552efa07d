import type { AttributeElement, LiveScene, SceneNode, SequenceStep } from '../../core/index.ts';

/** What a procedure needs from `<effect-step>`. */
export interface Step extends AttributeElement, SequenceStep {
  /** The node whose models it works on; nothing for the whole scene. */
  readonly scope?: SceneNode;
  readonly adds: string | null;
  readonly removes: string | null;
  readonly along: number[] | null;
  readonly keep: boolean;
  readonly focusParts: string | null;
  readonly linkedTo: string | null;
  /** Whether it is the current step, and whether its children apply. */
  setState(isCurrent: boolean, applies: boolean, showsCaption?: boolean): void;
  /** The box in which it shows its text. */
  readonly caption: HTMLElement;
  /** Measures its caption, and asks the camera for that room. */
  makeRoom(): void;
  /** Its words, for a screen reader. */
  describe(): string;
}

/** What a step's links need from its procedure. */
export interface Stepper {
  readonly scene: LiveScene;
  readonly element: AttributeElement;
  readonly steps: Step[];
  readonly current?: Step;
  go(step: Step): void;
}
