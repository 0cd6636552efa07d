import { withAdvice } from '../src/features/authoring/dialects.ts';
import { looseEnds, uncalledFunctions, unsupplied } from '../src/features/authoring/loose-ends.ts';
import { type Passes, passesFrom } from '../src/features/authoring/pass-state.ts';
import { refuseLength, review } from '../src/features/authoring/review.ts';
import { glslOf, isBeingParsed, repairGlsl } from '../src/features/authoring/script-text.ts';
import { missingScalars } from '../src/features/authoring/scalars.ts';
import { effectFor, shaderFiles } from '../src/features/authoring/sources.ts';
import type { Effect } from '../src/effect/effect.ts';
import { codeOf } from '../src/effect/glsl.ts';
import { Uniforms } from '../src/features/authoring/uniforms.ts';
import { attribute } from '../src/dom/attribute-element.ts';
import { number, text } from '../src/dom/attribute-types.ts';
import { HoverElement } from '../src/dom/effect-element.ts';
import { credentialsOf } from '../src/dom/cross-origin.ts';
import type { ShaderSource } from '../src/dom/shader-source.ts';
import { resolveUrl } from '../src/dom/url.ts';
import { NodeElement } from '../src/dom/node-element.ts';
import type { reglCommands } from '../src/gl/commands.ts';
import { Asset } from '../src/scene/asset.ts';
import { define } from '../src/dom/registry.ts';
import { EffectPass } from './effect-pass.ts';

const NO_HOOKS =
  'The shader defines none of the hooks vertex, uv, color, glow and alpha, such as "void color(inout Surface s)", and has no <effect-pass>.';

/**
 * An effect of your own, written in GLSL. Each of its uniforms becomes an attribute and a property.
 *
 * @tag shader-effect
 * @slot - A `<script type="x-shader">` with the GLSL, an `<effect-pass>` for each pass, and the meshes that it covers.
 */
export class ShaderEffect extends HoverElement {
  static override tag = 'shader-effect';

  /** The URL of a file with the GLSL. It wins over a script. */
  @attribute(text('url')) shader!: string | null;
  /** How far its `vertex` hook moves things at most, in the world's units. The automatic camera leaves room for it. */
  @attribute(number(0, { min: 0, max: 1, step: 0.01 })) reach!: number;

  /** Its passes are the props of {@link reglCommands}. */
  static override effect: Effect = { shader: '', standIn: 'sphere' };

  /** What it last read. `key` is equal for equal GLSL and passes. @internal */
  shaderSource?: ShaderSource & { key: string };
  private readonly uniforms: Uniforms = new Uniforms(this);

  constructor() {
    super();
    this.addEventListener('effect-load', this.checkScalars, { capture: true });
    new MutationObserver(this.readSource).observe(this, {
      childList: true,
      characterData: true,
      subtree: true,
      attributeFilter: ['hidden'],
    });
  }

  /** Without a usable shader, any attribute may be meant for a uniform. @internal */
  override get knowsItsAttributes(): boolean {
    return !this.isIncomplete && this.node.effect !== ShaderEffect.effect;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    define(EffectPass);
    this.readSource();
  }

