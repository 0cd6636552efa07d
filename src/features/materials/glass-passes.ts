// Glass shows a copy of what has been drawn behind it. So that glass shows through glass, even within one mesh, its
// nearest few surfaces under each pixel are found by depth peeling and drawn from the back, with a new copy for each.
//
// Each copy resolves the multisampled canvas, which is slow on a tiled GPU. So in motion only the first layer of a frame
// and the last get one. A layer between them is blended, without refraction, wherever the first copy is out of date.
import backdrop from '../../../shaders/backdrop.glsl?raw';
import peel from '../../../shaders/peel.glsl?raw';
import {
  type Draw,
  type DrawMaker,
  type Frame,
  FRAME_COPY,
  INVISIBLE,
  type Item,
  type Job,
  type JointPasses,
  LINEAR,
  Output,
  type PassState,
  type RenderPass,
  type ShaderModule,
  type Target,
  TRILINEAR,
} from '../../core/index.ts';
import { blurs, layersOf, MOST_LAYERS } from './glass-needs.ts';

const PEEL: ShaderModule = {
  name: 'PEEL',
  glsl: peel,
  fields: {
    // These undo the plain translucency that glass has everywhere else.
    m_alphaCutoff: [1, ({ alphaCutoff }) => alphaCutoff],
    m_blends: [1, ({ transmission }) => transmission!.alphaMode === 'BLEND'],
  },
};
const PEEL_DEPTH: ShaderModule = {
  name: 'PEEL_DEPTH',
  fragmentMain: 'void main(){meshMain();gl_FragDepth=peelDepth();}',
};
const HALVE = `${backdrop}\nvoid main(){o_color=sharpBackdrop(pixel()/max(floor(resolution/2.),1.));}`;

/** The depths of the nearest surface of glass, of the next, and so on. */
const PEELS: Target[] = Array.from({ length: MOST_LAYERS }, () => ({ formats: ['depth16'] }));

const NEAREST: PassState = { alphaRange: [INVISIBLE, Infinity] };
// Glass takes the place of what it covers, so it does not blend.
const REPLACE: PassState = { ...NEAREST, depthWrite: false };
const BLEND: PassState = { ...REPLACE, blend: 'over' };
// The stencil marks the samples that have changed since the copy.
const REPLACE_UNMARKED: PassState = {
  ...REPLACE,
  stencil: { func: { cmp: 'notequal', ref: 1, mask: 1 }, front: { fail: 'keep', zfail: 'keep', zpass: 'replace' } },
};
const BLEND_MARKED: PassState = { ...BLEND, stencil: { func: { cmp: 'equal', ref: 1, mask: 1 } } };
const SCREEN: PassState = { screen: true };

/** For a volume, whose thickness already reaches to its far side, and for a sheet. */
const jobsWith = (job: Omit<Job, 'pass'>): Job[] => [
  { ...job, pass: { ...REPLACE, cull: 'back' } },
  { ...job, pass: REPLACE },
];
export const COLOR_JOBS = jobsWith({ modules: [PEEL] });
const DEPTH_JOBS = jobsWith({ modules: [PEEL, PEEL_DEPTH], unlit: true });

/** Each scene needs its own, of exactly its size, so that the mipmaps hold nothing else. */
export const createBlurTarget = (): Target => ({
  formats: ['srgb8'],
  sampling: { minFilter: TRILINEAR, magFilter: LINEAR },
  size: ({ width, height }) => [width >> 1 || 1, height >> 1 || 1],
  persists: true,
});

/** Makes the passes for any runs of this glass. Their programs start to compile now. */
export function glassPasses(all: Item[], maker: DrawMaker, blurred: Target, isMoving: () => boolean): JointPasses {
  const halve = maker.fullScreen(HALVE);
  const drawsOf = (items: Item[], jobs: Job[], allocate?: (texels: number) => number): Draw[] =>
    jobs.flatMap((job, isSheet) =>
      maker.meshes(
        items.filter(({ material }) => !material.volume === !!isSheet).sort((a, b) => a.index - b.index),
        job,
        allocate,
      ),
    );
  // Parts that need no peeling alone may come together as the view changes.
  if (layersOf(all) > 1) drawsOf(all, DEPTH_JOBS);

  return (runs, run, allocate) => {
    const items = runs[run];
    const count = layersOf(items);
    const draws = drawsOf(items, COLOR_JOBS, allocate);
    const depthDraws = count > 1 ? drawsOf(items, DEPTH_JOBS, allocate) : [];
    const isRough = ({ viewport }: Frame) => items.some((item) => blurs(item, viewport.height));
    /** Whether a layer has a copy of its own even in motion. */
    const isCopied = (layer: number) => (!run && layer === count - 1) || (run === runs.length - 1 && !layer);

    const beyond = (layer: number) => ({
      uniforms: { u_isPeeled: +!!layer, u_isBlended: 0 },
      reads: { ...(layer && { u_peeled: PEELS[layer - 1] }) },
    });
    const peeling = (layer: number): RenderPass => ({
      ...beyond(layer),
      name: 'glass depth',
      state: NEAREST,
      draws: depthDraws,
      output: Output.depth,
      writes: PEELS[layer],
      clear: { depth: 1 },
    });
    const surface = (layer: number, state: PassState, when?: () => boolean): RenderPass => {
      const { uniforms, reads } = beyond(layer);
      return {
        name: 'glass',
        state,
        draws,
        uniforms: { ...uniforms, u_isBlended: +!!state.blend },
        reads: { ...reads, ...(count > 1 && { u_layer: PEELS[layer] }), u_picture: FRAME_COPY, u_blurred: blurred },
        when,
      };
    };
    const copying = (when = () => true): RenderPass[] => [
      { name: 'behind glass', state: SCREEN, draws: [], copiesTo: FRAME_COPY, when },
      {
        name: 'blur behind glass',
        state: SCREEN,
        draws: halve,
        reads: { u_picture: FRAME_COPY },
        writes: blurred,
        when: (frame) => when() && isRough(frame),
      },
    ];
    const isStill = () => !isMoving();
    const drawing = (layer: number): RenderPass[] => {
      const atRest = surface(layer, REPLACE, isStill);
      const marking = surface(layer, REPLACE_UNMARKED, isMoving);
      if (!isCopied(layer)) {
        // Other translucent things have come before a later run, and have left no marks.
        const moving = run ? [surface(layer, BLEND, isMoving)] : [surface(layer, BLEND_MARKED, isMoving), marking];
        return [...copying(isStill), atRest, ...moving];
      }
      if (!layer || isCopied(layer - 1)) return [...copying(), surface(layer, REPLACE)];
      return [...copying(), atRest, { ...marking, clear: { stencil: 0 } }];
    };

    const layers = Array.from({ length: count }, (_, layer) => layer);
    return [
      ...(count > 1 ? layers.map(peeling) : []),
      ...layers.toReversed().flatMap(drawing),
      { ...beyond(0), name: 'glass', state: NEAREST, draws, serves: 'pointer' },
    ];
  };
}
