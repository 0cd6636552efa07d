import type { AttributeElement, DeclaredType } from '../../dom/attribute-element.ts';
import type { NodeElement } from '../../dom/node-element.ts';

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

/** One attribute of one element, as a control reads and writes it. */
export class Binding {
  constructor(
    private readonly host: Element,
    readonly element: AttributeElement,
    readonly name: string,
    readonly type: DeclaredType,
  ) {}

  /** As it was given, by attribute or by property: neither resolved nor animated. */
  get value(): unknown {
    const value = this.element.readValue(this.name);
    // So a uniform says that its GLSL has the default.
    return Number.isNaN(value) ? null : value;
  }

  /** A `vec3` or `vec4` uniform takes numbers or a colour. What it has, or else its name, says which is meant. */
  get kind(): DeclaredType['kind'] {
    const { kind, size } = this.type;
    const isColor = typeof this.value === 'string' || /colou?r|tint/i.test(this.name);
    return kind === 'color' && size && !isColor ? 'vector' : kind;
  }

  /** The values that it can take, where they can be listed. */
  get choices(): readonly string[] | undefined {
    const clips = this.name === 'animation' ? (this.element as NodeElement).animationNames : undefined;
    return clips?.length ? clips : this.element.choicesOf(this.name);
  }

  get isDefault(): boolean {
    const { element, name, type } = this;
    return !element.hasAttribute(type.attribute) && String(element.readValue(name)) === String(type.fallback);
  }

  /** What `text` means, if the element would take it without a warning. */
  parse(text: string): unknown {
    let doubted = false;
    const value = this.type.parse(text, () => (doubted = true));
    return doubted ? undefined : value;
  }

  write(text: string | null): void {
    const { element } = this;
    const { attribute } = this.type;
    if (text !== null) element.setAttribute(attribute, text);
    else if (element.hasAttribute(attribute)) element.removeAttribute(attribute);
    else element['writeValue'](this.name, null);
    this.host.dispatchEvent(new EffectChangeEvent(element, attribute, text));
  }
}
