import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { load } from './load.mjs';

export const { compileProgram, ShaderError, MissingInclude, LIMITS } = await load(
  'compile-program.ts',
  'error.ts',
  'limits.ts',
);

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

export function run(command, args, cwd) {
  const { stdout, stderr, error, status } = spawnSync(command, args, { cwd, encoding: 'utf8', maxBuffer: 1e8 });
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
