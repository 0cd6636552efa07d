// Reading textures, in Cg's style and in Direct3D 11's, and the library's calls to the host.

import { fail } from '../error.ts';
import type { Token } from '../preprocess/tokens.ts';
import type { TextureKind, TextureRead } from '../program.ts';
import { assign } from './access.ts';
import type { Context } from './context.ts';
import { convert, numericType, part } from './convert.ts';
import type { Intrinsic } from './intrinsics.ts';
import { binary } from './operators.ts';
import { FLOAT, FLOAT4, INT, numeric, type Texture, VOID } from './types.ts';
import { call, literal, make, sequence, store, type Value } from './values.ts';

type How = TextureRead['how'];

const FLOAT3 = numeric('float', 3);
const dimensions = ({ texture }: Texture) => (texture === '2D' ? 2 : 3);

/** Unity blurs a reflection probe's level `6 r (1.7 - 0.7 r)` for the roughness `r`. This solves for `r`. */
const PROBE = 'vec4(sl_environment(a, (1.7 - sqrt(2.89 - 2.8 * clamp(b / 6.0, 0.0, 1.0))) / 1.4), 1.0)';

function textureType({ type }: Value, at: Token): Texture {
  return type.kind === 'texture' ? type : fail(`${at.text} needs a texture, not ${type.name}`, at);
}

function shadow(cx: Context): Value {
  if (cx.stage === 'vertex') return literal(FLOAT, 1);
  cx.hooks.add('shadow');
  return call(FLOAT, 'sl_shadow');
}

/** `values` are the coordinate, and what `how` needs besides. */
function readTexture(cx: Context, texture: Value, how: How, values: Value[], at: Token, sampler?: string): Value {
  const type = textureType(texture, at);
  // Only fragments have the derivatives that choose a level.
  if (cx.stage === 'vertex' && (how === 'sample' || how === 'bias')) {
    how = 'lod';
    values = [values[0], literal(FLOAT, 0)];
  }
  const point = numeric(how === 'fetch' ? 'int' : 'float', dimensions(type));
  const slope = type.texture === '2DArray' ? numeric('float', 2) : point;
  const types = {
    sample: [point],
    bias: [point, FLOAT],
    lod: [point, FLOAT],
    grad: [point, slope, slope],
    fetch: [point, INT],
    size: [INT],
  }[how];
  const args = types.map((wanted, index) => convert(values[index], wanted, at));

  if (texture.text === '_ShadowMapTexture') return convert(shadow(cx), FLOAT4, at);
  if (/^unity_SpecCube[01]$/.test(texture.text) && args[0].type === FLOAT3) {
    cx.hooks.add('environment');
    return cx.helper('probe', FLOAT4, [args[0], how === 'lod' ? args[1] : literal(FLOAT, 0)], PROBE);
  }
  const key = `${texture.text} ${type.texture} ${how} ${sampler}`;
  const glsl = cx.names.shared(key, texture.text + how);
  const result = how === 'size' ? FLOAT3 : FLOAT4;
  const names = { sample: ['p'], bias: ['p', 'bias'], grad: ['p', 'dx', 'dy'], size: ['lod'] }[how as string] ?? [
    'p',
    'lod',
  ];
  const signature = `${result.glsl} ${glsl}(${types.map((type, index) => `${type.glsl} ${names[index]}`).join(', ')})`;
  cx.reads.set(key, { texture: texture.text, kind: type.texture, sampler, how, signature });
  const value = make('call', result, glsl, args, true);
  return how === 'size' ? value : convert(value, type.texel, at);
}

/** `tex2D`, `texCUBElod` and the rest. All but the plain and `grad` forms keep their extra number in w. */
function cgFunction(kind: TextureKind, suffix: string): Intrinsic {
  return {
    least: suffix === 'grad' ? 4 : 2,
    most: suffix === 'grad' || !suffix ? 4 : 2,
    check(cx, [texture, point, ...slopes], at) {
      // A bare `sampler` is whatever it is read as.
      if (texture.type.kind === 'sampler')
        texture = { ...texture, type: { ...texture.type, kind: 'texture', texture: kind, texel: FLOAT4 } };
      if (textureType(texture, at).texture !== kind) fail(`${at.text} can't read a ${texture.type.name}`, at);
      if (slopes.length === 1) fail(`${at.text} takes 2 or 4 arguments`, at);
      if (slopes.length || !suffix)
        return readTexture(cx, texture, slopes.length ? 'grad' : 'sample', [point, ...slopes], at);
      const isShort = suffix === 'proj' && numericType(point, at).count === 3;
      return cx.once(isShort ? point : convert(point, FLOAT4, at), (held) => {
        const last = part(held, isShort ? 2 : 3);
        return suffix === 'proj'
          ? readTexture(cx, texture, 'sample', [binary(cx, '/', held, last, at)], at)
          : readTexture(cx, texture, suffix as How, [held, last], at);
      });
    },
  };
}

export const TEXTURE_FUNCTIONS = new Map<string, Intrinsic>([
  ...(['2D', '3D', 'Cube'] as const).flatMap((kind) =>
    ['', 'lod', 'bias', 'grad', 'proj'].map(
      (suffix) => [`tex${kind.toUpperCase()}${suffix}`, cgFunction(kind, suffix)] as const,
    ),
  ),
  ['__shadow', { least: 0, most: 0, check: shadow }],
  [
    '__emit',
    {
      least: 1,
      most: 1,
      check(cx, [light], at) {
        cx.emits = true;
        return { ...cx.helper('emit', VOID, [convert(light, FLOAT3, at)], 'sl_emission = a;'), effects: true };
      },
    },
  ],
]);

/** How each sampling method reads, and how many arguments it has after the sampler state, before any offset. */
const METHODS = new Map<string, [How, number]>([
  ['Sample', ['sample', 1]],
  ['SampleBias', ['bias', 2]],
  ['SampleLevel', ['lod', 2]],
  ['SampleGrad', ['grad', 3]],
]);

export function textureMethod(cx: Context, texture: Value, args: Value[], at: Token): Value {
  const size = dimensions(textureType(texture, at));
  const sizeOf = () => readTexture(cx, texture, 'size', [literal(INT, 0)], at);
  if (at.text === 'Load' && args.length === 1) {
    return cx.once(convert(args[0], numeric('int', size + 1), at), (held) =>
      readTexture(cx, texture, 'fetch', [held, part(held, size)], at),
    );
  }
  if (at.text === 'GetDimensions' && args.length === size) {
    const held = cx.temporary(FLOAT3);
    return sequence([store(held, sizeOf()), ...args.map((out, index) => assign(cx, '=', out, part(held, index), at))]);
  }
  const [how, count] = METHODS.get(at.text) ?? fail(`This use of ${at.text} is not supported`, at);
  const [sampler, ...values] = args;
  if (sampler?.type.kind !== 'sampler' || values.length < count) {
    fail(`${at.text} takes a SamplerState and ${count} more`, at);
  }
  if (values[count] && size > 2) fail('An offset is supported only in a Texture2D', at);
  if (values[count]) values[0] = binary(cx, '+', values[0], binary(cx, '/', values[count], sizeOf(), at), at);
  return readTexture(cx, texture, how, values, at, sampler.text);
}

/** `texture[pixel]`. */
export function texel(cx: Context, texture: Value, pixel: Value, at: Token): Value {
  return readTexture(cx, texture, 'fetch', [pixel, literal(INT, 0)], at);
}
