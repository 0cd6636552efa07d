// Ten times the usual size.
import { median } from '../report.mjs';
import { steady } from './frames.mjs';
import { OURS } from './names.mjs';

/** Ten times the work, and a fifth more for noise. */
export const IN_PROPORTION = { atMost: 12 };

/** How many times each contender's median has grown. */
export const growth = (small, large) =>
  small &&
  large &&
  Object.fromEntries(Object.keys(large).map((name) => [name, [median(large[name]) / median(small[name] ?? [])]]));

const USUAL = 'a tenth of it';

async function tenfold(bench, label, contenders, frameTarget = IN_PROPORTION) {
  const figures = await bench.compare(contenders, async (tab) => ({
    ...(await steady(bench, tab, 8)),
    setUp: tab.setUpTime,
    wait: tab.setUpWait,
    heap: (tab.heapSize ??= await tab.heap()),
  }));
  const measures = [
    ['main', `${label}: main thread per frame`, 'ms', frameTarget],
    ['setUp', '… main thread to set up, once', 'ms', IN_PROPORTION],
    ['wait', '… time until settled, once', 'ms', IN_PROPORTION],
    ['heap', '… script memory', 'MB', IN_PROPORTION],
  ];
  for (const [figure, text, unit, target] of figures.main ? measures : []) {
    const { [OURS]: large, [USUAL]: small } = figures[figure];
    bench.line(text, unit, figures[figure]);
    bench.line('… … growth', '×', growth({ [OURS]: small }, { [OURS]: large }), target);
  }
}

export function manyBoxes(bench) {
  const count = bench.size(20_000);
  return tenfold(bench, `${count} boxes`, {
    [OURS]: ['ours', 'shapes', { count }],
    [USUAL]: ['ours', 'shapes', { count: count / 10 }],
  });
}

export function manyParts(bench) {
  const count = bench.quick ? 200 : 50_000;
  const page = (total) => ['ours', 'staged', { model: bench.lab.generatedAssembly(total) }];
  return tenfold(bench, `${count} parts`, { [OURS]: page(count), [USUAL]: page(count / 10) }, { atMost: 10 });
}

export function manyScenes(bench) {
  const { model } = bench.lab;
  const count = bench.quick ? 40 : 240;
  const contenders = {
    [OURS]: ['ours', 'scenes', { model, count }],
    [USUAL]: ['ours', 'scenes', { model, count: count / 10 }],
  };
  // As many are in view as before, so a frame is no more work.
  return tenfold(bench, `${count} scenes, ${count / 10} in view`, contenders, { atMost: 1.5 });
}

export const deep = (bench) =>
  tenfold(bench, 'effects nested 50 deep, each with a mesh', {
    [OURS]: ['ours', 'nested', { depth: 50 }],
    [USUAL]: ['ours', 'nested', { depth: 5 }],
  });
