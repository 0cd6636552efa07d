import type { Session } from '../session.ts';
import type { Tools } from '../tools/tools.ts';

export const TABS = ['Elements', 'Attributes', 'Parts', 'Steps', 'HTML'] as const;
export type Tab = (typeof TABS)[number];

/** What the views draw from, and what they keep between them. */
export class Screen {
  /** The panel in view on a narrow screen. */
  tab: Tab = 'Elements';

  constructor(
    readonly root: HTMLElement,
    readonly session: Session,
    readonly tools: Tools,
  ) {}

  show(tab: Tab): void {
    this.tab = tab;
    this.session.changed();
  }

  /** Takes the keyboard to the first of these that is there once the page has been drawn again. */
  async focus(...selectors: string[]): Promise<void> {
    // No key can come before this, and a phone still takes it for a part of the tap.
    await Promise.resolve();
    const field = selectors.map((selector) => this.root.querySelector<HTMLElement>(selector)).find(Boolean);
    if (field instanceof HTMLInputElement) return (field.focus(), field.select());
    const tag = this.session.selected?.tag;
    // A panel has no controls until its element's script has come.
    if (tag) await this.session.preview.frame.view?.customElements.whenDefined(tag);
    await new Promise(requestAnimationFrame);
    field?.focus();
  }

  /** Goes to the selected element's text, or else to its first control. */
  editSelected(): void {
    this.show('Attributes');
    void this.focus('.pg-words input', '.pg-attributes effect-controls');
  }
}
