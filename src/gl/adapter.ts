import type REGL from 'regl';
import { attributeNames } from './interface.ts';

type Gl = WebGL2RenderingContext;

const ACTIVE_ATTRIBUTES = 0x8b89;
const MAX_VERTEX_ATTRIBS = 0x8869;

const doNothing = () => {};

/**
 * Starts regl, which speaks WebGL 1, on a WebGL 2 context. Without a context every call is dropped,
 * which is how the build learns what code regl generates.
 *
 * regl would wait for each program to link, generate code for it and keep it for ever. So it is shown one stand-in
 * with the attributes that all programs share, and `Program` puts the real one in use before each draw.
 */
export function adaptRegl(createRegl: typeof REGL, gl?: Gl): REGL.Regl {
  const answers = {
    canvas: null,
    getExtension: () => ({
      vertexAttribDivisorANGLE: doNothing,
      drawArraysInstancedANGLE: gl?.drawArraysInstanced.bind(gl) ?? doNothing,
      drawElementsInstancedANGLE: gl?.drawElementsInstanced.bind(gl) ?? doNothing,
    }),
    getParameter: (name: number) => (name === MAX_VERTEX_ATTRIBS ? attributeNames.length : []),
    createShader: doNothing,
    shaderSource: doNothing,
    compileShader: doNothing,
    createProgram: doNothing,
    attachShader: doNothing,
    linkProgram: doNothing,
    useProgram: doNothing,
    getProgramParameter: (_: unknown, name: number) => (name === ACTIVE_ATTRIBUTES ? attributeNames.length : 0),
    getActiveAttrib: (_: unknown, index: number) => ({ name: attributeNames[index] }),
    getAttribLocation: (_: unknown, name: (typeof attributeNames)[number]) => attributeNames.indexOf(name),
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
  const extensions = ['angle_instanced_arrays', 'oes_element_index_uint'];
  const regl = createRegl({ gl: Object.setPrototypeOf(answers, passThrough), extensions, pixelRatio: 1 });
  regl._refresh();
  return regl;
}
