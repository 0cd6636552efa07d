import type { AttributeElement, DeclaredType } from '../../dom/attribute-element.ts';
import { EffectChangeEvent } from '../../dom/change-event.ts';
import { takeInHand } from '../../dom/take-in-hand.ts';
import type { NodeElement } from '../../dom/node-element.ts';
import type { Target } from '../../dom/targets.ts';

/** What an `<effect-control>` says of its row. */
export interface RowOptions {
  label?: string | null;
  min?: number | null;
  max?: number | null;
  step?: number | null;
}

/** One attribute of one element. */
export interface Slot {
  element: Target;
  name: string;
  type: DeclaredType;
}

/** Whether its class declares it. A uniform may have any name, and means what its shader says. */
export const isDeclared = ({ element, name }: Pick<Slot, 'element' | 'name'>): boolean =>
  (element.constructor as typeof AttributeElement).attributeTypes.has(name);

/** One attribute as a control reads and writes it. Of several elements it shows the first, and sets them all. */
export class Binding implements Slot {
  readonly element: Target;
  readonly name: string;
  readonly type: DeclaredType;

  constructor(
    private readonly host: Element,
    readonly slots: Slot[],
    readonly options: RowOptions = {},
  ) {
    [{ element: this.element, name: this.name, type: this.type }] = slots;
  }

  get label(): string {
    return this.options.label || this.type.attribute;
  }

  /** As it was given, by attribute or by property, or as an animation shows it. */
  get value(): unknown {
    const { element, name } = this;
    if (name === 'hidden') return element.hasAttribute(name);
    const value = isDriven(this) && this.kind !== 'color' ? element.shown[name] : element.readValue(name);
    // So a uniform says that its GLSL has the default.
    return Number.isNaN(value) ? null : value;
  }

  /** A `vec3` or `vec4` uniform takes numbers or a colour. What it has, or else its name, says which is meant. */
  get kind(): DeclaredType['kind'] {
    const { kind, size, min } = this.type;
    if (kind !== 'color' || !size) return kind;
    const hasRange = (this.options.min ?? this.options.max ?? min) !== undefined;
    const isColor =
      typeof this.element.readValue(this.name) === 'string' ||
      (!hasRange && /colou?r|col$|tint|albedo/i.test(this.name));
    return isColor ? 'color' : 'vector';
  }

  /** The values that it can take, where they can be listed. */
  get choices(): readonly string[] | undefined {
    const element = this.element as NodeElement;
    const names =
      this.name === 'animation' ? element.animationNames : this.name === 'variant' ? element.variantNames : [];
    return names?.length ? names : element.choicesOf(this.name);
  }

  /** Whether the reader has taken it over from an animation. */
  get isHeld(): boolean {
    return this.slots.some(({ element, name }) => element.held?.has(name));
  }

  get canReset(): boolean {
    const isSet = ({ element, name, type }: Slot) =>
      element.hasAttribute(type.attribute) ||
      (name !== 'hidden' && String(element.readValue(name)) !== String(type.fallback));
    return this.isHeld || this.slots.some((slot) => !isDriven(slot) && isSet(slot));
  }

  /** Sets the attribute, unless an element would warn of this text. Returns the reason if one would. */
  write(text: string): string | undefined {
    for (const { type } of this.slots) {
      let doubted = false;
      const value = type.parse(text, () => (doubted = true));
      if (doubted || value === undefined) return `Must be ${type.expected}.`;
    }
    for (const slot of this.slots) {
      takeInHand(slot.element, slot.name);
      this.put(slot, text);
    }
    return undefined;
  }

  /** Removes the attribute, or hands it back to its animation as it was. */
  reset(): void {
    for (const slot of this.slots) {
      const { element, name } = slot;
      const before = element.held?.get(name) ?? null;
      // The animation needs a frame to notice, even if the value stays as it is.
      if (element.held?.delete(name)) element['resolve'](name);
      this.put(slot, before);
    }
  }

  private put({ element, name, type: { attribute } }: Slot, text: string | null): void {
    if (text !== null) element.setAttribute(attribute, text);
    else if (element.hasAttribute(attribute)) element.removeAttribute(attribute);
    else if (name !== 'hidden') element['writeValue'](name, null);
    this.host.dispatchEvent(new EffectChangeEvent(element, attribute, text));
  }
}

const isDriven = ({ element, name }: Slot) => !!element['driven']?.has(name);
