// What every kind of control shares.
import type { Controller, GUI } from 'lil-gui';
import type { Binding } from './binding.ts';

/** A row, as its controls see it. */
export interface Line {
  readonly gui: GUI;
  readonly binding: Binding;
  /** Sets the attribute, or shows why not. Returns whether it did. */
  write(text: string, field?: HTMLElement): boolean;
  reset(): void;
  /** Takes back what `write` has shown. */
  forgive(): void;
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
 * An emptied field resets the attribute.
 */
export function onTyped(field: HTMLInputElement, line: Line, when: string, write: (text: string) => unknown): void {
  const stop = (event: Event) => event.stopImmediatePropagation();
  field.addEventListener(when, () => (field.value ? write(field.value) : line.forgive()), true);
  field.addEventListener('input', stop, true);
  field.addEventListener('keydown', (event) => event.key === 'Enter' && stop(event), true);
  field.addEventListener('change', () => field.value || line.reset());
  field.setAttribute('autocapitalize', 'off');
}
