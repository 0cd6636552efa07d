import { review } from '../src/features/authoring/review.ts';
import { glslOf, isBeingParsed, repairGlsl } from '../src/features/authoring/script-text.ts';
import { effectFor, LONGEST_SHADER, shaderFiles } from '../src/features/authoring/sources.ts';
import type { Effect } from '../src/effect/effect.ts';
import { Uniforms } from '../src/features/authoring/uniforms.ts';
import { attribute } from '../src/dom/attribute-element.ts';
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

  private readonly uniforms: Uniforms = new Uniforms(this, () => (blank ??= new ShaderEffect()));
  /** The GLSL in use. */
  private source?: string;

  constructor() {
    super();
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
        : review(effectFor(source), ShaderEffect.observedAttributes);
    if (problem) this.fail(problem);
    return problem ? undefined : effectFor(source);
  }

  private useEffect(effect = ShaderEffect.effect): void {
    this.uniforms.use(effect);
    this.node.effect = effect;
    this.node.scene?.reread();
  }
}

let blank: ShaderEffect | undefined;
