// The warnings and errors of the preview's elements, each kept until its cause changes.
import type { EffectMesh } from './elements.ts';

export interface Problem {
  text: string;
  isError?: boolean;
}

interface Diagnostic {
  element: Element;
  message: string;
  isError: boolean;
}

/** An element's attributes and, under the empty name, its shader and passes. */
const stateOf = (element: Element) =>
  new Map([
    ...[...element.attributes].map(({ name, value }) => [name, value] as const),
    ['', [...element.querySelectorAll(':scope > :is(script, effect-pass)')].map(({ outerHTML }) => outerHTML).join()],
  ]);

/** Messages give a dropped file's name, not its blob: URL. */
const asInMessages = (value: string) => new URLSearchParams(value.split('#')[1]).get('name') ?? value;

export class Diagnostics {
  all: Diagnostic[] = [];

  add(diagnostic: Diagnostic): void {
    const isKnown = this.all.some(
      ({ element, message }) => element === diagnostic.element && message === diagnostic.message,
    );
    if (!isKnown) this.all.push(diagnostic);
  }

  /** Runs `change`, and forgets the diagnostics whose element has gone, or that mention an attribute that has changed. */
  during(change: () => void): void {
    const states = this.all.map(({ element }) => stateOf(element));
    // An element gives each warning only once, but a mistake may be made again, or outlast the change.
    for (const { element } of this.all) (element as EffectMesh).resetWarnings();
    change();
    this.all = this.all.filter(({ element, message }, at) => {
      const [before, now] = [states[at], stateOf(element)];
      const concerns = (name: string, value = '') =>
        name === 'src' || message.includes(name) || (value.length > 2 && message.includes(asInMessages(value)));
      const changed = [...before.keys(), ...now.keys()].filter((name) => before.get(name) !== now.get(name));
      return element.isConnected && !changed.some((name) => concerns(name, before.get(name)));
    });
  }
}
