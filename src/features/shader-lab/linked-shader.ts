import {
  cached,
  type GpuRefs,
  type PassState,
  type SceneNode,
  type ShaderModule,
  type Uniforms,
} from '../../core/index.ts';
import type { CompiledPass, CompiledShader } from '../../shaderlab/lab/compile.ts';
import type { Stage } from '../../shaderlab/program.ts';
import { type Blending, blendingOf, passStates } from './blending.ts';
import { FIRST_FILE, type Linkage, passGlsl } from './glsl.ts';
import { describe } from './messages.ts';
import type { Parameter } from './parameters.ts';
import { type FoundMap, isCameraTexture } from './textures.ts';

export interface LinkedPass extends CompiledPass {
  name: string;
  index: number;
  blending: Blending;
  states: PassState[];
  /** The names of the textures that it reads. */
  textures: Set<string>;
  /** Whether it reads the scene's environment. */
  reflects: boolean;
  readsDepths: boolean;
}

/** Lets the ordinary fragment stage take the shader's colour for the material's. */
const AS_MATERIAL = 'vec4 labBase;\n#define readMaterial(s,side) labBase\n';

export const stagesOf = ({ program }: CompiledPass): Stage[] => [program.vertex, program.fragment];

/** How like an object's own surface a pass is, as opposed to an outline, a mask or what shows through a wall. */
function rankOf({ state }: CompiledPass): number {
  const { colorMask, depthTest, cull, stencil, depthWrite } = state;
  const signs = [
    colorMask.includes(true),
    !/Greater|Never/.test(depthTest),
    cull !== 'Front',
    (stencil?.front.comparison ?? 'Always') === 'Always',
    depthWrite,
  ];
  return signs.reduce((rank, sign) => rank * 2 + +sign, 0);
}

/** A compiled shader, with the GL state and the modules of the mesh program that draw its passes. */
export class LinkedShader {
  readonly passes: LinkedPass[];
  /** The pass that stands for the whole shader in shadows, x-rays, outlines and fades. */
  readonly main?: LinkedPass;
  private readonly modules = new Map<string, ShaderModule>();

  constructor(
    readonly compiled: CompiledShader,
    readonly parameters: Parameter[],
    readonly linkage: Linkage,
    private readonly file: string,
  ) {
    this.passes = compiled.passes.map((pass, index) => {
      const blending = blendingOf(pass.state);
      const { reads, hooks } = pass.program.fragment;
      const textures = new Set(stagesOf(pass).flatMap(({ reads }) => reads.map(({ texture }) => texture)));
      return {
        ...pass,
        name: pass.name ?? `pass${index + 1}`,
        index,
        blending,
        states: passStates(pass.state, blending),
        textures,
        reflects: hooks.includes('environment') || reads.some(({ kind }) => kind === 'Cube'),
        readsDepths: [...textures].some(isCameraTexture),
      };
    });
    // Of opaque passes that are alike, the later covers the earlier.
    this.main = this.passes.reduce<LinkedPass | undefined>(
      (best, pass) => (!best || rankOf(pass) + +!pass.state.blend / 2 > rankOf(best) ? pass : best),
      undefined,
    );
  }

  get needsBackdrop(): boolean {
    const { grabbed } = this.linkage.textures;
    return this.passes.some(
      ({ blending, textures }) => blending.needsBackdrop || grabbed.some((name) => textures.has(name)),
    );
  }

  /** Its passes, or the one that the element's `show-pass` picks. */
  shownPasses({ values: { showPass } }: SceneNode): LinkedPass[] {
    const shown =
      showPass &&
      (this.passes.find(({ name }) => name.toLowerCase() === showPass.toLowerCase()) ?? this.passes[showPass - 1]);
    return shown ? [shown] : this.passes;
  }

  /** `spare` is how many varyings it may use besides the author's. */
  moduleOf(pass: LinkedPass, spare: number, effect: ShaderModule['effect']): ShaderModule {
    return cached(this.modules, `${pass.index} ${spare}`, () => ({
      name: 'SHADER_LAB',
      effect,
      glsl: AS_MATERIAL,
      ...passGlsl(pass.program, pass.index, pass.blending, this.linkage, spare),
    }));
  }

  /** The switches of the generated GLSL that depend on the pass alone. */
  definesOf({ program, reflects }: LinkedPass): Record<string, unknown> {
    return { UNLIT: true, LAB_LINEAR: program.colorSpace === 'linear', LAB_REFLECTS: reflects };
  }

  /** An element's textures and arrays. `findOwn` gives a part's own texture, for one that the element leaves unset. */
  uniformsOf(node: SceneNode, refs: GpuRefs, findOwn?: (name: string) => FoundMap | undefined): Uniforms {
    const { textures, table } = this.linkage;
    const find = (name: string): FoundMap | undefined => {
      const asset = node.pictures?.[this.parameters.find((parameter) => parameter.name === name)?.key ?? ''];
      return asset ? asset.value && [{ image: asset.value }, asset.value] : findOwn?.(name);
    };
    return { ...textures.bind(refs, find), ...table.arraysOf(node.values) };
  }

  /** The driver's first complaint, at the author's own line if it has one. */
  explain(log: string): string {
    const [, file, line, complaint = log] = /(\d+):(\d+): ?(.*)/.exec(log) ?? [];
    const place = this.passes.flatMap(stagesOf)[+file - FIRST_FILE]?.lines[+line - 1];
    const message = complaint.replaceAll('sl_', '').trim();
    return place
      ? describe('does not compile', message, place, this.file)
      : `The shader does not compile on this GPU: ${message}`;
  }
}
