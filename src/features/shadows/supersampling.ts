import average from '../../../shaders/shadows/average.frag.glsl?raw';
import {
  type DrawMaker,
  type Frame,
  FRAME_COPY,
  identity,
  type RenderPass,
  REST_LOD_BIAS,
  type Target,
} from '../../core/index.ts';
import { ADDING, EMPTY, SCREEN } from './shadow-mask.ts';

/** In pixels. Each pair is opposite, so the mean stays in place while it builds up. */
const OFFSETS = [
  [0.0625, -0.1875],
  [0.3125, 0.0625],
  [-0.1875, -0.4375],
  [-0.4375, 0.3125],
].flatMap(([x, y]) => [x, y, -x, -y]);

/** Cleans up edges and highlights, by averaging frames that are each shifted by a part of a pixel. */
export class Supersampling {
  /** How many frames are in the sum. */
  done = 0;
  /** To be run after all others. */
  passes: RenderPass[] = [];
  readonly sum: Target = { formats: ['rgba16f'], persists: true };
  private readonly adding: RenderPass;
  private readonly showing: RenderPass;
  private readonly view = { viewProjection: identity() };

  constructor(maker: DrawMaker) {
    const { sum } = this;
    const draws = maker.fullScreen(average);
    const reads = { u_picture: FRAME_COPY };
    this.adding = { name: 'add sample', state: ADDING, draws, copiesTo: FRAME_COPY, reads, writes: sum };
    this.showing = {
      name: 'show mean',
      state: SCREEN,
      draws: maker.fullScreen(average, ['MEAN']),
      reads: { u_picture: sum },
    };
  }

  /** Returns the frame to draw. Unless it `adds` one, the mean so far is shown. */
  prepare(frame: Frame, adds: boolean): Frame {
    const { x, y, width, height } = frame.viewport;
    const { done, passes, view } = this;
    passes.length = 0;
    if (adds) {
      passes.push({
        ...this.adding,
        uniforms: { u_copy: Float32Array.of(x, y, 1, 0) },
        clear: done ? undefined : EMPTY,
      });
      this.done++;
    }
    if (this.done) passes.push({ ...this.showing, uniforms: { u_copy: Float32Array.of(0, 0, this.done, 0) } });
    if (!adds) return frame;

    const shifted = view.viewProjection;
    shifted.set(frame.view.viewProjection);
    for (let column = 0; column < 16; column += 4) {
      shifted[column] += (shifted[column + 3] * OFFSETS[done * 2] * 2) / width;
      shifted[column + 1] += (shifted[column + 3] * OFFSETS[done * 2 + 1] * 2) / height;
    }
    return { ...frame, view, lodBias: REST_LOD_BIAS };
  }
}
