import { cached, codeOf, type DeclaredType, type Effect, type NodeElement } from '../../core/index.ts';
import { uniformType } from './uniform-types.ts';

/** The fields that an element's classes, Lit's included, set only when they first need them. */
const LATE_FIELDS =
  /^(watchers|held|readerChanges|driven|probes|said|failures|isIncomplete|shaderSource|renderRoot|__.*)$/;

const blanks = new WeakMap<object, Element>();

/** An element of the same class to which nothing has been done. */
const blankLike = ({ constructor }: Element) => cached(blanks, constructor, () => Reflect.construct(constructor, []));

/** Gives an element an attribute and a property for each uniform of its shader. */
export class Uniforms {
  private readonly observer = new MutationObserver((records) => this.notice(records));
  /** The uniforms' names, by attribute. */
  private names = new Map<string, string>();
  private readonly properties = new Set<string>();

  constructor(private readonly element: NodeElement) {
    this.observer.observe(element, { attributes: true });
  }

  /** Has the element draw an effect. `uniforms` are those for which its class has no attribute. */
  use(effect: Effect, uniforms = codeOf(effect).uniforms): void {
    const { node } = this.element;
    this.declare(new Map(uniforms.map((uniform) => [uniform.name, uniformType(uniform, effect)])));
    node.effect = effect;
    node.scene?.reread();
  }

  /** Replaces the attributes that it has declared. They are given by property name. */
  declare(declared: Map<string, DeclaredType>): void {
    const { element, properties } = this;
    const { node } = element;
    this.catchUp();
    // A value outlives an edit of the GLSL, whether it came as an attribute or as a property.
    const before = new Map([...this.names.values()].map((name) => [name, element.given[name]]));
    const old = new Map(element.types);
    for (const name of before.keys()) {
      element.writeValue(name, null);
      delete node.pictures?.[name];
    }
    for (const name of properties) Reflect.deleteProperty(element, name);
    properties.clear();
    const types = (element.types = new Map([...old].filter(([name]) => !before.has(name))));
    this.names = new Map();

    for (const [name, type] of declared) {
      types.set(name, type);
      if (type.kind === 'url') (node.pictures ??= {})[name] = undefined;
      this.names.set(type.attribute, name).set(type.alias ?? type.attribute, name);
      // A name that elements use already, such as `blur`, is an attribute only.
      const isFree = !(name in blankLike(element)) && !LATE_FIELDS.test(name);
      const early: unknown = isFree ? Reflect.get(element, name) : undefined;
      // A value that was parsed for another type would not fit.
      const kept = old.get(name)?.expected === type.expected ? before.get(name) : undefined;
      element.writeValue(name, early ?? kept ?? this.attributeOf(type));
      element.resolve(name);
      if (isFree) this.defineProperty(name);
    }
  }

  /** Whether a uniform is 0 for want of a value and of a default. */
  isUnset(name: string): boolean {
    const { element } = this;
    const { fallback } = element.types.get(name)!;
    return (element.given[name] ?? null) === null && ![fallback].flat().some(Boolean);
  }

  private defineProperty(name: string): void {
    const { element } = this;
    this.properties.add(name);
    Object.defineProperty(element, name, {
      configurable: true,
      get: () => (this.catchUp(), element.readValue(name)),
      set: (value) => {
        this.catchUp();
        element.writeValue(name, value);
      },
    });
  }

  /** Changes of attribute are reported late, and must not be overtaken. */
  private catchUp(): void {
    this.notice(this.observer.takeRecords());
  }

  private notice(records: MutationRecord[]): void {
    const { element } = this;
    for (const { attributeName } of records) {
      const name = this.names.get(attributeName!);
      if (name)
        element.writeValue(name, element.getAttribute(attributeName!) ?? this.attributeOf(element.types.get(name)!));
    }
  }

  private attributeOf({ attribute, alias = attribute }: DeclaredType): string | null {
    return this.element.getAttribute(attribute) ?? this.element.getAttribute(alias);
  }
}
