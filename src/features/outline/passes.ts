import type { Pass } from '../../effect/effect.ts';
import { Output } from '../../gl/interface.ts';
import { depthTexture, Offscreen } from '../../gl/offscreen.ts';
import { TARGETS } from '../../render/targets.ts';
import type { Viewport } from '../../render/view-block.ts';
import type { SceneNode } from '../../scene/node.ts';
import { screenBox } from './screen-box.ts';
import { clamp } from '../../math/numbers.ts';

// A line around a silhouette. The stencil keeps it off the meshes and picks its samples, so that both its edges
// are as smooth as any mesh's, against earlier and later elements alike.

const DEPTH = { depth: 1 };
const ON_MESH = 1;
const ON_LINE = 2;
const MARK = { fail: 'keep', zfail: 'keep', zpass: 'replace' } as const;

/** Where pixels are large, the silhouette is found at twice the resolution. The shader works this out too. */
const layerScale = ({ width, height, pixelRatio }: Viewport) =>
  pixelRatio < 1.9 && Math.max(width, height) <= 2048 ? 2 : 1;

/** The screen box of the outline being drawn. Its passes follow one another, so the first finds it for all. */
let box = [0, 0, 0, 0];

/** Draws only within `widths` line widths of the content: in the picture, or in a surface of this scale. */
function near(owner: SceneNode, widths: number, draw: () => void, surface?: Offscreen, across = 1, up = 1): void {
  const { list, viewport } = owner.scene!;
  const { gl } = list!.gpu;
  const { framebuffer, x, y, width, height, pixelRatio } = viewport;
  const margin = Math.ceil(owner.values.outlineWidth * pixelRatio + 3) * widths;
  const edge = (at: number, size: number) =>
    clamp(Math.round(((box[at] + 1) / 2) * size) + (at < 2 ? -margin : margin), 0, size);
  const [left, bottom, right, top] = [edge(0, width), edge(1, height), edge(2, width), edge(3, height)];
  surface?.bind(width * across, height * up);
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(
    surface ? left * across : left + x,
    surface ? bottom * up : bottom + y,
    (right - left) * across,
    (top - bottom) * up,
  );
  draw();
  gl.disable(gl.SCISSOR_TEST);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.viewport(x, y, width, height);
}

/** What has all but faded away has no outline. */
const silhouette: Pass = { name: 'silhouette', alphaRange: [0.1, Infinity] };

export const outlinePasses: Pass[] = [
  {
    ...silhouette,
    run({ owner, draws }, draw, _, target) {
      const { list, viewport } = owner!.scene!;
      const { gpu } = list!;
      const create = () => new Offscreen(gpu, [[gpu.gl.DEPTH_ATTACHMENT, depthTexture(gpu)]]);
      const layer = gpu.resources.get(TARGETS, 'silhouette', create);
      const drawDepth = () => {
        gpu.regl.clear(DEPTH);
        // This output tests alpha, as the pointer does.
        draw(draws, Output.id);
      };
      box = screenBox(owner!);
      target.layer = gpu.blank;
      near(owner!, 2, drawDepth, layer, layerScale(viewport), layerScale(viewport));
      target.layer = layer.textures[0];
    },
  },
  {
    name: 'outlineRows',
    screen: true,
    run({ owner, draws }, draw, output, target) {
      const { list, viewport } = owner!.scene!;
      const { gpu } = list!;
      const create = () => new Offscreen(gpu, [[gpu.gl.COLOR_ATTACHMENT0, gpu.regl.texture()]]);
      const rows = gpu.resources.get(TARGETS, 'rows', create);
      near(owner!, 2, () => draw(draws, output), rows, 1, layerScale(viewport));
      target.layer = rows.textures[0];
    },
  },
  {
    ...silhouette,
    depthTest: 'always',
    depthWrite: false,
    colorWrite: false,
    stencil: { func: { cmp: 'always', ref: ON_MESH, mask: 255 }, front: MARK },
    run: ({ owner, draws }, draw, output) => near(owner!, 1, () => draw(draws, output)),
  },
  {
    name: 'outlineColumns',
    screen: true,
    depthTest: 'lequal',
    depthWrite: true,
    colorWrite: false,
    stencil: { func: { cmp: 'equal', ref: ON_LINE, mask: ON_MESH }, front: MARK },
    run({ owner, draws }, draw, output, target) {
      const { gl, blank } = owner!.scene!.list!.gpu;
      gl.enable(gl.SAMPLE_ALPHA_TO_COVERAGE);
      near(owner!, 1, () => draw(draws, output));
      gl.disable(gl.SAMPLE_ALPHA_TO_COVERAGE);
      target.layer = blank;
    },
  },
  {
    name: 'outlineFill',
    screen: true,
    blend: 'over',
    stencil: { func: { cmp: 'equal', ref: ON_LINE, mask: 255 } },
    run: ({ owner, draws }, draw, output) => near(owner!, 1, () => draw(draws, output)),
  },
];
