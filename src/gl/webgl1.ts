// Makes a WebGL 2 context answer as regl, a WebGL 1 library, expects, with the usual extensions.
import { builtInExtensions } from './regl-options.ts';
import { isGlsl300, needsUpgrade, upgradeGlsl } from './upgrade-glsl.ts';

type Gl = WebGL2RenderingContext;

const HALF_FLOAT_OES = 0x8d61;

/** Extensions that a WebGL 2 context may offer too, by their WebGL 1 names. */
const NATIVE_EXTENSIONS: Record<string, string> = {
  webgl_color_buffer_float: 'EXT_color_buffer_float',
  ext_color_buffer_half_float: 'EXT_color_buffer_half_float',
  oes_texture_float_linear: 'OES_texture_float_linear',
  ext_texture_filter_anisotropic: 'EXT_texture_filter_anisotropic',
  webgl_compressed_texture_s3tc: 'WEBGL_compressed_texture_s3tc',
  webgl_compressed_texture_etc1: 'WEBGL_compressed_texture_etc1',
  webgl_compressed_texture_pvrtc: 'WEBGL_compressed_texture_pvrtc',
};

/** WebGL 2 has these without asking, and they have no methods. */
const ABSORBED_EXTENSIONS = [
  'oes_texture_float',
  'oes_texture_half_float',
  'oes_texture_half_float_linear',
  'webgl_depth_texture',
  'oes_standard_derivatives',
  'ext_frag_depth',
  'ext_shader_texture_lod',
];

/** By their names in lower case; `null` for those that this GPU lacks. Their methods call `gl`'s. */
export const webgl1Extensions = (gl: Gl, native: Gl): Record<string, object | null> => ({
  ...builtInExtensions(gl),
  ...Object.fromEntries(ABSORBED_EXTENSIONS.map((name) => [name, {}])),
  ...Object.fromEntries(Object.entries(NATIVE_EXTENSIONS).map(([old, name]) => [old, native.getExtension(name)])),
  webgl_draw_buffers: { drawBuffersWEBGL: (buffers: number[]) => gl.drawBuffers(buffers) },
});

/** WebGL 1 works a texture's size per texel out from its type. WebGL 2 must be told it for floats and depths. */
function sizedFormat(gl: Gl, format: number, type: number): number {
  const sized: Record<number, Record<number, number> | undefined> = {
    [gl.RGBA]: { [gl.FLOAT]: gl.RGBA32F, [HALF_FLOAT_OES]: gl.RGBA16F },
    [gl.RGB]: { [gl.FLOAT]: gl.RGB32F, [HALF_FLOAT_OES]: gl.RGB16F },
    [gl.DEPTH_COMPONENT]: { [gl.UNSIGNED_SHORT]: gl.DEPTH_COMPONENT16, [gl.UNSIGNED_INT]: gl.DEPTH_COMPONENT24 },
    [gl.DEPTH_STENCIL]: { [gl.UNSIGNED_INT_24_8]: gl.DEPTH24_STENCIL8 },
  };
  return sized[format]?.[type] ?? format;
}

/** The methods that must differ from WebGL 2's. */
export function webgl1Methods(gl: Gl): Partial<Gl> {
  const isFragment = (shader: WebGLShader) => gl.getShaderParameter(shader, gl.SHADER_TYPE) === gl.FRAGMENT_SHADER;
  const upgraded = new WeakSet<WebGLShader>();

  /** In every form of both calls, the type is the last argument but one. */
  const upload = (name: 'texImage2D' | 'texSubImage2D', args: unknown[]) => {
    const type = args.at(-2) as number;
    if (name === 'texImage2D') args[2] = sizedFormat(gl, args[2] as number, type);
    if (type === HALF_FLOAT_OES) args[args.length - 2] = gl.HALF_FLOAT;
    (gl[name] as (...args: unknown[]) => void)(...args);
  };

  return {
    texImage2D: (...args: unknown[]) => upload('texImage2D', args),
    texSubImage2D: (...args: unknown[]) => upload('texSubImage2D', args),
    shaderSource(shader, source) {
      if (needsUpgrade(source) && isFragment(shader)) upgraded.add(shader);
      gl.shaderSource(shader, upgraded.has(shader) ? upgradeGlsl(source, true) : source);
    },
    // Both stages must have one version. The vertex shader may serve other programs too, so it is a copy that changes.
    linkProgram(program) {
      const shaders = gl.getAttachedShaders(program) ?? [];
      const vertex = shaders.some((shader) => upgraded.has(shader)) && shaders.find((shader) => !isFragment(shader));
      if (vertex && !isGlsl300(gl.getShaderSource(vertex)!)) {
        const copy = gl.createShader(gl.VERTEX_SHADER)!;
        gl.shaderSource(copy, upgradeGlsl(gl.getShaderSource(vertex)!, false));
        gl.compileShader(copy);
        gl.detachShader(program, vertex);
        gl.attachShader(program, copy);
        // It lasts for as long as the program does.
        gl.deleteShader(copy);
      }
      gl.linkProgram(program);
    },
  };
}
