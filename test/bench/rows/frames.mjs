// What a frame of steady animation costs the main thread.
import { isGltf, OURS, THREE, VIEWER } from './names.mjs';

const MESHES = 'three.js meshes';
const INSTANCED = 'three.js instanced';
const FLOOR = 'bare WebGL';

export async function steady(bench, tab, count = 20) {
  await tab.warmUp(bench.quick ? 3 : 400, bench.profiling ? 2000 : 400);
  return tab.frames(bench.quick ? 3 : bench.profiling ? 100 : count);
}

async function frameRow(bench, label, contenders, { main = [], draws = [] }) {
  const figures = await bench.compare(contenders, async (tab) => {
    const costs = await steady(bench, tab);
    // Once, in the last run: by then the compiler has done most.
    tab.runs = (tab.runs ?? 0) + 1;
    return tab.runs < bench.runs ? costs : { ...costs, garbage: await tab.garbage(bench.quick ? 3 : 30) };
  });
  bench.line(`${label}: main thread per frame`, 'ms', figures.main, ...main);
  bench.line('… of which in frame callbacks', 'ms', figures.script);
  bench.line('… time between frames', 'ms', figures.interval);
  bench.line('… draw calls', '', figures.draws, ...draws);
  bench.line('… garbage', 'kB', figures.garbage);
}

export function scenes(bench) {
  const { model } = bench.lab;
  const work = { model, count: bench.size(24) };
  const contenders = {
    [OURS]: ['ours', 'scenes', work],
    [VIEWER]: isGltf(model) && ['viewer', 'scenes', work],
    'three.js on one canvas': ['three', 'scenes', work],
    'copying alone': ['floor', 'scenes', work],
  };
  return frameRow(bench, `${work.count} turning scenes`, contenders, { main: [{ peer: VIEWER, ahead: 2 }] });
}

const shapePages = (work) => ({ [OURS]: ['ours', 'shapes', work], [MESHES]: ['three', 'shapes', work] });

export function boxes(bench) {
  const work = { count: bench.size(2000) };
  const contenders = { ...shapePages(work), [INSTANCED]: ['three', 'instanced', work], [FLOOR]: ['floor', 'dot'] };
  const targets = { main: [{ peer: MESHES, ahead: 5 }], draws: [{ atMost: 10 }] };
  return frameRow(bench, `${work.count} boxes of different colours, camera moving`, contenders, targets);
}

const moving = (by) => (bench) => {
  const work = { count: bench.size(2000), moved: bench.size(200), by };
  const contenders = { ...shapePages(work), [INSTANCED]: by === 'property' && ['three', 'instanced', work] };
  const targets = { main: [{ peer: MESHES, ahead: 2 }] };
  return frameRow(bench, `${work.count} boxes, ${work.moved} moved each frame by ${by}`, contenders, targets);
};
export const properties = moving('property');
export const attributes = moving('attribute');

export function mixed(bench) {
  const work = { count: bench.size(2000), mixed: true };
  const targets = { main: [{ peer: MESHES, ahead: 2 }] };
  return frameRow(bench, `${work.count} elements, four shapes in turn`, shapePages(work), targets);
}

const characters = (apart) => (bench) => {
  const work = { model: bench.lab.model, count: bench.size(50), apart };
  const contenders = { [OURS]: ['ours', 'crowd', work], [THREE]: ['three', 'crowd', work] };
  const label = `${work.count} characters with rim, ${apart ? 'each in its own x-ray' : 'all in one x-ray'}`;
  return frameRow(bench, label, contenders, { main: [{ peer: THREE, ahead: 2 }] });
};
export const crowd = characters(false);
export const crowdApart = characters(true);
