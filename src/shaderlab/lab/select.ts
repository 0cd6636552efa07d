// Which SubShaders and passes draw in a forward renderer with one light.
import { fail, type Position, ShaderError } from '../error.ts';
import { builtInShader } from './built-in.ts';
import { parseShaderLab, type Pass, type Shader, type SubShader, tagOf } from './parse.ts';

/** A `UsePass` or `Fallback` names a shader that is not known. The caller may fetch it and compile again. */
export class MissingShader extends ShaderError {
  shader: string;

  constructor(shader: string, at: Position) {
    super(`Can't find the shader "${shader}". Put its file beside this one, and name it in the attribute "uses"`, at);
    this.shader = shader;
  }
}

/** Finds another shader by the name that it gives itself. */
export type FindShader = (name: string) => Shader | undefined;

/** Light modes that draw the picture, best first. A pass with none of its own, or `Always`, draws in any case. */
const RENDERERS = [
  /^(forwardbase|universalforward(only)?|lightweightforward|forward(only)?)$/,
  /^vertex$/,
  /^universal2d$/,
];
const ALWAYS = /^(always|srpdefaultunlit|)$/;
/** Light modes, and the usual names of their passes, that serve further lights, shadows, baking and deferred shading. */
const SKIPPED =
  /^(forward_?(add|delta)|shadow|meta|deferred|prepass|depth|vertexlm|motionvectors|.*gbuffer|scene|picking|normalsr)/i;

const QUEUES = new Map(
  Object.entries({ background: 1000, geometry: 2000, alphatest: 2450, transparent: 3000, overlay: 4000 }),
);
/** A shader may use a pass that uses another. */
const DEEPEST_USE = 8;

export function queueOf(subShader: SubShader): number {
  const tag = (tagOf(subShader, 'queue') ?? '').replaceAll(' ', '');
  const [, name, offset] = /^([a-z]*)([-+]?\d+)?/.exec(tag)!;
  return (QUEUES.get(name) ?? (name || !offset ? QUEUES.get('geometry')! : 0)) + +(offset ?? 0);
}

export function shaderNamed(name: string, at: Position, find: FindShader): Shader {
  const found = find(name);
  const text = !found && builtInShader(name);
  if (found || text) return found ?? parseShaderLab({ text: text as string, file: name, line: 1 })[0];
  throw new MissingShader(name, at);
}

/** In the order in which to try them. One for HDRP comes last, to be refused only if there is no other. */
export function candidatesOf({ subShaders }: Shader): SubShader[] {
  const isForHdrp = (subShader: SubShader) => +/^h(d|igh)/.test(tagOf(subShader, 'renderpipeline') ?? '');
  return subShaders.filter(({ passes }) => passes.length).sort((a, b) => isForHdrp(a) - isForHdrp(b));
}

function usedPasses(pass: Pass, find: FindShader, depth: number): Pass[] {
  if (pass.kind !== 'use') return [pass];
  const cut = pass.name!.lastIndexOf('/');
  const [path, wanted] = [pass.name!.slice(0, Math.max(cut, 0)), pass.name!.slice(cut + 1).toUpperCase()];
  if (SKIPPED.test(wanted)) return [];
  if (depth > DEEPEST_USE) fail('UsePass leads back to itself', pass);
  const isBuiltIn = !find(path);
  // A surface shader's pass is called FORWARD.
  const isWanted = ({ kind, name = 'FORWARD' }: Pass) =>
    kind !== 'grab' && (isBuiltIn || name.split('/').at(-1)!.toUpperCase() === wanted);
  const found = candidatesOf(shaderNamed(path, pass, find))
    .flatMap(({ passes }) => passes)
    .find(isWanted);
  return found ? usedPasses(found, find, depth + 1) : fail(`"${path}" has no pass called ${wanted}`, pass);
}

/** The passes that draw, and the GrabPasses among them. `warn` is told of those left out for no known reason. */
export function passesToRun(
  subShader: SubShader,
  find: FindShader,
  warn: (text: string, at: Position) => void,
): Pass[] {
  const passes = subShader.passes.flatMap((pass) => usedPasses(pass, find, 0));
  const modeOf = (pass: Pass) => tagOf(pass, 'lightmode') ?? '';
  const renderer = RENDERERS.find((modes) => passes.some((pass) => modes.test(modeOf(pass))));
  // A shader that has only modes of its own is for a renderer of its own, which would draw them.
  const isCustom = !renderer && !passes.some((pass) => pass.kind !== 'grab' && ALWAYS.test(modeOf(pass)));
  return passes.filter((pass) => {
    const mode = modeOf(pass);
    if (isCustom && !SKIPPED.test(mode)) return true;
    if (pass.kind === 'grab' || ALWAYS.test(mode) || renderer?.test(mode)) return true;
    if (![SKIPPED, ...RENDERERS].some((modes) => modes.test(mode))) {
      warn(`This pass is skipped, as in Unity, since no renderer asks for the LightMode "${mode}"`, pass);
    }
    return false;
  });
}
