import blur from '../../../shaders/bloom-blur.glsl?raw';
import emission from '../../../shaders/bloom-emission.glsl?raw';
import {
  clamp,
  type Frame,
  FRAME_COPY,
  type Item,
  normalPassesOf,
  type PassState,
  type Plan,
  type PlanRequest,
  type RenderPass,
  type ShaderModule,
  type Target,
} from '../../core/index.ts';

// The frame is copied, and emission is drawn in its place, so that the scene's depth buffer hides what it should. That
// light is downsampled into a pyramid and summed on the way back up. Then the copy returns, with the sum over it.

const EMISSION: ShaderModule = { name: 'EMISSION', glsl: emission };
const WIPE = 'void main(){o_color=vec4(0);}';

const over: PassState = { blend: 'over', depthWrite: false };
const added: PassState = { blend: 'add', depthWrite: false };
const screen: PassState = { screen: true };

/** Level `n` has a texel for each 2ⁿ pixels. The last is wide enough for the largest radius on a dense screen. */
const LEVELS = 10;
/** The blur of this many levels is summed, which gives a bright core and a long skirt. */
const OCTAVES = 3;
/** How many of its texels a level spreads light before that is all but gone. */
const REACH = 2.3;

const pyramid = () =>
  Array.from({ length: LEVELS + 2 }, (_, level): Target => ({
    formats: ['rgba8'],
    size: ({ width, height }) => [Math.ceil(width / 2 ** level), Math.ceil(height / 2 ** level)],
  }));
const [DOWNSAMPLED, UPSAMPLED] = [pyramid(), pyramid()];
const EMITTED: Target = { ...FRAME_COPY };

const isGhost = ({ listedPresence }: Item) => listedPresence === 'ghost';
const isTranslucent = (item: Item) => !!normalPassesOf(item).blended;

export function planBloom({ maker, owner, innermost }: PlanRequest): Plan {
  if (!innermost.length) return [];
  const { values } = owner;
  const isOn = () => values.strength * owner.opacity > 0 && values.radius > 0;
  const own = new Set(innermost);
  const emit = (items: Item[], state: PassState, { emits = true } = {}): RenderPass => ({
    name: 'emission',
    state,
    draws: maker.meshes(items, { pass: state, unlit: true, modules: [EMISSION] }),
    uniforms: { u_emits: +emits },
    when: isOn,
  });
  const solids = innermost.filter((item) => !isTranslucent(item));
  const glass = maker.records.items.filter((item) => isTranslucent(item) && !isGhost(item));
  const [ownGlass, otherGlass] = [true, false].map((isOwn) => glass.filter((item) => own.has(item) === isOwn));
  const emitting: RenderPass[] = [
    // After a clear instead, ANGLE on Vulkan may make the copy of the cleared picture.
    { name: 'bloom wipe', state: screen, draws: maker.fullScreen(WIPE), copiesTo: FRAME_COPY, when: isOn },
    emit(solids, over),
    // These only dim what is behind them.
    emit(otherGlass, over, { emits: false }),
    emit(ownGlass, over),
    emit(innermost.filter(isGhost), added),
  ];

  /** The widest level that is wanted. It is no whole number, so that the glow grows smoothly with the radius. */
  const topOf = ({ viewport }: Frame) =>
    clamp(Math.log2((values.radius * viewport.pixelRatio) / REACH) + 0.5, 1, LEVELS);
  const draws = Object.fromEntries(
    ['FIRST', 'HALVE', 'SUM', 'SPILL'].map((step) => [step, maker.fullScreen(blur, [step])]),
  );
  const blurring = (step: string, level: number, rest: Partial<RenderPass>): RenderPass => {
    const u_bloom = new Float32Array(4);
    const when = (frame: Frame) => {
      const top = topOf(frame);
      // The first level also takes the share of those that would be finer.
      const below = (it: number) => clamp((it - top) / OCTAVES + 1, 0, 1);
      u_bloom[0] = level;
      u_bloom[1] = level ? below(level) - (level > 1 ? below(level - 1) : 0) : values.strength * owner.opacity;
      u_bloom[2] = +(level < top);
      u_bloom[3] = values.radius;
      return isOn() && level < top + 1;
    };
    const name = `bloom ${step.toLowerCase()}`;
    return { name, state: screen, draws: draws[step], uniforms: { u_bloom }, when, ...rest };
  };

  const levels = Array.from({ length: LEVELS }, (_, at) => at + 1);
  const downsampling = levels.map((level) =>
    level > 1
      ? blurring('HALVE', level, { writes: DOWNSAMPLED[level], reads: { u_finer: DOWNSAMPLED[level - 1] } })
      : blurring('FIRST', level, { writes: DOWNSAMPLED[level], reads: { u_finer: EMITTED }, copiesTo: EMITTED }),
  );
  const upsampling = levels.reverse().map((level) =>
    blurring('SUM', level, {
      writes: UPSAMPLED[level],
      reads: { u_finer: DOWNSAMPLED[level], u_coarser: UPSAMPLED[level + 1] },
    }),
  );
  const composite = blurring('SPILL', 0, { reads: { u_picture: FRAME_COPY, u_coarser: UPSAMPLED[1] } });
  return [...emitting, ...downsampling, ...upsampling, composite];
}
