// What every kind of control shares.
import type { Controller, GUI } from 'lil-gui';
import type { Binding } from './binding.ts';

/** A row, as its controls see it. */
export interface RowHandle {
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
  /** Measures the scene's content again, for a slider's range. */
  fit?(): void;
  /** Drops numbers that the reader has entered and the element has refused. */
  forget?(): void;
}

export type Widget = (row: RowHandle) => Control;

/** A getter and setter in the form that a lil-gui controller takes: an object and a property's name. */
export const accessor = <T>(get: () => T, set: (value: T) => unknown) =>
  [Object.defineProperty({}, 'value', { get, set }), 'value'] as const;

/**
 * Takes over what is typed into a field: lil-gui would force numbers into the slider's range, and knows few colours.
 * An emptied field resets a number or a colour, which cannot be empty, and removes text.
 */
export function onTyped(
  field: HTMLInputElement,
  row: RowHandle,
  when: 'input' | 'change',
  write: (text: string) => unknown,
): void {
  const stop = (event: Event) => event.stopImmediatePropagation();
  field.addEventListener(when, () => (field.value ? write(field.value) : row.clearRefusal()), true);
  field.addEventListener('input', stop, true);
  field.addEventListener('keydown', (event) => event.key === 'Enter' && stop(event), true);
  field.addEventListener('change', () => {
    if (field.value) return;
    if (when === 'input') row.reset();
    else row.write(null);
  });
  field.setAttribute('autocapitalize', 'off');
}
