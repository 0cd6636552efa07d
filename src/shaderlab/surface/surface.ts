// A surface shader names a function that describes a surface. This writes the vertex and fragment functions around it, as
// Unity does for its ForwardBase pass. Their own names start with `__`, to hide none of the author's.

import { instantiate } from '../check/calls.ts';
import type { Context } from '../check/context.ts';
import { isFunction, overloadOf } from '../check/overloads.ts';
import type { Struct } from '../check/types.ts';
import { fail } from '../error.ts';
import { spell, type Token } from '../preprocess/tokens.ts';
import type { Program, SurfaceBlend } from '../program.ts';
import type { FunctionDeclaration } from '../syntax/tree.ts';
import { inputCode } from './inputs.ts';

const BLENDS = new Map<string, SurfaceBlend>([
  ['alpha:blend', 'fade'],
  ['alpha:fade', 'fade'],
  ['alpha:premul', 'premultiplied'],
  ['decal:blend', 'fade'],
  ['decal:add', 'add'],
]);

function blendOf(options: string[], model: string): SurfaceBlend {
  if (options.includes('alpha') || options.includes('alpha:auto'))
    return model.startsWith('Standard') ? 'premultiplied' : 'fade';
  return options.map((option) => BLENDS.get(option)).find(Boolean) ?? 'opaque';
}

/** The call of the lighting function, in whichever of its four forms it has. It adds to `__color`. */
function lightingCode({ at, parameters }: FunctionDeclaration, hasGi: boolean, options: string[]): string {
  const view = options.includes('halfasview')
    ? 'normalize(__light.worldViewDir + __light.light.dir)'
    : '__light.worldViewDir';
  const ambient = 'UnityGI_Base(__light, 1, __surface.Normal)';
  if (parameters.at(-1)?.type.name !== 'UnityGI') {
    return `__color += ${at.text}(__surface, __light.light.dir, ${parameters.length > 3 ? `${view},` : ''} __light.atten);
      __color.rgb += __surface.Albedo * ${ambient}.indirect.diffuse;`;
  }
  return `UnityGI __gi;
    __gi.light = __light.light;
    ${hasGi ? `${at.text}_GI(__surface, __light, __gi)` : `__gi = ${ambient}`};
    __color += ${at.text}(__surface, ${parameters.length > 2 ? `${view},` : ''} __gi);`;
}

