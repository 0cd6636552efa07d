import { type NodeElement, shaderErrors, type ShaderSource, undoReaderChange } from '../../../core/index.ts';
import { withAdvice } from '../dialects.ts';
import { repairGlsl } from '../script-text.ts';
import { outdent } from './find-source.ts';
import type { Mistake } from './listing.ts';
import { tryShader } from './trial.ts';

/** One element's shader as the reader has it. The page's own script is never changed. */
export class Revision {
  readonly original: string;
  text: string;
  /** Why `text` is not what the element draws. */
  private refusal?: string;
  private warnings: string[] = [];
  /** The element's attributes under the author's shader. */
  private readonly originalTypes: NodeElement['types'];

  constructor(
    readonly element: NodeElement,
    public source: ShaderSource,
  ) {
    this.text = this.original = outdent(source.text);
    this.originalTypes = new Map(element.types);
    const effect = source.effectWith(source.text);
    if (typeof effect === 'string') this.refusal = effect;
  }

  get isEdited(): boolean {
    return this.text !== this.original;
  }

  /** Whether this is the reader's text, as when the page has written it into its markup. */
  matches({ text }: ShaderSource): boolean {
    return outdent(text) === outdent(this.repaired);
  }

  /** GLSL that is pasted from a blog has been through a word processor too. Another language does its own repairs. */
  private get repaired(): string {
    return this.source.language ? this.text : repairGlsl(this.text);
  }

  /** The error that keeps the text from being drawn, or else the first warning about the reader's edit. */
  get mistake(): Mistake | undefined {
    const error = this.refusal ?? shaderErrors.get(this.element.node.effect!);
    const message = error && !this.source.language ? withAdvice(error, this.repaired) : (error ?? this.warnings[0]);
    if (!message) return undefined;
    const [place = '', line] = /,? at line (\d+)/.exec(message) ?? [];
    // The line is shown beside the text. An error's opening words say no more than its mark does.
    const text = error ? message.replace(/^[^:]* at line \d+: /, '') : message.replace(place, '');
    return { text, line: line ? +line : undefined, isWarning: !error };
  }

  apply(text = this.text): void {
    const { element, source } = this;
    this.text = text;
    this.refusal = tryShader(element, source, this.isEdited ? this.repaired : source.text);
    this.warnings = (this.isEdited && !this.refusal && source.warningsOf?.(element.node.effect!)) || [];
  }

  /** Brings back the author's shader, without what the reader set for uniforms that it lacks or types otherwise. */
  restore(origin: Element): void {
    const originals = [...this.originalTypes.values()];
    for (const [attribute, { type }] of this.element.readerChanges ?? []) {
      const original = originals.find((each) => each.attribute === attribute);
      if (type && (original?.kind !== type.kind || original.size !== type.size)) {
        undoReaderChange(this.element, attribute, origin);
      }
    }
    this.apply(this.original);
  }
}
