import type REGL from 'regl';

type Gl = WebGL2RenderingContext;

const doNothing = () => {};

/**
 * Starts regl, which speaks WebGL 1, on a WebGL 2 context. Without a context every call is dropped,
 * which is how the build learns what code regl generates.
 */
export function adaptRegl(createRegl: (options: REGL.InitializationOptions) => REGL.Regl, gl?: Gl): REGL.Regl {
  const answers = {
    getExtension: () => ({
      vertexAttribDivisorANGLE: doNothing,
      drawArraysInstancedANGLE: gl?.drawArraysInstanced.bind(gl) ?? doNothing,
      drawElementsInstancedANGLE: gl?.drawElementsInstanced.bind(gl) ?? doNothing,
    }),
    // regl knows only the program of stand-in.ts. The real one is put in use before each draw.
    useProgram: doNothing,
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
  return createRegl({ gl: Object.setPrototypeOf(answers, passThrough), extensions });
}
