import type { NodeElement } from '../../../core/index.ts';
import { EffectEditEvent } from './edit-event.ts';
import { sourceOf } from './find-source.ts';
import type { Mistake } from './listing.ts';
import { Revision } from './revision.ts';

/** The shaders of all the elements that one `<effect-source>` is for. It shows the first, and an edit reaches all. */
export class Revisions {
  all: Revision[] = [];

  constructor(private readonly host: Element) {}

  get first(): Revision | undefined {
    return this.all[0];
  }

  get mistake(): Mistake | undefined {
    const mistakes = this.all.flatMap(({ mistake }) => mistake ?? []);
    return mistakes.find(({ isWarning }) => !isWarning) ?? mistakes[0];
  }

  /** Follows the elements, and the page's changes to their shaders. Returns whether the text on show is still right. */
  follow(elements: NodeElement[]): boolean {
    const { first: shown, all: before } = this;
    for (const gone of before) if (gone.isEdited && !elements.includes(gone.element)) gone.restore(this.host);
    this.all = elements.flatMap((element) => {
      const source = sourceOf(element);
      const old = before.find((revision) => revision.element === element);
      if (!source || source === old?.source) return source ? old! : [];
      if (!old?.isEdited || source.text !== old.source.text) return new Revision(element, source);
      // Only its passes have changed, so the reader keeps their work.
      old.source = source;
      old.apply();
      return old;
    });
    const { first } = this;
    // An element that joins late gets the edit too, and all lose it with the first.
    for (const other of this.all) {
      if (first!.isEdited && !before.includes(other)) other.apply(first!.text);
      else if (!first!.isEdited && other.isEdited) other.restore(this.host);
    }
    // The reader keeps their place if the page has only taken their edit over.
    return first === shown || (first?.element === shown?.element && shown!.isEdited && shown!.matches(first!.source));
  }

  /** The first element's own text gives each element its own back. */
  apply(text: string): void {
    const isOriginal = text === this.first!.original;
    for (const revision of this.all) {
      if (isOriginal) revision.restore(this.host);
      else revision.apply(text);
    }
    for (const { element, text, mistake } of this.all) {
      if (!mistake || mistake.isWarning) this.host.dispatchEvent(new EffectEditEvent(element, text));
    }
  }
}