  /** @internal */
  override fail(message: string): void {
    super.fail(withAdvice(message, this.shaderSource?.text));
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

  /** Its own scripts or passes, through any wrappers, and not those of an element inside it. */
  private findOwn(selector: string, element: Element = this): Element[] {
    return [...element.children].flatMap((child) => {
      if (child instanceof NodeElement || child.localName === this.localName) return [];
      // HTML puts whatever follows `<effect-pass />` inside it.
      return [...(child.matches(selector) ? [child] : []), ...this.findOwn(selector, child)];
    });
  }

  private readonly readSource = (): void => {
    const file = this.node.files.shader;
    // A <style> of that type is as inert, and survives hosts that run or drop every <script>.
    const scripts = this.findOwn(':is(script,style)[type*="x-shader" i]');
    const isParsed = !isBeingParsed(this);
    const unfinished = !isParsed || (!!file && file.state !== 'done');
    // The parser gives no sign of leaving an element when nothing more is put inside it.
    if (!isParsed) setTimeout(this.readSource, 50);
    if (this.isIncomplete !== unfinished) this.node.scene?.reread();
    this.isIncomplete = unfinished;
    if (unfinished) return;
    const glsl = file ? repairGlsl(file.value?.text ?? '') : scripts.map(glslOf).join('\n');
    const passes = this.readPasses();
    const key = JSON.stringify(passes) + glsl;
    if (key === this.shaderSource?.key) return;
    const effectWith = (glsl: string) => refuseLength(glsl) ?? checked(glsl.trim() && glsl, passes);
    const use = (effect: Effect) => this.uniforms.use(effect);
    this.shaderSource = { key, text: glsl, effectWith, use, warningsOf: (effect) => this.warningsOf(effect) };
    // A mistake that comes back is reported again.
    this.said?.clear();
    this.clearFailures();
    // A file that could not be loaded has been reported already.
    const effect = file?.error ? ShaderEffect.effect : effectWith(glsl);
    if (typeof effect === 'string') this.fail(effect);
    this.uniforms.use(typeof effect === 'string' ? ShaderEffect.effect : effect);
    if (typeof effect !== 'string') for (const warning of this.warningsOf(effect)) this.warn(warning);
    this.checkScalars();
    this.watchers?.forEach((watcher) => watcher());
    const isForScreen =
      passes.normalPass === false && passes.passes!.every(({ screen }) => screen) && passes.passes![0];
    if (isForScreen && (this.src || this.shape || this.querySelector('[src], [shape]'))) {
      this.warn('has only screen passes, so its meshes are not drawn. Put an <effect-pass> with no name first.');
    }
  };

  private readonly checkScalars = (): void => missingScalars(this.node).forEach((warning) => this.warn(warning));

  private warningsOf(effect: Effect): string[] {
    const passes = this.findOwn(EffectPass.tag).flatMap((pass) => (pass as EffectPass).name ?? []);
    const named = passes.filter((name) => name !== 'normal');
    const animated = this.findOwn('effect-animate').map((child) =>
      this.findType(child.getAttribute('attribute') ?? ''),
    );
    const names = codeOf(effect).uniforms.map(({ name }) => name);
    const unset = names.filter((name) => !animated.some((found) => found?.[0] === name) && this.uniforms.isUnset(name));
    // The scene lets such attributes pass, as a framework's.
    const misspelt = names
      .filter((name) => name.startsWith('_') && this.hasAttribute(name))
      .map((name) => `has no attribute "${name}". Write "${this.findType(name)![1].attribute}".`);
    return [...looseEnds(effect, named), ...unsupplied(unset), ...misspelt];
  }

  /** A pass may have several values set in turn, and only their outcome counts. */
  private readonly passChanged = (): void => queueMicrotask(this.readSource);

  private readPasses(): Passes {
    const elements = this.findOwn(EffectPass.tag) as EffectPass[];
    for (const element of elements) {
      customElements.upgrade(element);
      (element.watchers ??= new Set()).add(this.passChanged);
    }
    const shown = elements.filter(({ hidden, shown }) => shown && !hidden);
    return elements.length ? passesFrom(shown.map(({ shown }) => shown)) : {};
  }
}

function checked(glsl: string, passes: Passes): Effect | string {
  if (!glsl && !passes.passes && !passes.normalPass) return ShaderEffect.effect;
  const effect = effectFor(glsl, passes);
  const problem = review(effect, ShaderEffect.observedAttributes);
  if (problem || passes.isDeclared || codeOf(effect).hasHooks) return problem ?? effect;
  return [NO_HOOKS, ...uncalledFunctions(effect, [])].join(' ');
}
