// Between the attributes of <effect-pass> and the passes of an effect.
import { choice, type Effect, type Pass, type Values } from '../../core/index.ts';

const comparisons = ['never', 'less', 'lequal', 'equal', 'notequal', 'gequal', 'greater', 'always'] as const;
const operations = [
  'keep',
  'zero',
  'replace',
  'increment',
  'decrement',
  'increment-wrap',
  'decrement-wrap',
  'invert',
] as const;
export const blends = ['none', 'over', 'add'] as const;

export type Comparison = (typeof comparisons)[number];
export type StencilOperation = (typeof operations)[number];
export type Blend = (typeof blends)[number];

export const comparison = () =>
  choice(comparisons, null, {
    'less-equal': 'lequal',
    'greater-equal': 'gequal',
    'not-equal': 'notequal',
    off: 'always',
    false: 'always',
  });

export const stencilOperation = () => choice(operations, null);

function stencilOf({ stencilTest, stencilRef, stencilPass, stencilFail, stencilDepthFail }: Values): Pass['stencil'] {
  const changes = [stencilPass, stencilFail, stencilDepthFail];
  if (!stencilTest && !changes.some(Boolean)) return undefined;
  const [zpass, fail, zfail] = changes.map((operation) => operation?.replace('-', ' ') ?? 'keep');
  return { func: { cmp: stencilTest ?? 'always', ref: stencilRef, mask: 255 }, front: { zpass, fail, zfail } };
}

/** It has only the fields that are set, since the normal pass takes the rest from its material. */
function passOf(values: Values, picks: boolean): Pass {
  const { screen, depthTest, depthWrite, colorWrite, cull, nearest, alphaRange, pick } = values;
  const name = values.name && values.name !== 'normal' ? values.name : undefined;
  const blend = values.blend ?? (name && !screen ? 'over' : undefined);
  const pass = {
    name,
    screen: screen ? 'reads' : undefined,
    depthTest,
    depthWrite,
    colorWrite,
    blend: blend === 'none' ? undefined : blend,
    cull,
    nearest: (nearest && !screen) || undefined,
    alphaRange,
    pick: screen ? undefined : (pick ?? (picks || undefined)),
    stencil: stencilOf(values),
  };
  return Object.fromEntries(Object.entries(pass).filter(([, value]) => (value ?? null) !== null));
}

export interface Passes extends Pick<Effect, 'passes' | 'normalPass'> {
  /** Whether there is any `<effect-pass>`, even if it only asks for the default. */
  isDeclared?: boolean;
}

/** From the values of some elements, in their order. Of several passes with no name, the last is the normal one. */
export function passesFrom(all: Values[]): Passes {
  const normal = all.map((values) => passOf(values, false)).findLastIndex(({ name, screen }) => !name && !screen);
  const passes = all.map((values, at) => ({ ...passOf(values, normal < 0), ...(at < normal && { before: true }) }));
  const [state] = normal < 0 ? [] : passes.splice(normal, 1);
  // Without passes of their own, elements are drawn together.
  return {
    isDeclared: true,
    passes: passes.length || !state ? passes : undefined,
    normalPass: state ? (Object.keys(state).length ? state : undefined) : false,
  };
}

/** A pass's state, as the attributes that would give it. */
export function stateAsAttributes(pass: Pass): string[] {
  const { screen, depthTest, depthWrite, colorWrite, blend, cull, nearest, alphaRange, stencil } = pass;
  const change = (operation?: string) => (operation === 'keep' ? undefined : operation?.replace(' ', '-'));
  const attributes = {
    screen: screen && '',
    'depth-test': depthTest,
    'depth-write': depthWrite,
    'color-write': colorWrite,
    blend,
    cull,
    nearest: nearest ? '' : undefined,
    'alpha-range': alphaRange?.join(' '),
    'stencil-test': stencil?.func.cmp,
    'stencil-ref': stencil?.func.ref,
    'stencil-pass': change(stencil?.front?.zpass),
    'stencil-fail': change(stencil?.front?.fail),
    'stencil-depth-fail': change(stencil?.front?.zfail),
  };
  return Object.entries(attributes).flatMap(([name, value]) =>
    value === undefined ? [] : value === '' ? name : `${name}="${value}"`,
  );
}
