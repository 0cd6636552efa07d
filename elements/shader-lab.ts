import { attribute } from '../src/dom/attribute-element.ts';
import { choice, flag, number, text } from '../src/dom/attribute-types.ts';
import { EffectElement } from '../src/dom/effect-element.ts';
import type { ShaderSource } from '../src/dom/shader-source.ts';
import type { Effect } from '../src/effect/effect.ts';
import { glslOf, isBeingParsed, repairGlsl } from '../src/features/authoring/script-text.ts';
import { Uniforms } from '../src/features/authoring/uniforms.ts';
import { ShaderLoader } from '../src/features/shader-lab/loader.ts';
import type { reglCommands } from '../src/gl/commands.ts';

/**
 * Draws what it covers with a Unity ShaderLab shader. Each of the shader's properties becomes an attribute.
 *
 * @tag shader-lab
 * @slot - A `<script type="x-shader">` with the shader, one with a `name` for each file that it includes, and the meshes that it covers.
 */
export class ShaderLab extends EffectElement {
  static override tag = 'shader-lab';

  /** The URL of a `.shader` file. It wins over a script. */
  @attribute(text('url')) shader!: string | null;
  /** The URLs of further shaders that `UsePass` or `Fallback` names, parted by commas. */
  @attribute(text()) uses!: string | null;
  /** Makes it an image effect, whose `_MainTex` is all that has been drawn before its end tag. */
  @attribute({ ...flag(), unlisted: true }) screen!: boolean;
  /** As in Unity's player settings. By default `linear` for a URP shader, and `gamma` for any other. */
  @attribute({ ...choice(['gamma', 'linear'], null), unlisted: true }) colorSpace!: 'gamma' | 'linear' | null;
  /** Keywords to enable besides those of its properties, as a script would with `EnableKeyword()`. */
  @attribute(text()) keywords!: string | null;
  /** How far the shader moves vertices at most, in the world's units. The automatic camera leaves room for it. */
  @attribute(number(0, { min: 0, max: 1, step: 0.01 })) reach!: number;

  /** Its passes are the props of {@link reglCommands}. */
  static override effect: Effect = { shader: '', standIn: 'sphere' };

  /** @internal */
  shaderSource?: ShaderSource;
  private readonly uniforms: Uniforms = new Uniforms(this);
  private readonly loader: ShaderLoader = new ShaderLoader(this, {
    declare: (types) => this.uniforms.declare(types),
    repair: repairGlsl,
    textOf: glslOf,
    isBeingParsed,
  });

  /** Without a usable shader, any attribute may be meant for a property. @internal */
  override get knowsItsAttributes(): boolean {
    return !this.isIncomplete && this.node.effect !== ShaderLab.effect;
  }

  /** @internal */
  override findType(spelling: string): ReturnType<EffectElement['findType']> {
    return super.findType(spelling) ?? [...this.types].find(([, { alias }]) => alias === spelling.toLowerCase());
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.loader.read();
  }

  protected override valueChanged(name: string): void {
    super.valueChanged(name);
    this.loader.valueChanged(name);
  }
}
