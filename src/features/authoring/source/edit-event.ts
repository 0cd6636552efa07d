/** The reader has given an element another shader, and it works. */
export class EffectEditEvent extends Event {
  readonly element: Element;
  readonly glsl: string;

  constructor(element: Element, glsl: string) {
    super('effect-edit', { bubbles: true, composed: true });
    this.element = element;
    this.glsl = glsl;
  }
}
