import type { StencilOperation } from 'regl';
import { cached } from '../util/cached.ts';
import type { Pass } from '../effect/effect.ts';
import type { State } from '../gl/commands.ts';

const keep: StencilOperation = { fail: 'keep', zfail: 'keep', zpass: 'keep' };
const mark: StencilOperation = { ...keep, zpass: 'replace' };

/** Lets a sample be drawn once per pass. Each such pass takes a new `ref`, which spares clearing the stencil. */
export const onceFunc = { cmp: 'notequal' as const, ref: 0, mask: 255 };

/** Colours are premultiplied. */
const blendFuncs = {
  over: { src: 'one', dst: 'one minus src alpha' },
  add: { src: 'one', dst: 'one' },
} as const;

export const drawsOnce = (pass: Pass): boolean => !!pass.nearest && pass.colorWrite !== false && !pass.stencil;

/** A pass's state for the picture, for the pointer, and for finding the nearest surface. By `Output`. */
export type States = [color: State, depth: State, id: State];

function createStates(pass: Pass, cull: string, mirrored: boolean, once: boolean): States {
  const { stencil, blend, screen } = pass;
  const color: State = {
    depthFunc: pass.depthTest ?? (screen ? 'always' : 'lequal'),
    depthMask: pass.depthWrite ?? !screen,
    blendEnable: !!blend,
    blendFunc: blendFuncs[blend ?? 'over'],
    cullEnable: cull !== 'none',
    cullFace: cull === 'front' ? cull : 'back',
    frontFace: mirrored ? 'cw' : 'ccw',
    colorMask: Array(4).fill(pass.colorWrite ?? true),
    stencilEnable: once || !!stencil,
    stencilFunc: stencil?.func ?? onceFunc,
    stencilFront: stencil ? (stencil.front ?? keep) : mark,
    stencilBack: stencil ? (stencil.back ?? stencil.front ?? keep) : mark,
  };
  const unblended = { ...color, blendEnable: false, colorMask: Array(4).fill(true) };
  return [
    color,
    { ...unblended, depthFunc: 'less', depthMask: true, stencilEnable: false },
    { ...unblended, stencilEnable: !!stencil },
  ];
}

const byPass = new WeakMap<Pass, Map<string, States>>();

/** Equal states are one object, so that neighbouring draws can tell that they share it. */
export const statesFor = (pass: Pass, cull: string, mirrored: boolean, once: boolean): States =>
  cached(
    cached(byPass, pass, () => new Map()),
    [cull, mirrored, once].join(),
    () => createStates(pass, cull, mirrored, once),
  );
