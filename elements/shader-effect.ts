import { review } from '../src/features/authoring/review.ts';
import { glslOf, isBeingParsed, repairGlsl } from '../src/features/authoring/script-text.ts';
import { effectFor, LONGEST_SHADER, shaderFiles } from '../src/features/authoring/sources.ts';
import type { Effect } from '../src/effect/effect.ts';
import { codeOf } from '../src/effect/glsl.ts';
import { uniformType } from '../src/features/authoring/uniform-types.ts';
import { attribute, kebabCase } from '../src/dom/attribute-element.ts';
import { text } from '../src/dom/attribute-types.ts';
import { HoverElement } from '../src/dom/effect-element.ts';
import { credentialsOf } from '../src/dom/cross-origin.ts';
import { resolveUrl } from '../src/dom/url.ts';
import { NodeElement } from '../src/dom/node-element.ts';
import { Asset } from '../src/scene/asset.ts';

/**
 * An effect of your own, written in GLSL. Each of its uniforms becomes an attribute and a property.
 *
 * @tag shader-effect
 * @slot - A `<script type="x-shader">` with the GLSL, and the meshes that it covers.
 */
export class ShaderEffect extends HoverElement {
  static override tag = 'shader-effect';

  /** The URL of a file with the GLSL. It wins over a script. */
  @attribute(text('url')) shader!: string | null;

  static override effect: Effect = { shader: '', standIn: 'sphere' };

  private readonly observer = new MutationObserver((records) => this.notice(records));
  /** The GLSL in use, and its uniforms' names by attribute. */
  private source?: string;
  private uniforms = new Map<string, string>();

  constructor() {
    super();
    this.observer.observe(this, { attributes: true });
    new MutationObserver(this.readSource).observe(this, { childList: true, characterData: true, subtree: true });
  }

  /** Without a usable shader, any attribute may be meant for a uniform. @internal */
  override get knowsItsAttributes(): boolean {
    return !this.isIncomplete && this.node.effect !== ShaderEffect.effect;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.readSource();
  }

  protected override valueChanged(name: string): void {
    if (name !== 'shader') return super.valueChanged(name);
    const { files } = this.node;
    const path = this.shader;
    files.shader?.cancel();
    const changed = ({ state, error }: Asset<{ text: string }>) => {
      if (error) this.announceError(error);
      if (state === 'done') this.readSource();
    };
    files.shader = path
      ? new Asset(shaderFiles, resolveUrl(path, this), changed, () => credentialsOf(this))
      : undefined;
    this.node.scene?.reread();
    if (this.isConnected) this.readSource();
  }

  private notice(records: MutationRecord[]): void {
    for (const { attributeName } of records) {
      const name = this.uniforms.get(attributeName!);
      if (name) this.writeValue(name, this.getAttribute(attributeName!));
    }
  }

  /** Its own scripts, through any wrappers, and not those of an element inside it. */
  private scriptsIn(element: Element): Element[] {
    return [...element.children].flatMap((child) => {
      if (child.matches('script[type*="x-shader" i]')) return child;
      return child instanceof NodeElement || child.localName === this.localName ? [] : this.scriptsIn(child);
    });
  }

  private readonly readSource = (): void => {
    const file = this.node.files.shader;
    const scripts = this.scriptsIn(this);
    const unfinished = file ? file.state !== 'done' : isBeingParsed(scripts.at(-1) ?? this);
    // The parser gives no sign of leaving an element when nothing more is put inside it.
    if (unfinished && !file) setTimeout(this.readSource, 50);
    if (this.isIncomplete !== (this.isIncomplete = unfinished)) this.node.scene?.reread();
    if (unfinished) return;
    const source = file ? repairGlsl(file.value?.text ?? '') : scripts.map(glslOf).join('\n');
    if (source === this.source) return;
    this.source = source;
    // A mistake that comes back is reported again.
    this.said?.clear();
    this.clearFailures();
    this.useEffect(source.trim() ? this.check(source) : undefined);
  };

  private check(source: string): Effect | undefined {
    const problem =
      source.length > LONGEST_SHADER
        ? `The shader is longer than ${LONGEST_SHADER.toLocaleString('en')} characters.`
        : review(codeOf(effectFor(source)), ShaderEffect.observedAttributes);
    if (problem) this.fail(problem);
    return problem ? undefined : effectFor(source);
  }

  private useEffect(effect = ShaderEffect.effect): void {
    const code = codeOf(effect);
    const before = new Set(this.uniforms.values());
    const { types } = this;
    this.uniforms = new Map(code.uniforms.map(({ name }) => [kebabCase(name), name]));
    // A value outlives an edit of the GLSL, whether it came as an attribute or as a property.
    const given = new Map([...before].map((name) => [name, this.given[name]]));
    for (const name of before) {
      this.writeValue(name, null);
      if (Object.getOwnPropertyDescriptor(this, name)?.get) Reflect.deleteProperty(this, name);
    }
    this.types = new Map([...types].filter(([name]) => !before.has(name)));

    for (const uniform of code.uniforms) {
      const { name } = uniform;
      const attribute = kebabCase(name);
      this.types.set(name, { ...uniformType(uniform, code), attribute });
      // A name that elements use already, such as `blur`, is an attribute only.
      const isFree = !(name in ShaderEffect.prototype) && !OWN_FIELDS.has(name);
      const early = isFree ? Reflect.get(this, name) : undefined;
      this.writeValue(name, early ?? given.get(name) ?? this.getAttribute(attribute));
      this.resolve(name);
      if (isFree) this.defineUniform(name);
    }
    this.node.effect = effect;
    this.node.scene?.reread();
  }

  private defineUniform(name: string): void {
    // Changes of attribute are reported late, and must not be overtaken.
    const catchUp = () => this.notice(this.observer.takeRecords());
    Object.defineProperty(this, name, {
      configurable: true,
      get: () => (catchUp(), this.readValue(name)),
      set: (value) => {
        catchUp();
        this.writeValue(name, value);
      },
    });
  }
}

/** The fields that this class, those it extends and Lit keep on an element. */
const OWN_FIELDS = new Set(
  'node values types given driven probes said failures observer source uniforms readSource isIncomplete renderRoot hasUpdated isUpdatePending enableUpdating'.split(
    ' ',
  ),
);
