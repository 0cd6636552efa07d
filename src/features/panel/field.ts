// What every kind of control shares.
import type { Controller, GUI } from 'lil-gui';
import type { Binding } from './binding.ts';

/** A row, as its controls see it. */
export interface Line {
  readonly gui: GUI;
  readonly binding: Binding;
  /** Sets or removes the attribute, or shows why not. Returns whether it did. */
  write(text: string | null, field?: HTMLElement): boolean;
  reset(): void;
  /** Clears the message about a refused value. */
  clearRefusal(): void;
}

export interface Control {
  controllers: Controller[];
  /** Fits it to the content again. */
  fit?(): void;
  /** Drops what the reader has set that the element has not taken. */
  forget?(): void;
}

export type Widget = (line: Line) => Control;

/** An object and the name of its property, which is what a controller takes. */
export const link = <T>(get: () => T, set: (value: T) => unknown) =>
  [Object.defineProperty({}, 'value', { get, set }), 'value'] as const;

/**
 * Takes over what is typed into a field: lil-gui would force numbers into the slider's range, and knows few colours.
 * An emptied field resets a number or a colour, which cannot be empty, and removes text.
 */
export function onTyped(
  field: HTMLInputElement,
  line: Line,
  when: 'input' | 'change',
  write: (text: string) => unknown,
): void {
  const stop = (event: Event) => event.stopImmediatePropagation();
  field.addEventListener(when, () => (field.value ? write(field.value) : line.clearRefusal()), true);
  field.addEventListener('input', stop, true);
  field.addEventListener('keydown', (event) => event.key === 'Enter' && stop(event), true);
  field.addEventListener('change', () => {
    if (field.value) return;
    if (when === 'input') line.reset();
    else line.write(null);
  });
  field.setAttribute('autocapitalize', 'off');
}
