import {
  type AttributeElement,
  type DeclaredType,
  isChangedByReader,
  type NodeElement,
  setAsReader,
  type ToolTarget,
  undoReaderChange,
} from '../../core/index.ts';

/** What an `<effect-control>` says of its row. */
export interface RowOptions {
  label?: string | null;
  min?: number | null;
  max?: number | null;
  step?: number | null;
}

/** One attribute of one element. */
export interface AttributeRef {
  element: ToolTarget;
  name: string;
  type: DeclaredType;
}

/** False for a shader's uniform, which may share a built-in attribute's name without its meaning. */
export const isDeclared = ({ element, name }: Pick<AttributeRef, 'element' | 'name'>): boolean =>
  (element.constructor as typeof AttributeElement).attributeTypes.has(name);

/** One attribute as a control reads and writes it. Of several elements it shows the first, and sets them all. */
export class Binding implements AttributeRef {
  readonly element: ToolTarget;
  readonly name: string;
  readonly type: DeclaredType;

  constructor(
    private readonly host: AttributeElement,
    readonly refs: AttributeRef[],
    readonly options: RowOptions = {},
  ) {
    [{ element: this.element, name: this.name, type: this.type }] = refs;
  }

  get label(): string {
    return this.options.label || this.type.label || this.type.attribute;
  }

  /** As it was given, by attribute or by property, or as an animation shows it. */
  get value(): unknown {
    const { element, name } = this;
    if (name === 'hidden') return element.hasAttribute(name);
    const value = isDriven(this) && this.kind !== 'color' ? element.shown[name] : element.readValue(name);
    // NaN stands for a uniform's default that only its GLSL knows.
    return Number.isNaN(value) ? null : value;
  }

  /** A `vec3` or `vec4` uniform takes numbers or a colour. Its value, or else its name, says which is meant. */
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

  /** Whether its animation is paused because the reader has set it. */
  get isHeld(): boolean {
    return this.refs.some(({ element, name }) => element.held?.has(name));
  }

  private get resetsToDefault(): boolean {
    return this.host.shown.resetTo === 'default' && !this.isHeld;
  }

  get canReset(): boolean {
    if (this.resetsToDefault) return this.refs.some((ref) => !isDriven(ref) && isSet(ref));
    return this.isHeld || this.refs.some(({ element, type }) => isChangedByReader(element, type.attribute));
  }

  /** Sets or removes the attribute, unless an element would warn of this text. Returns the reason if one would. */
  write(text: string | null): string | undefined {
    const refusing = this.refs.find(({ type }) => text !== null && !accepts(type, text));
    if (refusing) return `Must be ${refusing.type.expected}.`;
    for (const { element, type } of this.refs) setAsReader(element, type.attribute, text, this.host);
    return undefined;
  }

  reset(): void {
    if (!this.canReset) return;
    if (this.resetsToDefault) this.write(null);
    else for (const { element, type } of this.refs) undoReaderChange(element, type.attribute, this.host);
  }
}

const isDriven = ({ element, name }: AttributeRef) => !!element.driven?.has(name);

const isSet = ({ element, name, type }: AttributeRef) =>
  element.hasAttribute(type.attribute) ||
  (name !== 'hidden' && String(element.readValue(name)) !== String(type.fallback));

function accepts(type: DeclaredType, text: string): boolean {
  let isGuess = false;
  return type.parse(text, () => (isGuess = true)) !== undefined && !isGuess;
}
