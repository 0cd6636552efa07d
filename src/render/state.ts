import type { State, StencilOperation } from '../gl/commands.ts';
import type { PassState } from './render-pass.ts';

const keep: StencilOperation = { fail: 'keep', zfail: 'keep', zpass: 'keep' };
const mark: StencilOperation = { ...keep, zpass: 'replace' };

/** Lets a sample be drawn once per pass. Each such pass takes a new `ref`, which spares clearing the stencil. */
export const onceFunc = { cmp: 'notequal' as const, ref: 0, mask: 255 };

/** Colours are premultiplied. */
const blendFuncs = {
  over: { src: 'one', dst: 'one minus src alpha' },
  add: { src: 'one', dst: 'one' },
} as const;

const culls = ['none', 'back', 'front'] as const;
export type Cull = (typeof culls)[number];

/** Which of a pass's states a draw takes. */
export const stateIndex = (cull: Cull, mirrored: boolean): number => culls.indexOf(cull) * 2 + +mirrored;

function createStates(pass: PassState, forPointer: boolean, once: boolean): State[] {
  const { stencil, blend, screen } = pass;
  return Array.from({ length: culls.length * 2 }, (_, index) => ({
    depthFunc: pass.depthTest ?? (screen ? 'always' : 'lequal'),
    depthMask: pass.depthWrite ?? !screen,
    blendEnable: !!blend && !forPointer,
    blendFunc: blendFuncs[blend ?? 'over'],
    blendEquation: pass.subtracts ? 'reverse subtract' : 'add',
    cullEnable: index > 1,
    cullFace: index > 3 ? 'front' : 'back',
    frontFace: index % 2 ? 'cw' : 'ccw',
    colorMask: Array(4).fill(forPointer || (pass.colorWrite ?? true)),
    alphaToCoverage: !!pass.alphaToCoverage,
    stencilEnable: once || !!stencil,
    stencilFunc: stencil?.func ?? onceFunc,
    stencilFront: stencil ? (stencil.front ?? keep) : mark,
    stencilBack: stencil ? (stencil.back ?? stencil.front ?? keep) : mark,
  }));
}

const byPass = new WeakMap<PassState, State[][]>();

/** A pass's GL state for each way of culling and winding. */
export function statesFor(pass: PassState, forPointer = false, once = false): State[] {
  let variants = byPass.get(pass);
  if (!variants) byPass.set(pass, (variants = []));
  return (variants[+forPointer * 2 + +once] ??= createStates(pass, forPointer, once));
}
