// What the preview's elements have warned of, for as long as it still holds.
import type { AttributeElement } from '../../src/dom/attribute-element.ts';
import { droppedName } from '../../src/loaders/dropped.ts';

export interface Complaint {
  level: 'warn' | 'error';
  text: string;
  element?: Element;
}

/** An element's attributes and, under the empty name, its shader. */
const stateOf = (element: Element) =>
  new Map([
    ...[...element.attributes].map(({ name, value }) => [name, value] as const),
    ['', element.querySelector(':scope > script')?.textContent ?? ''],
  ]);

export class Complaints {
  private readonly states = new Map<Complaint, Map<string, string>>();

  get all(): Complaint[] {
    return [...this.states.keys()];
  }

  add(level: Complaint['level'], text: string, element: Element): void {
    this.states.set({ level, text, element }, stateOf(element));
  }

  /** Runs `change`, and forgets earlier complaints whose element has gone, or that speak of what has changed. */
  during(change: () => void): void {
    const earlier = [...this.states];
    change();
    for (const complaint of this.all) this.states.set(complaint, stateOf(complaint.element!));
    for (const [complaint, before] of earlier) {
      const element = complaint.element as AttributeElement;
      const now = stateOf(element);
      const message = complaint.text.replace(/^<\S+> /, '');
      const concerns = (name: string, value = '') =>
        name === 'src' || message.includes(name) || (value.length > 2 && message.includes(droppedName(value) ?? value));
      const changed = [...before.keys(), ...now.keys()].filter((name) => before.get(name) !== now.get(name));
      if (element.isConnected && !changed.some((name) => concerns(name, before.get(name)))) continue;
      this.states.delete(complaint);
      // An element says each thing once, but the mistake may be made again.
      element['said']?.delete(message);
    }
  }
}
