import { type DeclaredType, kebabCase, type NodeElement } from '../../core/index.ts';
import type { Parameter } from './parameters.ts';
import { valueType } from './value-types.ts';

/** `_RimColor` is `rim-color`, and `_MainTex_ST` is `main-tex-st`. */
const hyphenated = (name: string) => kebabCase(name.replace(/^_+|_+$/g, '').replace(/[A-Z](?=[A-Z][a-z])/g, '$&_'));

/** Whether every element has it, as it has `title` and `id`. */
const isGlobal = (attribute: string) =>
  /^(class|is|(data|aria)-.*)$/.test(attribute) ||
  [HTMLElement, Element].some(
    ({ prototype }) => Object.getOwnPropertyDescriptor(prototype, attribute)?.set !== undefined,
  );

/** Names an element's attributes after its shader's parameters. */
export class ShaderAttributes {
  private readonly type: typeof NodeElement;
  /** Equal for equal attributes. */
  private key = '[]';

  constructor(
    private readonly element: NodeElement,
    private readonly apply: (types: Map<string, DeclaredType>) => void,
  ) {
    this.type = element.constructor as typeof NodeElement;
  }

  get isEmpty(): boolean {
    return this.key === '[]';
  }

  /** A parameter's name among the element's values. One that is called like something of the element's gets an underscore. */
  readonly keyOf = (name: string): string =>
    this.isTaken(name.toLowerCase()) || this.type.attributeTypes.has(name) || name === 'values' || name in {}
      ? `_${name}`
      : name;

  /** Each answers to its own name, and to the hyphenated one unless the element or another parameter has that. */
  declare(parameters: Parameter[]): void {
    const used = new Set(parameters.map(({ key }) => key.toLowerCase()));
    let group: string | undefined;
    const types = parameters.map((parameter): [string, DeclaredType] => {
      const { key, property } = parameter;
      const [alias, short] = [key.toLowerCase(), hyphenated(key)];
      const isFree = /^[a-z]/.test(short) && !this.isTaken(short) && !used.has(short);
      used.add(short);
      // A label in an encoding other than UTF-8 can't be read.
      const label = property?.label.includes('\ufffd') ? undefined : property?.label.trim() || undefined;
      const unlisted = !property || property.drawers.has('hideininspector');
      group = property && (property.drawers.get('header')?.join(', ') ?? group);
      return [key, { ...valueType(parameter), attribute: isFree ? short : alias, alias, label, group, unlisted }];
    });
    // Declaring them again would fetch their textures again.
    const key = JSON.stringify(types);
    if (key !== this.key) this.apply(new Map(types));
    this.key = key;
  }

  /** Warnings of attributes that are spelt like properties. The scene lets them pass, as it does Angular's `_ng`. */
  misspelt(): string[] {
    const { element } = this;
    const names = element.getAttributeNames().filter((name) => /^_(?!ng)/.test(name) && !element.findType(name));
    const known = [...element.types.keys()].filter((name) => !this.type.attributeTypes.has(name));
    return names.map((name) => `has no property "${name}". The shader has ${known.join(', ') || 'none'}.`);
  }

  private isTaken(attribute: string): boolean {
    return this.type.observedAttributes.includes(attribute) || isGlobal(attribute);
  }
}
