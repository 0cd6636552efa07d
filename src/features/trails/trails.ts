import fragment from '../../../shaders/trail.frag.glsl?raw';
import vertex from '../../../shaders/trail.vert.glsl?raw';
import {
  type DrawMaker,
  groupBy,
  Latest,
  type LiveScene,
  parseColor,
  type PassState,
  type Plugin,
  screenDraw,
  type StagedPasses,
} from '../../core/index.ts';
import { countOf, segmentsOf } from './segments.ts';

/** Trails in one draw. Their ends take half of the 256 uniform vectors that every GPU has. */
const BATCH = 64;
const NUMBERS = 6 * BATCH;
const SHADERS = [vertex, fragment].map((source) => `#version 300 es\n#define BATCH ${BATCH}\n${source}`) as [
  string,
  string,
];

/** A trail is faint where something hides it, which shows that it runs into a hole. */
const LAYERS: [PassState, opacity: number][] = [
  [{ depthTest: 'greater', depthWrite: false, blend: 'over' }, 0.4],
  [{ depthTest: 'lequal', depthWrite: false, blend: 'over' }, 1],
];

/** Draws a dashed arrow between each moved part that has a trail and its seat. */
export default class Trails implements Plugin {
  constructor(private readonly scene: LiveScene) {}

  addPasses({ refs, records }: DrawMaker): StagedPasses | undefined {
    const { scene } = this;
    const trailed = scene.restyler.items.filter(({ style }) => style!.trail);
    const groups = [...groupBy(trailed, ({ style }) => style!.trail).values()];
    if (!groups.length) return undefined;
    const count = groups.reduce((sum, items) => sum + countOf(items), 0);
    const ends = new Float32Array(Math.ceil(count / BATCH) * NUMBERS);
    const u_size = new Float32Array(2);
    const program = refs.programOf(SHADERS);
    const draws = Array.from({ length: ends.length / NUMBERS }, (_, batch) => ({
      ...screenDraw(program, { u_ends: ends.subarray(batch * NUMBERS, (batch + 1) * NUMBERS), u_size }),
      count: 6 * Math.min(count - batch * BATCH, BATCH),
    }));
    const written = new Latest();
    const update = () => {
      const { width, height, pixelRatio } = scene.viewport;
      u_size.set([width / pixelRatio, height / pixelRatio]);
      if (!written.update(`${scene.revision} ${records.origin.join()}`)) return;
      const numbers = segmentsOf(groups).flat();
      ends.fill(0).set(numbers.map((value, at) => value - records.origin[at % 3]));
    };
    // The page's text is light where the page is dark.
    const u_isLight = +((parseColor(getComputedStyle(scene.host.element).color)?.[1] ?? 0) > 0.5);
    const passes = LAYERS.map(([state, u_opacity]) => ({
      name: 'trails',
      state,
      draws,
      uniforms: { u_opacity, u_isLight },
    }));
    return { postprocess: [{ name: 'trails', passes, update }] };
  }
}
