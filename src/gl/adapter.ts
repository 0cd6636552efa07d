import type REGL from 'regl';
import { attributeNames, uniforms } from './interface.ts';

type Gl = WebGL2RenderingContext;

/** A uniform's location with the last value sent. Arrays are never changed in place, so identity is enough. */
interface Uniform {
  location: WebGLUniformLocation | null;
  value?: unknown;
}

const ACTIVE_UNIFORMS = 0x8b86;
const FRAGMENT_SHADER = 0x8b30;
const SRGB_ALPHA = 0x8c42;
const MAX_VERTEX_ATTRIBS = 0x8869;
const MAX_TEXTURE_UNITS = 0x8872;

const extensions = [
  'angle_instanced_arrays',
  'oes_element_index_uint',
  'oes_texture_float',
  'webgl_depth_texture',
  'ext_srgb',
  'ext_texture_filter_anisotropic',
];

const doNothing = () => {};

/**
 * Starts regl, which speaks WebGL 1, on a WebGL 2 context. Without a context every call is dropped,
 * which is how the build learns what code regl generates.
 *
 * Programs are linked ahead of their first draw, so regl is given a key for `frag` and gets the program by it.
 */
export function adaptRegl(
  createRegl: typeof REGL,
  gl: Gl | undefined,
  programByKey: (key: string) => WebGLProgram | undefined,
): REGL.Regl {
  let key = '';

  const answers = {
    canvas: null,
    getExtension: () => ({
      vertexAttribDivisorANGLE: doNothing,
      drawArraysInstancedANGLE: gl?.drawArraysInstanced.bind(gl) ?? doNothing,
      drawElementsInstancedANGLE: gl?.drawElementsInstanced.bind(gl) ?? doNothing,
    }),
    getParameter: (name: number) =>
      ({ [MAX_VERTEX_ATTRIBS]: attributeNames.length, [MAX_TEXTURE_UNITS]: 16 })[name] ?? [],

    createShader: (type: number) => type,
    shaderSource(type: number, source: string) {
      if (type === FRAGMENT_SHADER) key = source;
    },
    createProgram: () => programByKey(key),
    compileShader: doNothing,
    attachShader: doNothing,
    linkProgram: doNothing,

    getProgramParameter: (_: unknown, name: number) => (name === ACTIVE_UNIFORMS ? uniforms : attributeNames).length,
    getActiveUniform: (_: unknown, index: number) => uniforms[index],
    getActiveAttrib: (_: unknown, index: number) => ({ name: attributeNames[index] }),
    getAttribLocation: (_: unknown, name: (typeof attributeNames)[number]) => attributeNames.indexOf(name),
    getUniformLocation: (program: WebGLProgram, name: string): Uniform => ({
      location: gl?.getUniformLocation(program, `u_${name}`) ?? null,
    }),
    uniform1i(uniform: Uniform, value: number) {
      if (uniform.location && uniform.value !== value) gl!.uniform1i(uniform.location, (uniform.value = value));
    },
    uniformMatrix4fv(uniform: Uniform, _: boolean, value: Float32Array) {
      if (uniform.location && uniform.value !== value) gl!.uniform4fv(uniform.location, (uniform.value = value));
    },

    texImage2D(target: number, level: number, format: number, ...rest: unknown[]) {
      if (!gl) return;
      // What follows is either `format, type, image` or `width, height, border, format, type, data`.
      const formatAt = rest.length - 3;
      let sized = format;
      if (format === SRGB_ALPHA) [sized, rest[formatAt]] = [gl.SRGB8_ALPHA8, gl.RGBA];
      else if (format === gl.DEPTH_COMPONENT) sized = gl.DEPTH_COMPONENT24;
      else if (format === gl.DEPTH_STENCIL) sized = gl.DEPTH24_STENCIL8;
      else if (rest[formatAt + 1] === gl.FLOAT) sized = gl.RGBA32F;
      // oxlint-disable-next-line unbound-method -- it is applied to its owner
      Reflect.apply(gl.texImage2D, gl, [target, level, sized, ...rest]);
    },
  };

  // Any other method is the context's own, bound on first use so that later calls skip the proxy.
  const passThrough = new Proxy(
    {},
    {
      get(_, name: keyof Gl) {
        if (!gl) return doNothing;
        const member = gl[name];
        const value = typeof member === 'function' ? member.bind(gl) : member;
        Object.defineProperty(answers, name, { value });
        return value;
      },
    },
  );
  const regl = createRegl({ gl: Object.setPrototypeOf(answers, passThrough), extensions, pixelRatio: 1 });
  regl._refresh();
  return regl;
}
