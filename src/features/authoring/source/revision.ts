import type { NodeElement } from '../../../dom/node-element.ts';
import { shaderErrors } from '../../../scene/failures.ts';
import { withAdvice } from '../dialects.ts';
import type { Draft } from '../draft.ts';
import { repairGlsl } from '../script-text.ts';
import { outdent } from './drafts.ts';
import type { Mistake } from './listing.ts';
import { tryGlsl } from './trial.ts';

/** One element's GLSL as the reader has it. The page's own markup is never changed. */
export class Revision {
  readonly original: string;
  text: string;
  /** Why `text` is not what the element draws. */
  private refusal?: string;

  constructor(
    readonly element: NodeElement,
    public draft: Draft,
  ) {
    this.text = this.original = outdent(draft.glsl);
    const effect = draft.effectWith(draft.glsl);
    if (typeof effect === 'string') this.refusal = effect;
  }

  get isEdited(): boolean {
    return this.text !== this.original;
  }

  /** Whether this is the reader's GLSL, as when the page has written it into its markup. */
  matches({ glsl }: Draft): boolean {
    return outdent(glsl) === outdent(repairGlsl(this.text));
  }

  get mistake(): Mistake | undefined {
    const complaint = this.refusal ?? shaderErrors.get(this.element.node.effect!);
    if (!complaint) return undefined;
    const message = withAdvice(complaint);
    const [, line, text = message] = /^[^:]* at line (\d+): ([^]*)/.exec(message) ?? [];
    return { text, line: line ? +line : undefined };
  }

  /** GLSL that is pasted from a blog has been through a word processor too. */
  apply(text = this.text): void {
    this.text = text;
    this.refusal = tryGlsl(this.element, this.draft, this.isEdited ? repairGlsl(text) : this.draft.glsl);
  }
}
