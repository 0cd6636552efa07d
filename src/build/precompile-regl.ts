// regl writes JavaScript for each command and compiles it with `Function`, which a strict Content-Security-Policy
// forbids. So the build makes the page's commands once, and bundles what regl wrote in place of its code generator.
import { recordRegl } from './record-regl.ts';
import { blockOf, emptyFunctions, replaceOnce } from './source-edits.ts';

/** Parts of regl's buffers, textures and shaders that the page never reaches. A lost context gets a new regl. */
const unusedFunctions = [
  ['createStream', 'createElementStream', 'transpose', 'flattenArray', 'restoreBuffers'],
  ['createTextureCube', 'convertToHalfFloat', 'transposeData', 'destroyTextures', 'restoreTextures'],
  ['createVAO', 'restoreVAO', 'destroyVAOEXT', 'setVAOEXT', 'setVAOEmulated', 'restoreShaders'],
].flat();

/**
 * Turns regl's unchecked build into a module that generates nothing. It offers commands, `clear`, `buffer`,
 * `elements`, `texture` and `stats`; the bundler drops the rest.
 */
export function precompileRegl(umd: string): string {
  const library = umd.slice(umd.indexOf("'use strict';"), umd.lastIndexOf('return wrapREGL;'));
  const { extensions, state, procs, commands } = recordRegl(library);
  // Programs are deleted by their own cache. Without this closure, looking one up makes no garbage.
  const programDestroyer = blockOf(library, 'return extend\\(program').trimStart();
  const trimmed = emptyFunctions(replaceOnce(library, programDestroyer, 'return extend(program, {}'), unusedFunctions)
    .replace(/\bREGLVAO\.prototype\.\w+ = /g, 'void ')
    .replaceAll('config.profile', 'false')
    .replace(/\bextensions\.([a-z]+_\w+)/g, (use, name: string) => (extensions.includes(name) ? use : 'false'));
  return `${trimmed}
    export default function createRegl({ gl, extensions: names }) {
      const config = {}, counts = stats(), context = {}, strings = createStringStore();
      const extensions = Object.fromEntries(names.map((name) => [name, gl.getExtension(name)]));
      const limits = {
        maxAttributes: gl.getParameter(GL_MAX_VERTEX_ATTRIBS),
        maxTextureUnits: gl.getParameter(GL_MAX_TEXTURE_IMAGE_UNITS),
      };
      const draw = { elements: null, primitive: 4, count: -1, offset: 0, instances: -1 };
      const buffer = wrapBufferState(gl, counts, config, (buffer) => vao.destroyBuffer(buffer));
      const elements = wrapElementsState(gl, extensions, buffer, counts);
      const vao = wrapAttributeState(gl, extensions, limits, counts, buffer, elements, draw);
      const shader = wrapShaderState(gl, strings, counts, config);
      const textures = createTextureSet(gl, extensions, limits, () => core.procs.poll(), context, counts, config);
      const next = ${JSON.stringify(state)}, current = { ...structuredClone(next), dirty: true };
      const shared = { gl, context, strings, next, current, draw, elements, buffer, shader, attributes: vao.state, vao, extensions };
      const core = { procs: ${procs} };
      const commands = [${commands.join()}];
      const ignore = () => {};
      ${blockOf(library, 'function clearImpl')}
      return Object.assign(() => {
        const { draw, scope } = commands.shift();
        return draw ?? scope;
      }, {
        prop: ignore,
        this: ignore,
        stats: counts,
        clear: (options) => clearImpl(null, options),
        buffer: (options) => buffer.create(options, GL_ARRAY_BUFFER, false, false),
        elements: (options) => elements.create(options, false),
        texture: textures.create2D,
        _refresh() { textures.refresh(); core.procs.refresh(); },
      });
    }`;
}
