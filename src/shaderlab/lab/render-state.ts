import { fail, type Position } from '../error.ts';
import type { SurfaceBlend } from '../program.ts';
import type { Commands } from './commands.ts';
import { BLEND_FACTORS, BLEND_OPERATIONS, COMPARISONS, CULL_MODES, STENCIL_OPERATIONS } from './enums.ts';

export interface StencilFace {
  comparison: string;
  pass: string;
  fail: string;
  depthFail: string;
}

/** A pass's state with every property looked up. Strings are the names in enums.ts. */
export interface RenderState {
  cull: string;
  depthTest: string;
  depthWrite: boolean;
  /** Absent where the pass replaces what is there. Alpha's own factors are dropped, since nothing shows alpha. */
  blend?: { source: string; destination: string; operation: string };
  /** Red, green and blue. */
  colorMask: boolean[];
  offset?: number[];
  alphaToMask: boolean;
  stencil?: { ref: number; readMask: number; writeMask: number; front: StencilFace; back: StencilFace };
}

const SURFACE_FACTORS = {
  fade: ['SrcAlpha', 'OneMinusSrcAlpha'],
  premultiplied: ['One', 'OneMinusSrcAlpha'],
  add: ['One', 'One'],
};
const [LESS_EQUAL, ALL_CHANNELS, ALL_BITS] = [4, 15, 255];

/** `valueOf` gives a property's number. A surface shader's own blending wins over the commands around it. */
export function resolveState(
  { commands: { settings }, ...place }: { commands: Commands } & Position,
  valueOf: (property: string) => number,
  surface: SurfaceBlend = 'opaque',
): RenderState {
  const number = (key: string, otherwise: number, at = 0) => {
    const setting = settings[key]?.[at] ?? otherwise;
    return typeof setting === 'string' ? valueOf(setting) : setting;
  };
  const name = (names: string[], key: string, otherwise: number, at = 0) => {
    const value = Math.trunc(number(key, otherwise, at));
    return names[value] ?? fail(`${value} is not supported for ${key}. It takes ${names.join(', ')}`, place);
  };
  const comparison = (key: string, otherwise: number) =>
    name(COMPARISONS, key, otherwise).replace('Disabled', 'Always');
  const face = (side: string): StencilFace => {
    const keyOf = (key: string) => (settings[key + side] ? key + side : key);
    const [pass, fail, depthFail] = ['pass', 'fail', 'zfail'].map((key) => name(STENCIL_OPERATIONS, keyOf(key), 0));
    return { comparison: comparison(keyOf('comp'), 0), pass, fail, depthFail };
  };

  const [source, destination] =
    surface === 'opaque' ? [1, 0].map((it, at) => name(BLEND_FACTORS, 'blend', it, at)) : SURFACE_FACTORS[surface];
  const operation = name(BLEND_OPERATIONS, 'blendop', 0);
  const replaces = source === 'One' && destination === 'Zero' && operation === 'Add';
  const offset = [0, 1].map((at) => number('offset', 0, at));
  const [front, back] = ['front', 'back'].map(face);
  const usesStencil = [front, back].some((each) => Object.values(each).some((it) => it !== 'Always' && it !== 'Keep'));
  const byte = (key: string, otherwise: number) => number(key, otherwise) & ALL_BITS;
  return {
    cull: name(CULL_MODES, 'cull', 2),
    depthTest: comparison('ztest', LESS_EQUAL),
    depthWrite: surface === 'opaque' && !!number('zwrite', 1),
    blend: replaces ? undefined : { source, destination, operation },
    colorMask: [8, 4, 2].map((bit) => !!(number('colormask', ALL_CHANNELS) & bit)),
    offset: offset.some(Boolean) ? offset : undefined,
    alphaToMask: !!number('alphatomask', 0),
    stencil: usesStencil
      ? {
          ref: byte('ref', 0),
          readMask: byte('readmask', ALL_BITS),
          writeMask: byte('writemask', ALL_BITS),
          front,
          back,
        }
      : undefined,
  };
}
