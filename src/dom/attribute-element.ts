import { ReactiveElement } from 'lit';
import { cached } from '../util/cached.ts';
import type { AttributeType } from './attribute-types.ts';
import type { ReaderChange } from './change-event.ts';
import { ColorProbe } from './color-probe.ts';
import { isContextual, parseColor } from './css-color.ts';
import { EffectErrorEvent, EffectWarningEvent } from './events.ts';

/** `alias` is a second name for the attribute, in lower case. */
export type DeclaredType = AttributeType & { attribute: string; alias?: string };

export const kebabCase = (name: string): string =>
  name
    .replace(/(?<=[a-z\d])[A-Z]/g, '-$&')
    .replaceAll('_', '-')
    .toLowerCase();

/** A page that sets a new bad value on every frame must not fill the console, or memory. */
const MOST_MESSAGES = 50;

const resolved = ({ kind }: AttributeType, value: unknown) =>
  kind === 'color' && typeof value === 'string' ? parseColor(value) : value;

const defaultsByClass = new WeakMap<object, object>();

/**
 * An element whose attributes are parsed into `values`. A change is passed on at once instead of through
 * Lit's update cycle, which would cost a promise for each of thousands of moving elements.
 */
export abstract class AttributeElement extends ReactiveElement {
  static tag: string;
  /** By property name. */
  static attributeTypes = new Map<string, DeclaredType>();

  /** What is drawn: parsed, with colours resolved and animation applied. @internal */
  readonly shown: Record<string, unknown>;
  /** The same, unless the element has an attribute of this name, which frameworks set as a property. @internal */
  readonly values!: Record<string, unknown>;
  /** This element's own attributes, where they go beyond its class's. @internal */
  types = (this.constructor as typeof AttributeElement).attributeTypes;
  /** Called whenever a value changes. @internal */
  declare watchers?: Set<() => void>;
  /** The properties whose animations are paused because the reader has set them. @internal */
  declare held?: Set<string>;
  /** What the reader has set, by attribute. @internal */
  declare readerChanges?: Map<string, ReaderChange>;
  /** What is wrong with it now. @internal */
  declare failures?: Set<string>;
  /** Whether more attributes are yet to be declared. @internal */
  isIncomplete?: boolean;
  /** What the page has set, parsed. @internal */
  readonly given: Record<string, unknown> = {};
  /** The properties that `drive()` has taken over. @internal */
  driven?: Set<string>;
  private probes?: Map<string, ColorProbe>;
  /** @internal */
  protected said?: Set<string>;

  constructor() {
    super();
    const defaults = cached(defaultsByClass, this.constructor, () =>
      Object.fromEntries([...this.types].map(([name, type]) => [name, resolved(type, type.fallback)])),
    );
    /** @internal */
    this.shown = { ...defaults };
    if (!this.types.has('values')) this.values = this.shown;
  }

  /** Declares an attribute and its property, as the `attribute` decorator does. */
  static declareAttribute(name: string, type: AttributeType): void {
    const attribute = type.attribute ?? kebabCase(name);
    this.attributeTypes = new Map(this.attributeTypes).set(name, { ...type, attribute });
    this.createProperty(name, { attribute, noAccessor: true });
    Object.defineProperty(this.prototype, name, {
      configurable: true,
      get(this: AttributeElement) {
        return this.readValue(name);
      },
      set(this: AttributeElement, value: unknown) {
        // Lit replays what was set before the upgrade, where `element.src = element.src` set `undefined`.
        this.writeValue(name, value === undefined && !this.hasUpdated ? this.getAttribute(attribute) : value);
      },
    });
  }