/** `cx` is the fragment stage's, and `words` follow `#pragma surface`. */
export function expandSurface(cx: Context, words: Token[]): Program['surface'] {
  const { unit } = cx;
  const [at] = words;
  const [name, model = '', ...options] = spell(words)
    .replace(/ ?: ?/g, ':')
    .match(/[\w:]+/g)!;
  const option = (key: string) => options.find((word) => word.startsWith(`${key}:`))?.slice(key.length + 1);
  if (option('tessellate')) fail(`tessellate:${option('tessellate')}: WebGL has no tessellation stage`, at);
  const find = (name: string) => [...unit.own(name), ...unit.fromLibrary(name, at)].find(isFunction);
  const need = (name: string, role: string) => find(name) ?? fail(`The ${role} function "${name}" is not defined`, at);

  const blend = blendOf(options, model);
  if (blend === 'premultiplied') unit.define('_ALPHAPREMULTIPLY_ON');
  if (blend === 'fade') unit.define('_ALPHABLEND_ON');
  if (options.includes('noambient')) unit.define('__NO_AMBIENT');

  // Checking the surface function now shows whether it writes a normal.
  const surface = overloadOf(cx, need(name, 'surface'));
  const [input, output] = surface.types;
  if (surface.types.length !== 2 || input.kind !== 'struct' || output.kind !== 'struct') {
    fail(`${name} must take an Input struct and an inout SurfaceOutput`, surface.declaration.at);
  }
  instantiate(cx, surface, []);
  const fieldOf = ({ fields }: Struct, name: string) => fields.find((field) => field.name === name);
  const bumped = !!fieldOf(output, 'Normal')?.written;

  const modifier = option('vertex') && overloadOf(cx, need(option('vertex')!, 'vertex'));
  const mesh = modifier ? modifier.types[0] : undefined;
  // What the author's own vertex struct lacks comes straight from the mesh.
  const attribute = (name: string) =>
    mesh?.kind === 'struct' && fieldOf(mesh, name) ? `__own.${name}` : `__mesh.${name}`;
  const inputs = inputCode(input.fields, { bumped, attribute, isDeclared: (name) => unit.own(name).length > 0 });
  const has = (name: string, code: string) => (fieldOf(output, name) ? code : '');
  const cutoff = option('alphatest');
  const isShadowed = !options.includes('noshadow') && !options.some((word) => /^alpha(:|$)/.test(word));
  const usesScreen = !!fieldOf(input, 'screenPos');

  unit.append(
    `${inputs.globals} ${cutoff ? `float ${cutoff};` : ''}
    struct __Mesh {
      float4 vertex : POSITION, tangent : TANGENT, color : COLOR;
      float3 normal : NORMAL;
      float4 texcoord : TEXCOORD0, texcoord1 : TEXCOORD1, texcoord2 : TEXCOORD2, texcoord3 : TEXCOORD3;
    };
    struct __Varyings { float4 clip : SV_POSITION, screen, tangent; float3 world, normal; ${inputs.varyings} };

    __Varyings __vertex(__Mesh __mesh ${mesh ? `, ${mesh.name} __own` : ''}) {
      ${input.name} __custom;
      ${modifier ? `${option('vertex')}(__own ${modifier.types[1] ? ', __custom' : ''});` : ''}
      __Varyings __out;
      __out.clip = UnityObjectToClipPos(${attribute('vertex')});
      __out.world = __toWorld(${attribute('vertex')});
      __out.normal = UnityObjectToWorldNormal(${attribute('normal')});
      ${usesScreen ? '__out.screen = ComputeScreenPos(__out.clip);' : ''}
      ${bumped ? `__out.tangent = float4(UnityObjectToWorldDir(${attribute('tangent')}), ${attribute('tangent')}.w);` : ''}
      ${inputs.vertex}
      return __out;
    }

    float4 __fragment(__Varyings __in ${inputs.fragment.includes('__face') ? ', float __face : VFACE' : ''}) : SV_Target {
      UnityGIInput __light = __lightAt(__in.world, ${isShadowed ? '__shadow()' : 1});
      float3 __normal = normalize(__in.normal);
      ${bumped ? 'float3x3 __frame = CreateTangentToWorldPerVertex(__normal, __in.tangent.xyz, __in.tangent.w);' : ''}
      ${input.name} __input;
      ${inputs.fragment}
      ${output.name} __surface;
      __surface.Normal = ${bumped ? 'float3(0, 0, 1)' : '__normal'};
      ${has('Occlusion', '__surface.Occlusion = 1;')}
      ${name}(__input, __surface);
      ${cutoff ? `clip(__surface.Alpha - ${cutoff});` : ''}
      ${bumped ? '__surface.Normal = normalize(mul(__surface.Normal.xyz, __frame));' : ''}
      float4 __color;
      ${lightingCode(need(`Lighting${model}`, 'lighting'), !!find(`Lighting${model}_GI`), options)}
      ${has('Emission', '__color.rgb += __surface.Emission;')}
      ${fieldOf(output, 'Emission')?.written ? '__emit(__surface.Emission);' : ''}
      ${option('finalcolor') ? `${need(option('finalcolor')!, 'finalcolor').at.text}(__input, __surface, __color);` : ''}
      ${blend === 'opaque' && !options.includes('keepalpha') ? '__color.a = 1;' : ''}
      return __color;
    }`,
    at,
  );
  for (const stage of ['vertex', 'fragment']) unit.pragmas.entries[stage] = [{ ...at, text: `__${stage}` }];
  return { blend, options };
}
