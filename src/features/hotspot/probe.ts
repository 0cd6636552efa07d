import probeGlsl from '../../../shaders/probe.glsl?raw';
import {
  cached,
  displaces,
  type DrawList,
  effectsIn,
  effectTextures,
  hookCalls,
  type Item,
  listing,
  type LiveScene,
  meshFields,
  Output,
  PassRunner,
  programKeyFor,
  type Readback,
  type RenderPass,
  screenDraw,
  screenShaders,
  slotsOf,
  type Target,
} from '../../core/index.ts';
import { GpuQueries } from './gpu-queries.ts';

// Only the GPU knows what a `vertex` hook does, so it is asked to run the hooks on each label's point.

/** A point of an item, as its hooks see it. */
export interface Sample {
  item: Item;
  point: number[];
  normal: number[];
  uv: number[];
}

export interface Probe {
  sample: Sample;
  /** How far the hooks move the point; nothing until that is known. */
  shift?: number[];
}

const SHIFTS: Target = { formats: ['rgba8'] };
const SCREEN = { screen: true } as const;
const WIPE = { color: [0, 0, 0, 0] as [number, number, number, number] };
const shadersByStack = new WeakMap<object, ReturnType<typeof screenShaders>>();

function drawFor({ refs, records }: DrawList, { item, point, normal, uv }: Sample, row: number) {
  const shaders = cached(shadersByStack, item.stack, () => {
    const programKey = programKeyFor(item, { pass: SCREEN, only: displaces });
    return screenShaders(`${listing(effectsIn(programKey))}${hookCalls(programKey, 0).vertex}${probeGlsl}`);
  });
  const program = refs.programOf(shaders);
  const { nodes, effects, hooks } = slotsOf(item.stack);
  const fromOrigin = point.map((value, axis) => value - records.origin[axis]);
  const u_probe = Float32Array.of(...fromOrigin, records.ofItem[item.index], ...normal, 0, ...uv, row, 0);
  const uniforms = {
    ...effectTextures(refs, nodes, effects),
    u_mesh: meshFields.write({ item, hooks, owner: 0 }),
    u_probe,
  };
  // A hook that reads `gl_VertexID` has no meaning for a mere point.
  return program.errors ? [] : screenDraw(program, uniforms);
}

function* measure(scene: LiveScene, all: Probe[]): Readback<void> {
  const { list, items, camera, viewport } = scene;
  const probes = all.filter(({ sample: { item } }) => items[item.index] === item);
  if (!list || !scene.isDrawable || !probes.length) return;
  const { refs, records, gpu } = list;
  const draws = probes.flatMap(({ sample }, row) => drawFor(list, sample, row));
  const framebuffer = refs.framebufferOf(SHIFTS).fit(3, probes.length);
  const area = { framebuffer, x: 0, y: 0, width: 3, height: probes.length, pixelRatio: viewport.pixelRatio };
  const pass: RenderPass = { name: 'probe', draws, state: SCREEN, clear: WIPE };
  new PassRunner(scene, refs, records, {}).run([pass], { viewport: area, view: camera, output: Output.color });
  const pixels = probes.flatMap((_, row) => [0, 1, 2].map((axis): [number, number] => [axis, row]));
  const shifts = new Float32Array((yield { gpu, from: framebuffer, colors: 1, pixels }).buffer);
  probes.forEach((probe, row) => {
    const shift = [...shifts.subarray(row * 3, row * 3 + 3)].map((value) => (Number.isFinite(value) ? value : 0));
    if (shift.join() !== probe.shift?.join()) scene.redraw();
    probe.shift = shift;
  });
}

const probers = new WeakMap<LiveScene, GpuQueries<Probe>>();

export const proberOf = (scene: LiveScene): GpuQueries<Probe> =>
  cached(probers, scene, () => scene.plugins.add(new GpuQueries(scene, measure, 0)));
