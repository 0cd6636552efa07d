// Gizmos: elements that the playground adds to the preview for its own use, such as the line around picked parts.
// They are in no text, poster or download.

export const isGizmo = (node: Node): boolean => !!(node as Partial<Element>).closest?.('[data-gizmo]');

export class Gizmo {
  element?: HTMLElement;

  constructor(private readonly tag: string) {}

  show(parent: Element, attributes: Record<string, string>): HTMLElement {
    if (this.element?.parentNode !== parent) {
      this.hide();
      this.element = parent.ownerDocument.createElement(this.tag);
    }
    const element = this.element!;
    for (const [name, value] of Object.entries({ 'data-gizmo': '', ...attributes })) {
      if (element.getAttribute(name) !== value) element.setAttribute(name, value);
    }
    if (!element.parentNode) parent.append(element);
    return element;
  }

  hide(): void {
    this.element?.remove();
    this.element = undefined;
  }
}
