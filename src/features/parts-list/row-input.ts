import { clamp } from '../../core/index.ts';
import type { Table } from './table.ts';

const JUMPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

/** Which row the reader is on. The table is one tab stop, and a click or a tap holds a row by giving it the focus. */
export class RowInput {
  private hovered: EventTarget | null = null;
  private focused: HTMLElement | null = null;

  constructor(
    private readonly table: Table,
    onChange: () => void,
  ) {
    const { body } = table;
    const listen = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      act: (event: HTMLElementEventMap[Type]) => void,
    ) =>
      body.addEventListener(type, (event) => {
        act(event);
        onChange();
      });
    // A finger that scrolls the list points at nothing.
    listen('pointerover', ({ target, pointerType }) => (this.hovered = pointerType === 'touch' ? null : target));
    listen('pointerleave', () => (this.hovered = null));
    listen('click', ({ target }) => (target as Element).closest('tr')?.focus({ preventScroll: true }));
    listen('focusin', ({ target }) => this.enter(target as HTMLElement));
    listen('focusout', () => (this.focused = null));
    listen('keydown', (event) => this.press(event));
  }

  /** The number of the row under the pointer. */
  get pointedAt(): number | undefined {
    return this.table.rowAt(this.hovered)?.number;
  }

  /** The number of the row that has the focus. */
  get held(): number | undefined {
    return this.table.rowAt(this.focused)?.number;
  }

  private enter(line: HTMLElement): void {
    this.table.body.querySelector<HTMLElement>('[tabindex="0"]')?.setAttribute('tabindex', '-1');
    line.tabIndex = 0;
    this.focused = line;
  }

  private press(event: KeyboardEvent): void {
    const { lines } = this.table;
    const line = event.target as HTMLTableRowElement;
    if (event.key === 'Escape') this.focused = null;
    if (!(event.key in JUMPS) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    // The keyboard takes over from a pointer that rests on the table.
    this.hovered = null;
    lines[clamp(line.sectionRowIndex + JUMPS[event.key], 0, lines.length - 1)].focus();
  }
}
