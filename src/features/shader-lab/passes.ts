// A shader's passes as passes of the frame.
import {
  BASE,
  cached,
  type Draw,
  type Effect,
  FRAME_COPY,
  LINEAR,
  OWN_VERTICES,
  type PassState,
  type PlanRequest,
  type RenderPass,
  screenDraw,
  type ShaderModule,
  STUDIO,
  type Target,
} from '../../core/index.ts';
import { backdropState } from './blending.ts';
import type { LinkedPass, LinkedShader } from './linked-shader.ts';

/** The world normals and the depths of all that is solid. */
export const DEPTHS: Target = { formats: ['rgba8', 'depth'] };
/** Has a mesh program write its normal to that. A shader's own module does the same under this name. */
export const NORMALS: ShaderModule = {
  name: 'LAB_NORMALS',
  fragmentMain: 'void main(){meshMain();o_color=vec4(frontNormal*(gl_FrontFacing?.5:-.5)+.5,1);}',
};

/** By a texture's place among those that its shader grabs. */
const copies = new Map<number, Target>();
const NOTHING = { name: 'grab', state: {}, draws: [] };
const backdropStates = new WeakMap<PassState, PassState>();

export const listDefines = (switches: Record<string, unknown>): string[] =>
  Object.keys(switches).filter((name) => switches[name]);

/** Whether a pass is no more than one state and its draws. */
export const isPlain = (
  { states, blending, readsDepths, textures, grabs }: LinkedPass,
  { linkage }: LinkedShader,
): boolean =>
  states.length < 2 &&
  !states[0].stencil &&
  !blending.needsBackdrop &&
  !readsDepths &&
  !grabs.length &&
  !linkage.textures.grabbed.some((name) => textures.has(name));

/** The copies of the picture that `passes` read, and the passes themselves, drawn by `drawsOf`. */
export function renderPasses(
  linked: LinkedShader,
  passes: LinkedPass[],
  drawsOf: (pass: LinkedPass, state: PassState) => Draw[],
): RenderPass[] {
  const { textures, isScreen } = linked.linkage;
  const copyOf = (name: string) =>
    cached(copies, textures.grabbed.indexOf(name), () => ({
      ...FRAME_COPY,
      sampling: { minFilter: LINEAR, magFilter: LINEAR },
    }));
  const taken = new Set<string>();

  return passes.flatMap((pass) => {
    const read = textures.grabbed.filter((name) => pass.textures.has(name));
    // An image effect reads what the pass before it has drawn. A copy that no GrabPass makes is made when first read.
    const grabs = new Set([...pass.grabs, ...read.filter((name) => isScreen || !taken.has(name))]);
    for (const name of grabs) taken.add(name);
    const reads: RenderPass['reads'] = Object.fromEntries(
      read.map((name) => [textures.grabSampler(name), copyOf(name)]),
    );
    if (pass.readsDepths) Object.assign(reads, { u_labNormals: DEPTHS, u_labDepths: [DEPTHS, 1] });

    const drawings = pass.states.flatMap((own): RenderPass[] => {
      const state = isScreen ? { ...own, screen: true as const, depthTest: 'always' as const, depthWrite: false } : own;
      const drawing: RenderPass = {
        name: pass.name,
        state,
        reads,
        draws: drawsOf(pass, own),
        serves: isScreen ? 'picture' : 'both',
      };
      if (!pass.blending.needsBackdrop) return [drawing];
      const under = cached(backdropStates, state, () => backdropState(state));
      return [{ ...drawing, state: under, serves: 'picture', uniforms: { u_labFillsBackdrop: 1 } }, drawing];
    });
    return [...[...grabs].map((name) => ({ ...NOTHING, copiesTo: copyOf(name) })), ...drawings];
  });
}

/** The passes of an image effect. */
export function planScreen(effect: Effect, linked: LinkedShader, { maker, owner }: PlanRequest): RenderPass[] {
  const { refs, records } = maker;
  return renderPasses(linked, linked.shownPasses(owner), (pass) => {
    const program = refs.programFor({
      effects: [[effect, 0]],
      defines: listDefines({ ...linked.definesOf(pass), LAB_SCREEN: true, LAB_OWN: true }),
      modules: [BASE, OWN_VERTICES, ...(pass.reflects ? [STUDIO] : []), linked.moduleOf(pass, 0, effect)],
    });
    const u_draw = Float32Array.of(records.ofEffect[owner.index], 0, 0, 0);
    const { inputs } = pass.program.vertex;
    const count = inputs.includes('VERTEXID') && !inputs.includes('POSITION') ? 3 : 6;
    return [{ ...screenDraw(program, { ...linked.uniformsOf(owner, refs), u_draw }), count }];
  });
}
