/** The reader has set an attribute, or reset it. */
export class EffectChangeEvent extends Event {
  readonly element: Element;
  readonly attribute: string;
  /** `null` if the attribute has been removed. */
  readonly value: string | null;

  constructor(element: Element, attribute: string, value: string | null) {
    super('effect-change', { bubbles: true, composed: true });
    this.element = element;
    this.attribute = attribute;
    this.value = value;
  }
}
