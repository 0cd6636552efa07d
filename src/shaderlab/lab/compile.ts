// From a ShaderLab file and a material's values to the passes that draw it.
import { compileProgram } from '../compile-program.ts';
import { fail, MissingInclude, type Position, ShaderError } from '../error.ts';
import type { Program, ProgramRequest } from '../program.ts';
import { COMPARISONS } from './enums.ts';
import { fixedFunctionProgram } from './fixed-function.ts';
import { includesOf, type Pass, type Shader, type SubShader, tagOf } from './parse.ts';
import { keywordOf } from './properties.ts';
import { type RenderState, resolveState } from './render-state.ts';
import { candidatesOf, type FindShader, MissingShader, passesToRun, queueOf, shaderNamed } from './select.ts';

export interface CompileOptions extends Pick<ProgramRequest, 'keywords' | 'colorSpace' | 'include'> {
  /** The number that the material has for a property, if not its default. It is asked only where that shapes the result. */
  numberOf?: (property: string) => number | undefined;
  findShader?: FindShader;
}

export interface CompiledPass {
  name?: string;
  program: Program;
  state: RenderState;
  /** The textures that GrabPasses fill just before it. */
  grabs: string[];
}

export interface CompiledShader {
  passes: CompiledPass[];
  /** Unity's render queue. */
  queue: number;
  castsShadows: boolean;
  warnings: ShaderError[];
}

/** Each is a program for the driver to compile, and a drawing of every mesh. */
const MOST_PASSES = 64;

/** What Unity sets for `[name]` in a command. A canvas in the world tests depth as a mesh does. */
const GLOBALS = new Map([['unity_GUIZTestMode', COMPARISONS.indexOf('LessEqual')]]);

/** The shader that draws: the one given, or if that has no SubShader, its Fallback. */
export function withFallback(shader: Shader, find: FindShader = () => undefined): Shader {
  if (candidatesOf(shader).length || !shader.fallback) return shader;
  const other = shaderNamed(shader.fallback, shader, find);
  const own = new Set(shader.properties.map(({ name }) => name));
  return { ...other, properties: [...shader.properties, ...other.properties.filter(({ name }) => !own.has(name))] };
}

function compileSubShader(shader: Shader, subShader: SubShader, options: CompileOptions): CompiledShader {
  const { include, findShader = () => undefined } = options;
  const isForUrp = /^(universal|lightweight)/.test(tagOf(subShader, 'renderpipeline') ?? '');
  const colorSpace = options.colorSpace ?? (isForUrp ? 'linear' : undefined);
  const warnings: ShaderError[] = [];
  const warn = (text: string, at: Position) => warnings.push(new ShaderError(text, at));
  const valueOf = (name: string) =>
    options.numberOf?.(name) ??
    (Number(shader.properties.find((each) => each.name === name)?.value[0]) || (GLOBALS.get(name) ?? 0));
  const keywords = shader.properties
    .filter((property) => keywordOf(property, 0) ?? keywordOf(property, 1))
    .flatMap((property) => keywordOf(property, valueOf(property.name)) ?? [])
    .concat(options.keywords ?? []);

  const compilePass = (pass: Pass, grabs: string[]): CompiledPass => {
    const code = pass.program ?? fixedFunctionProgram(pass, valueOf);
    const language = code.keyword.replace('PROGRAM', '');
    if (language === 'GLSL') fail('GLSLPROGRAM is not supported. <shader-effect> takes GLSL', code);
    const blocks = pass.program ? [...includesOf(pass), code] : [code];
    const program = compileProgram({
      blocks,
      language: language === 'CG' ? 'cg' : 'hlsl',
      lightMode: tagOf(pass, 'lightmode'),
      keywords,
      colorSpace,
      include,
    });
    const state = resolveState(pass, valueOf, program.surface?.blend);
    if (state.blend && /DstAlpha/.test(state.blend.source + state.blend.destination)) {
      warn('DstAlpha is always 1 here, whatever earlier passes have returned', pass);
    }
    return { name: pass.name, program, state, grabs };
  };

  const toRun = passesToRun(subShader, findShader, warn);
  if (toRun.length > MOST_PASSES) fail(`A SubShader may draw ${MOST_PASSES} passes`, toRun[MOST_PASSES]);
  const grabs: string[] = [];
  const passes = toRun.flatMap((pass) => {
    if (pass.kind !== 'grab') return compilePass(pass, grabs.splice(0));
    grabs.push(pass.name ?? '_GrabTexture');
    return [];
  });
  // Any pass may be the one that shows it to be a URP shader.
  if (new Set(passes.map(({ program }) => program.colorSpace)).size > 1)
    return compileSubShader(shader, subShader, { ...options, colorSpace: 'linear' });
  if (!passes.length)
    warn('It draws nothing, since none of its passes is for the main light of a forward renderer', subShader);
  const castsShadows = tagOf(subShader, 'forcenoshadowcasting') !== 'true';
  return { passes, queue: queueOf(subShader), castsShadows, warnings };
}

/** Compiles the first SubShader that can run here, as Unity would. If none can, it throws the first one's error. */
export function compile(shader: Shader, options: CompileOptions = {}): CompiledShader {
  const errors: ShaderError[] = [];
  for (const subShader of candidatesOf(shader)) {
    try {
      const compiled = compileSubShader(shader, subShader, options);
      for (const error of errors) error.message += `. The SubShader at line ${subShader.line} draws instead`;
      compiled.warnings.unshift(...errors);
      return compiled;
    } catch (error) {
      if (!(error instanceof ShaderError) || error instanceof MissingInclude || error instanceof MissingShader)
        throw error;
      errors.push(error);
    }
  }
  if (errors.length) throw errors[0];
  const warnings = [new ShaderError('It draws nothing, since it has no SubShader with a pass', shader)];
  return { passes: [], queue: 0, castsShadows: false, warnings };
}