  protected abstract valueChanged(name: string): void;

  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    return this;
  }

  /** Whether an attribute that it has not declared must be a mistake. @internal */
  get knowsItsAttributes(): boolean {
    return !this.isIncomplete;
  }

  /** The attribute's type, found by its name in either spelling. @internal */
  findType(spelling: string): [name: string, type: DeclaredType] | undefined {
    return [...this.types].find(([name, { attribute }]) => name === spelling || attribute === spelling.toLowerCase());
  }

  /** @internal */
  choicesOf(name: string): readonly string[] | undefined {
    return this.types.get(name)?.choices;
  }

  /** Shows a value without touching the DOM; `undefined` hands the attribute back. @internal */
  drive(name: string, value: unknown): void {
    if (value === undefined) {
      if (this.driven?.delete(name)) this.resolve(name);
    } else {
      (this.driven ??= new Set()).add(name);
      this.show(name, value);
    }
  }

  /** Whether it has colours that depend on the page. @internal */
  get hasProbes(): boolean {
    return !!this.probes?.size;
  }

  /** Looks again at colours that depend on the page. @internal */
  readProbes(): void {
    if (this.probes) for (const probe of this.probes.values()) probe.read();
  }

  /** Says a thing once. @internal */
  warn(message: string): void {
    if (!this.isNews(message)) return;
    console.warn(`<${this.localName}> ${message}`, this);
    queueMicrotask(() => this.dispatchEvent(new EffectWarningEvent(message)));
  }

  /** An element reports each mistake once. After this, it reports them again as it meets them. */
  resetWarnings(): void {
    this.said?.clear();
  }

  /** Reports, once, something that cannot be drawn. The scene's note shows it until `clearFailures()`. @internal */
  fail(message: string): void {
    if ((this.failures ??= new Set()).size < MOST_MESSAGES) this.failures.add(message);
    if (this.isNews(message)) this.announceError(message);
  }

  /** For when the causes are about to be looked at again. @internal */
  clearFailures(): void {
    this.failures?.clear();
  }

  /** Reports an error that the scene's note learns of in another way. @internal */
  announceError(message: string): void {
    console.error(`<${this.localName}> ${message}`, this);
    // Never from inside a frame, where a listener's changes would land in the middle of the work.
    queueMicrotask(() => this.dispatchEvent(new EffectErrorEvent(message)));
  }

  /** @internal */
  readValue(name: string): unknown {
    const value = this.given[name] ?? this.types.get(name)!.fallback;
    return Array.isArray(value) ? value.slice() : value;
  }

  /** Parses a value as if the page had set it. @internal */
  writeValue(name: string, raw: unknown): void {
    const type = this.types.get(name)!;
    let value;
    // Templates write an empty attribute for a value that they lack.
    if (raw !== null && raw !== undefined && (raw !== '' || !type.expected)) {
      doubted = false;
      value = type.parse(raw, doubt);
      if (value === undefined || doubted) {
        const used = value ?? type.fallback;
        const instead = used === null ? 'It is ignored' : `Using "${[used].flat().join(' ')}"`;
        this.warn(`${type.attribute}="${raw as string}" is not ${type.expected}. ${instead}.`);
      }
    }
    if (value === this.given[name]) return;
    this.given[name] = value;
    if (!this.driven?.has(name)) this.resolve(name);
  }

  /** Shows the page's value, or else the default. @internal */
  resolve(name: string): void {
    const type = this.types.get(name)!;
    const value = this.given[name] ?? type.fallback;
    this.probes?.get(name)?.remove();
    this.probes?.delete(name);
    if (type.kind !== 'color' || !value || !isContextual(value as string))
      return this.show(name, resolved(type, value));

    const show = (color: unknown) => this.driven?.has(name) || this.show(name, color);
    const probe = new ColorProbe(this, value as string, type.fallback as string | null, show);
    (this.probes ??= new Map()).set(name, probe);
    // Until the next frame, all probes wait, so that the page's styles are worked out once.
    this.probeAdded();
  }

  protected abstract probeAdded(): void;

  private show(name: string, value: unknown): void {
    this.shown[name] = value;
    this.valueChanged(name);
    this.watchers?.forEach((watcher) => watcher());
  }

  private isNews(message: string): boolean {
    const said = (this.said ??= new Set());
    return said.size < MOST_MESSAGES && said.size < said.add(message).size;
  }
}

let doubted = false;
const doubt = () => (doubted = true);

/** Declares a property and its kebab-case attribute. */
export const attribute =
  (type: AttributeType) =>
  (prototype: AttributeElement, name: string): void =>
    (prototype.constructor as typeof AttributeElement).declareAttribute(name, type);
