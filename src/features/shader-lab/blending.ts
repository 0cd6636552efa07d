// Unity ignores the alpha of its picture, but a page shows through ours. So a pass's alpha is made to say how much of
// the page it hides, and where its blending needs the page's own colour, that is drawn first.
import { INVISIBLE, type PassState } from '../../core/index.ts';
import type { RenderState, StencilFace } from '../../shaderlab/lab/render-state.ts';

/** GLSL for the factors that depend on the source alone. What has been drawn counts as opaque. */
const FACTORS: Record<string, string> = {
  One: '1.',
  Zero: '0.',
  SrcAlpha: 'color.a',
  OneMinusSrcAlpha: '(1.-color.a)',
  DstAlpha: '1.',
  OneMinusDstAlpha: '0.',
  SrcAlphaSaturate: '0.',
};
const SOURCE_FACTORS: Record<string, string> = {
  ...FACTORS,
  SrcColor: 'color.rgb',
  OneMinusSrcColor: '(1.-color.rgb)',
};

/** regl's word for one of Unity's. */
const glName = (name: string) =>
  name
    .replace('Equal', (_, at) => (at ? 'equal' : 'Equal'))
    .replace(/^(L|G)\w+equal/, '$1equal')
    .replace(/(?<=crement)Saturate/, '')
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase() as never;

export interface Blending {
  /** GLSL of `color`: what it adds to a black picture, how much it hides, and what the fragment stage must write. */
  light: string;
  coverage: string;
  output: string;
  needsBackdrop: boolean;
  state: Pick<PassState, 'blend' | 'blendFunc' | 'blendEquation'>;
}

const blendState = (source: string, destination: string, coversPage: boolean): Blending['state'] => ({
  blend: 'over',
  blendFunc: {
    srcRGB: glName(source),
    dstRGB: glName(destination),
    srcAlpha: coversPage ? 'one' : 'zero',
    dstAlpha: coversPage ? 'one minus src alpha' : 'one',
  },
});

export function blendingOf({ blend, colorMask, alphaToMask }: RenderState): Blending {
  const isMasked = colorMask.includes(false);
  if (!colorMask.includes(true))
    return { light: 'vec3(0)', coverage: '0.', output: 'color', needsBackdrop: false, state: {} };
  if (!blend && alphaToMask) {
    // Blending alpha with itself would leave the covered samples see-through, so it is the mask alone that counts.
    return {
      light: 'color.rgb*color.a',
      coverage: 'color.a',
      output: 'color',
      needsBackdrop: true,
      state: blendState('One', 'Zero', false),
    };
  }
  if (!blend)
    return { light: 'color.rgb', coverage: '1.', output: 'vec4(color.rgb,1)', needsBackdrop: isMasked, state: {} };

  const { source, destination, operation } = blend;
  const light = `(color.rgb*${SOURCE_FACTORS[source] ?? (source === 'DstColor' ? '0.' : '1.')})`;
  const brightest = `max(${light}.r,max(${light}.g,${light}.b))`;
  const kept = FACTORS[destination];
  const coverage = kept ? `max(1.-${kept},${brightest})` : brightest;
  const direct = (alpha: string, from: string, to: string) => ({
    light,
    coverage,
    output: `vec4(${light},${alpha})`,
    needsBackdrop: isMasked,
    state: blendState(from, to, true),
  });
  if (operation === 'Add') {
    const scales = source in SOURCE_FACTORS;
    if (kept === '1.' && source !== 'DstColor') return direct(brightest, scales ? 'One' : source, 'One');
    if (kept && scales) return direct(`1.-${kept}`, 'One', 'OneMinusSrcAlpha');
    if (source === 'One' && destination === 'OneMinusSrcColor') return direct(brightest, source, destination);
  }
  const state = {
    ...blendState(source, destination, false),
    blendEquation: { rgb: glName(operation), alpha: 'add' as const },
  };
  // The other passes, such as the pointer's, can only lay it over what is there.
  return { light: 'color.rgb*.5', coverage: '.5', output: 'color', needsBackdrop: true, state };
}

/** regl would drop a fraction, and with it a small offset. */
const outward = (value: number) => Math.sign(value) * Math.ceil(Math.abs(value));

const operationsOf = ({ pass, fail, depthFail }: StencilFace) => ({
  zpass: glName(pass),
  fail: glName(fail),
  zfail: glName(depthFail),
});

/**
 * The states that draw a pass. WebGL has one stencil test for both faces, so a pass with two takes two drawings.
 * Depth is not reversed here, and neither are the comparisons and the offset that an author writes.
 */
export function passStates(unity: RenderState, { state, coverage }: Blending): PassState[] {
  const { stencil, offset, colorMask } = unity;
  const isSeen = colorMask.includes(true);
  const cull = unity.cull === 'Off' ? 'none' : glName(unity.cull);
  const common: PassState = {
    ...state,
    cull,
    depthTest: glName(unity.depthTest),
    depthWrite: unity.depthWrite,
    colorMask: [...colorMask, isSeen],
    polygonOffset: offset && { factor: outward(offset[0]), units: outward(offset[1]) },
    alphaToCoverage: unity.alphaToMask,
    alphaRange: coverage === '1.' || !isSeen ? undefined : [INVISIBLE, Infinity],
    pick: true,
  };
  if (!stencil) return [common];
  const { front, back, ref, readMask, writeMask } = stencil;
  const withStencil = (tested: StencilFace, side: PassState['cull']): PassState => ({
    ...common,
    cull: side,
    stencilMask: writeMask,
    stencil: {
      func: { cmp: glName(tested.comparison), ref, mask: readMask },
      front: operationsOf(front),
      back: operationsOf(back),
    },
  });
  if (cull !== 'none' || front.comparison === back.comparison)
    return [withStencil(unity.cull === 'Front' ? back : front, cull)];
  return [withStencil(back, 'front'), withStencil(front, 'back')];
}

/** The state that puts the page's colour under what a pass is about to blend with. */
export const backdropState = (state: PassState): PassState => ({
  ...state,
  blend: 'over',
  blendFunc: { srcRGB: 'one minus dst alpha', dstRGB: 'one', srcAlpha: 'one minus dst alpha', dstAlpha: 'one' },
  blendEquation: 'add',
  colorMask: [true, true, true, true],
  alphaToCoverage: false,
  depthWrite: false,
  stencilMask: 0,
});
