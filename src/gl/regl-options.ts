import type REGL from 'regl';

type Gl = WebGL2RenderingContext;

/** What regl may ask of the context: render state, buffers, vertex arrays and clears. */
const FORWARDED = `enable disable viewport scissor cullFace frontFace polygonOffset colorMask
  blendColor blendEquationSeparate blendFuncSeparate depthFunc depthMask depthRange lineWidth sampleCoverage
  stencilFunc stencilMask stencilOpSeparate clear clearColor clearDepth clearStencil
  createBuffer bindBuffer bufferData bufferSubData deleteBuffer
  enableVertexAttribArray disableVertexAttribArray vertexAttribPointer vertexAttrib4f`.split(/\s+/);

const ignore = () => {};

/** These methods of the context, bound to it, each under its name and a suffix. */
const methodsOf = (gl: Gl | undefined, names: string[], suffix = '') =>
  Object.fromEntries(names.map((name) => [name + suffix, gl ? (gl[name as keyof Gl] as () => void).bind(gl) : ignore]));

/** The WebGL 1 extensions that are part of WebGL 2, in the form in which regl, a WebGL 1 library, calls them. */
export const builtInExtensions = (gl?: Gl): Record<string, object> => ({
  angle_instanced_arrays: methodsOf(
    gl,
    ['drawArraysInstanced', 'drawElementsInstanced', 'vertexAttribDivisor'],
    'ANGLE',
  ),
  oes_vertex_array_object: methodsOf(gl, ['createVertexArray', 'bindVertexArray', 'deleteVertexArray'], 'OES'),
  oes_element_index_uint: {},
  ext_blend_minmax: {},
});

/**
 * Options for the regl that draws the built-in passes. The build, which has no context, uses them too.
 *
 * The code that regl generates depends on the context's limits and extensions, and on each program's uniforms. It must
 * be the code that the build recorded, so regl sees fixed limits and extensions, and programs that have no uniforms.
 * Calls that are not forwarded do nothing, which also spares the start-up queries that would wait for the GPU.
 */
export function reglOptions(gl?: Gl): REGL.InitializationOptions {
  const extensions = builtInExtensions(gl);
  const context = {
    __proto__: new Proxy({}, { get: () => ignore }),
    ...methodsOf(gl, FORWARDED),
    // A restored context gets a new regl, so this one need not listen to the canvas.
    canvas: null,
    drawingBufferWidth: 1,
    drawingBufferHeight: 1,
    getExtension: (name: string) => extensions[name],
    // regl needs its limits only for textures, and for attributes outside vertex arrays. It is given neither.
    getParameter: () => 0,
    // regl calls this for each batch of draws, so it skips the proxy.
    useProgram: ignore,
  };
  return { gl: context as unknown as WebGLRenderingContext, extensions: Object.keys(extensions), pixelRatio: 1 };
}
