// WebGL 2 compiles GLSL ES 1.00, but not with the extensions that GLSL ES 3.00 took in. A shader that asks for one of
// those is compiled as 3.00, behind a header that gives it the old names.

const EXTENSION = /GL_(OES_standard_derivatives|EXT_(frag_depth|shader_texture_lod|draw_buffers))\b/;
/** Every WebGL 2 context has at least this many. */
const DRAW_BUFFERS = 4;

/** Functions and not macros, since 1.00 shaders often have a uniform called `texture`. */
function samplingFunctions(isFragment: boolean): string {
  return Object.entries({ '2D': 'vec2', Cube: 'vec3' })
    .flatMap(([kind, vector]) => {
      const define = (suffix: string, modern: string, ...more: string[]) => {
        const types = [`sampler${kind}`, vector, ...more];
        const parameters = types.map((type, at) => `highp ${type} a${at}`);
        return `highp vec4 texture${kind}${suffix}(${parameters.join()}){return ${modern}(${types.map((_, at) => `a${at}`).join()});}`;
      };
      return [
        define('', 'texture'),
        isFragment ? define('', 'texture', 'float') : '',
        define(isFragment ? 'LodEXT' : 'Lod', 'textureLod', 'float'),
        define('GradEXT', 'textureGrad', vector, vector),
      ];
    })
    .join('');
}

function fragmentHeader(source: string): string {
  // GL refuses a draw whose outputs and attachments don't match, so only those that it writes are declared.
  const indices = Array.from(source.matchAll(/gl_FragData\s*\[\s*(\w+)/g), ([, index]) => +index + 1 || DRAW_BUFFERS);
  return `#define varying in
#define gl_FragDepthEXT gl_FragDepth
#define gl_FragColor upgradedOutputs[0]
#define gl_FragData upgradedOutputs
layout(location = 0) out highp vec4 upgradedOutputs[${Math.max(1, ...indices)}];`;
}

export const isGlsl300 = (source: string): boolean => /^\s*#\s*version\s+300/.test(source);

export const needsUpgrade = (source: string): boolean => EXTENSION.test(source) && !isGlsl300(source);

/** The same shader in GLSL ES 3.00, with its line numbers. */
export function upgradeGlsl(source: string, isFragment: boolean): string {
  const header = isFragment ? fragmentHeader(source) : '#define attribute in\n#define varying out';
  const body = source
    .replace(new RegExp(`#\\s*(version.*|extension\\s+${EXTENSION.source}.*)`, 'g'), '')
    // What tests for one of the extensions must find it.
    .replace(new RegExp(EXTENSION, 'g'), 'GL_ES');
  return `#version 300 es\n${header}\n${samplingFunctions(isFragment)}\n#line 1\n${body}`;
}
