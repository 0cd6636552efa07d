import type { AttributeElement } from './attribute-element.ts';

/** Takes an attribute over from any animation of it, so that what the reader sets is what shows. */
export function takeInHand(element: AttributeElement, name: string): void {
  if (!element['driven']?.has(name)) return;
  (element.held ??= new Map()).set(name, element.getAttribute(element.types.get(name)!.attribute));
  element.drive(name, undefined);
}
