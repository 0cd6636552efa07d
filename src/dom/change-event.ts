import type { AttributeType } from './attribute-types.ts';

/** An attribute's text, and its property's value, which a script may have set instead. */
export interface Setting {
  text: string | null;
  value?: unknown;
}

export interface ReaderChange {
  /** The attribute's type when the reader set it. A uniform's can change or go. `hidden` has none. */
  type?: AttributeType;
  page: Setting;
  reader: Setting;
}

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
