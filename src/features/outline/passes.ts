import type { Rectangle } from '../../gl/gpu.ts';
import { clamp } from '../../math/numbers.ts';
import type { PlanRequest } from '../../render/built-in-effect.ts';
import {
  type Frame,
  Output,
  type PassState,
  type RenderPass,
  type Target,
  type Viewport,
} from '../../render/render-pass.ts';
import { screenBox } from './screen-box.ts';

// A line around a silhouette. The stencil keeps it off the meshes and picks its samples, so that both its edges
// are as smooth as any mesh's, against earlier and later elements alike.

const ON_MESH = 1;
const ON_LINE = 2;
const MARK = { fail: 'keep', zfail: 'keep', zpass: 'replace' } as const;

/** Where pixels are large, the silhouette is found at twice the resolution. The shader works this out too. */
const layerScale = ({ width, height, pixelRatio }: Viewport) =>
  pixelRatio < 1.9 && Math.max(width, height) <= 2048 ? 2 : 1;

/** The silhouette's depth, and for each of its rows, how far each pixel is from it. */
const SILHOUETTE: Target = {
  formats: ['depth'],
  size: (viewport) => [viewport.width * layerScale(viewport), viewport.height * layerScale(viewport)],
};
const ROWS: Target = {
  formats: ['rgba8'],
  size: (viewport) => [viewport.width, viewport.height * layerScale(viewport)],
};

/** What has all but faded away has no outline. */
const silhouette: PassState = { name: 'silhouette', alphaRange: [0.1, Infinity] };
const mask: PassState = {
  ...silhouette,
  depthTest: 'always',
  depthWrite: false,
  colorWrite: false,
  stencil: { func: { cmp: 'always', ref: ON_MESH, mask: 255 }, front: MARK },
};
const rows: PassState = { screen: true };
const columns: PassState = {
  screen: true,
  depthTest: 'lequal',
  depthWrite: true,
  colorWrite: false,
  alphaToCoverage: true,
  stencil: { func: { cmp: 'equal', ref: ON_LINE, mask: ON_MESH }, front: MARK },
};
const fill: PassState = { screen: true, blend: 'over', stencil: { func: { cmp: 'equal', ref: ON_LINE, mask: 255 } } };

export function planOutline({ maker, owner, innermost }: PlanRequest): RenderPass[] {
  if (!innermost.length) return [];
  const boxOf = screenBox(innermost);
  /** Keeps a pass within `widths` line widths of the content: in the picture, or in a target. */
  const near =
    (widths: number, target?: Target) =>
    ({ viewport, view }: Frame): Rectangle => {
      const { width, height, pixelRatio } = viewport;
      const [across, up] = target?.size!(viewport) ?? [width, height];
      const margin = Math.ceil(owner.values.outlineWidth * pixelRatio + 3) * widths;
      const [left, bottom, right, top] = boxOf(view).map((place, at) => {
        const size = at % 2 ? height : width;
        const edge = clamp(Math.round(((place + 1) / 2) * size) + (at < 2 ? -margin : margin), 0, size);
        return (edge * (at % 2 ? up : across)) / size;
      });
      return { x: left, y: bottom, width: right - left, height: top - bottom };
    };

  const meshes = maker.meshes(innermost, { pass: silhouette, owner });
  const output = Output.depth;
  return [
    {
      name: 'silhouette',
      state: silhouette,
      draws: meshes,
      output,
      writes: SILHOUETTE,
      clear: { depth: 1 },
      scissor: near(2, SILHOUETTE),
    },
    {
      name: 'outline rows',
      state: rows,
      draws: maker.screen('outlineRows', owner),
      reads: { u_layer: SILHOUETTE },
      writes: ROWS,
      scissor: near(2, ROWS),
    },
    { name: 'outline mask', state: mask, draws: meshes, output, clear: { stencil: 0 }, scissor: near(1) },
    {
      name: 'outline columns',
      state: columns,
      draws: maker.screen('outlineColumns', owner),
      reads: { u_layer: ROWS },
      scissor: near(1),
    },
    { name: 'outline', state: fill, draws: maker.screen('outlineFill', owner), scissor: near(1) },
  ];
}
