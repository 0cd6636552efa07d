import { type DrawMaker, type Job, Output, type RenderPass, type Target, type Uniforms } from '../../core/index.ts';

const DEPTHS: Target = { formats: ['depth'] };

/** The job for the first pass's draws. */
export const SHAPES: Job = { pass: { depthTest: 'less' }, unlit: true };

/** One pass draws some parts' depths to a layer, and the next paints over the picture from that. With no draws, neither runs. */
export function depthPasses(maker: DrawMaker, name: string, shader: string, uniforms?: Uniforms): RenderPass[] {
  const when = () => layer.draws.length > 0;
  const layer: RenderPass = {
    name: `depth for ${name}`,
    draws: [],
    state: SHAPES.pass,
    output: Output.depth,
    writes: DEPTHS,
    clear: { depth: 1 },
    when,
  };
  const state = { screen: true, blend: 'over' } as const;
  return [layer, { name, draws: maker.fullScreen(shader), state, reads: { u_layer: DEPTHS }, uniforms, when }];
}
