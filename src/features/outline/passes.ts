import {
  clamp,
  type Frame,
  Output,
  type PassState,
  type PlanRequest,
  type Rectangle,
  type RenderPass,
  type Target,
} from '../../core/index.ts';
import { screenBox } from './screen-box.ts';

// A line around a silhouette. The stencil keeps it off the meshes and picks its samples, so that both its edges
// are as smooth as any mesh's, against earlier and later elements alike.

const ON_MESH = 1;
const ON_LINE = 2;
/** Device pixels around the line, for its antialiased edge and for rounding. */
const SLACK = 3;
const MARK = { fail: 'keep', zfail: 'keep', zpass: 'replace' } as const;

/** Below 2× screens the silhouette is found at twice the resolution, if that fits in 4096 texels. So says the shader too. */
const layerScale = ({ width, height, pixelRatio }: Frame['viewport']) =>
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
  /** Keeps a pass within `widths` line widths of the content: in the frame, or in a target. */
  const near =
    (widths: number, target?: Target) =>
    ({ viewport, view }: Frame): Rectangle => {
      const { width, height, pixelRatio } = viewport;
      const [across, up] = target?.size!(viewport) ?? [width, height];
      const margin = Math.ceil(owner.values.outlineWidth * pixelRatio + SLACK) * widths;
      const [left, bottom, right, top] = boxOf(view).map((place, at) => {
        const size = at % 2 ? height : width;
        const edge = clamp(Math.round(((place + 1) / 2) * size) + (at < 2 ? -margin : margin), 0, size);
        return (edge * (at % 2 ? up : across)) / size;
      });
      return { x: left, y: bottom, width: right - left, height: top - bottom };
    };

  const meshes = maker.meshes(innermost, { pass: silhouette, owner });
  const onMeshes = { draws: meshes, output: Output.depth };
  const onScreen = (name: string, state: PassState, u_layer?: Target) => ({
    name,
    state,
    draws: maker.screen(name, owner),
    reads: u_layer && { u_layer },
  });
  const toLayer = (writes: Target) => ({ writes, scissor: near(2, writes) });
  const scissor = near(1);
  return [
    { name: 'silhouette', state: silhouette, ...onMeshes, ...toLayer(SILHOUETTE), clear: { depth: 1 } },
    { ...onScreen('outlineRows', rows, SILHOUETTE), ...toLayer(ROWS) },
    { name: 'outline mask', state: mask, ...onMeshes, scissor, clear: { stencil: 0 } },
    { ...onScreen('outlineColumns', columns, ROWS), scissor },
    { ...onScreen('outlineFill', fill), scissor },
  ];
}
