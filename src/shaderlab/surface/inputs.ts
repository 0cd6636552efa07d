// How each field of a surface shader's Input struct gets its value.

import type { Field } from '../check/types.ts';

export interface InputCode {
  /** Uniforms to declare. */
  globals: string;
  /** Fields of the struct that goes between the stages. */
  varyings: string;
  vertex: string;
  fragment: string;
}

export interface Geometry {
  /** True if the surface function writes a normal. That normal, and `viewDir`, are then in tangent space. */
  bumped: boolean;
  /** The code for a vertex attribute, such as `texcoord1`, after the author's vertex function. */
  attribute: (name: string) => string;
  isDeclared: (name: string) => boolean;
}

/** The code reads `__in`, `__light`, `__normal` and `__frame` in the fragment stage, and `__custom` in the vertex stage. */
export function inputCode(fields: Field[], { bumped, attribute, isDeclared }: Geometry): InputCode {
  const code = { globals: '', varyings: '', vertex: '', fragment: '' };
  const toSurface = (direction: string) => (bumped ? `mul(__frame, ${direction})` : direction);
  const worked = new Map([
    ['worldPos', 'float4(__in.world, 1)'],
    ['worldNormal', '__normal'],
    ['viewDir', `normalize(${toSurface('__light.worldViewDir')})`],
    ['lightDir', toSurface('__light.light.dir')],
    // With a normal map, WorldReflectionVector() reflects this later.
    ['worldRefl', bumped ? '-__light.worldViewDir' : 'reflect(-__light.worldViewDir, __normal)'],
    ['screenPos', '__in.screen'],
    ['internalSurfaceBumped', `${bumped}`],
    ...['1, 0, 0', '0, 1, 0', '0, 0, 1'].map(
      (axis, row) => [`internalSurfaceTtoW${row}`, toSurface(`float3(${axis})`)] as const,
    ),
  ]);

  fields.forEach(({ name, type, semantic }, index) => {
    if (!name) return;
    let value = /^(VFACE|SV_ISFRONTFACE)$/.test(semantic ?? '')
      ? `__face${/bool|uint/.test(type.name) ? ' > 0' : ''}`
      : worked.get(name);
    if (semantic === 'SV_POSITION') value = '__in.clip';
    if (value && type.count === 4 && /^(view|light)Dir|^world(Normal|Refl)/.test(name)) value = `float4(${value}, 0)`;
    if (!value) {
      const [, set = '', texture] = /^uv([2-4])?(.+)/.exec(name) ?? [];
      let source = `__custom.${name}`;
      if (texture && (texture[0] === '_' || isDeclared(texture))) {
        code.globals += `float4 ${texture}_ST;`;
        source = `float4(TRANSFORM_TEX(${attribute(`texcoord${set && +set - 1}`)}, ${texture}), 0, 0)`;
      } else if (/^COLOR0?$/.test(semantic ?? '')) {
        source = attribute('color');
      }
      const [, element, length = ''] = /(\w+)(.*)/.exec(type.name)!;
      code.varyings += `${element} field${index}${length} : FIELD${index}_;`;
      code.vertex += `__out.field${index} = ${source};`;
      value = `__in.field${index}`;
    }
    code.fragment += `__input.${name} = ${value};`;
  });
  return code;
}
