import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { unpackDebian, unpackedEnv, which } from '../tools/debian.mjs';
import { load } from './load.mjs';

export const { compileProgram, ShaderError, MissingInclude, LIMITS } = await load([
  'compile-program.ts',
  'error.ts',
  'limits.ts',
]);

/** Compiles the text of one program. `files` are the author's includes, by name. */
export function compile(text, { files = {}, ...request } = {}) {
  const include = (file) => (file in files ? { file, line: 1, text: files[file] } : undefined);
  return compileProgram({ blocks: [{ file: 'test.shader', line: 1, text }], language: 'cg', include, ...request });
}

/** A whole shader around a stage. Every texture reads as `texel`, and `main` is the body of `main()`. */
export function standalone(stage, main, { texel = 'vec4(1)', uniform = declareUniform } = {}) {
  return [
    '#version 300 es\nprecision highp float; precision highp int;',
    ...stage.uniforms.map(uniform),
    ...stage.reads.map(({ signature, how }) => `${signature} { return ${how === 'size' ? 'vec3(8, 4, 1)' : texel}; }`),
    stage.hooks.includes('shadow') ? 'float sl_shadow() { return 0.5; }' : '',
    stage.hooks.includes('environment') ? 'vec3 sl_environment(vec3 d, float r) { return vec3(0); }' : '',
    stage.glsl,
    stage.glsl.includes('sl_fragment()') ? 'out vec4 color;' : '',
    `void main() { ${main} }`,
  ].join('\n');
}

export const declareUniform = ({ type, glsl, length }) => `uniform ${type} ${glsl}${length ? `[${length}]` : ''};`;

/** Writes files to a new folder for `use`, and then removes it. */
export function withFiles(files, use) {
  const folder = mkdtempSync(join(tmpdir(), 'shaderlab-'));
  try {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Runs glslangValidator or spirv-cross, which are fetched from Debian if the system lacks them. */
export function run(command, args, cwd) {
  const root = which(command) ? undefined : unpackDebian('shader-tools', ['glslang-tools', 'spirv-cross']);
  const options = { cwd, env: root && unpackedEnv(root), encoding: 'utf8', maxBuffer: 1e8 };
  const { stdout, stderr, error, status } = spawnSync(root ? join(root, 'usr/bin', command) : command, args, options);
  if (error) throw error;
  return { output: stdout + stderr, status };
}

/** What glslang finds wrong with each program's GLSL, as `name: message: line of GLSL`. */
export function faultsIn(programs) {
  const names = Object.keys(programs);
  const files = {};
  names.forEach((name, index) => {
    files[`${index}.vert`] = standalone(programs[name].vertex, 'gl_Position = sl_vertex();');
    files[`${index}.frag`] = standalone(programs[name].fragment, 'color = sl_fragment();');
  });
  const { output } = withFiles(files, (folder) => run('glslangValidator', Object.keys(files), folder));
  return [...output.matchAll(/^((\d+)\.\w+)\n(?:WARNING.*\n)*ERROR: (?:0:(\d+): )?(.*)/gm)].map(
    ([, file, index, line, message]) => `${names[index]}: ${message}: ${files[file].split('\n')[line - 1]}`,
  );
}

/** A whole program around a fragment function's body. `before` is on line 1, and `body` starts on line 2. */
export const fragment = (body, before = '') => `${before}
float4 frag(float4 pixel : SV_Position) : SV_Target { ${body} }
float4 vert(float4 position : POSITION) : SV_Position { return position; }
#pragma vertex vert
#pragma fragment frag`;

/** Seeded numbers from 0 to 1, by a Lehmer generator, with ways to choose by them. */
export function randomFrom(seed) {
  let state = seed * 7919;
  const next = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const below = (count) => Math.floor(next() * count);
  return { next, below, pick: (items) => items[below(items.length)] };
}
