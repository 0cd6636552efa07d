// What it costs to answer the pointer and the page's script, and to do nothing.
import { setTimeout as sleep } from 'node:timers/promises';
import { isGltf, OURS, THREE, VIEWER } from './names.mjs';

export async function hover(bench) {
  const triangles = bench.size(1_000_000);
  const work = { model: bench.lab.bigModel('glb', triangles) };
  const moves = bench.quick ? 3 : 8;
  const contenders = { [OURS]: ['ours', 'hover', work], Raycaster: ['three', 'hover', work] };
  const { main, time } = await bench.compare(contenders, async (tab) => {
    const { width, height } = tab.page.viewport();
    const moveTo = async (step) => {
      await tab.page.mouse.move(width * (0.47 + step / 150), height * (0.47 + step / 180));
      await tab.ask('act', 'settle');
    };
    await tab.ask('resume');
    await moveTo(-1);
    if (!(await tab.page.evaluate('actions.wasHit()'))) throw new Error('The pointer did not hit the model.');
    const start = performance.now();
    const busy = await tab.busy(async () => {
      for (let step = 0; step < moves; step++) await moveTo(step);
    });
    return { main: busy / moves, time: (performance.now() - start) / moves };
  });
  const label = `hover over ${triangles.toLocaleString('en')} triangles: main thread per move`;
  bench.line(label, 'ms', main, { peer: 'Raycaster', ahead: 10 });
  bench.line('… until the answer', 'ms', time);
}

export async function idle(bench) {
  const { model } = bench.lab;
  const sample = async (tab) => {
    await tab.ask('resume');
    await sleep(500);
    const before = await tab.ask('callbacks');
    await sleep(1000);
    return { callbacks: (await tab.ask('callbacks')) - before };
  };
  for (const moving of [false, true]) {
    const work = { model, moving };
    const contenders = { [OURS]: ['ours', 'rest', work], [VIEWER]: isGltf(model) && ['viewer', 'rest', work] };
    const { callbacks } = await bench.compareFresh(contenders, sample, 1);
    bench.line(`${moving ? 'animated, off screen' : 'idle'}: callbacks in a second`, '', callbacks, { atMost: 0 });
  }
}

export async function calls(bench) {
  const work = { count: bench.size(2000) };
  /** These wait for a frame, so their time on the main thread says more than the clock does. */
  const changes = {
    createByMarkup: `replace ${work.count} boxes by markup`,
    createByAttribute: '… by createElement and attributes',
    createByProperty: '… by createElement and properties',
    changeByAttribute: 'recolour them all by attribute',
    changeByProperty: '… by property',
    insertOne: 'move one to another place in the order',
  };
  const methods = { pick: 5, toBlob: 1, settled: 5 };
  const contenders = { [OURS]: ['ours', 'calls', work], [THREE]: ['three', 'calls', work] };
  const figures = await bench.compare(contenders, async (tab) => {
    const costs = {};
    for (const name of Object.keys(changes)) costs[name] = await tab.busy(() => tab.ask('act', name));
    for (const [name, times] of Object.entries(methods)) {
      if (!(await tab.page.evaluate((name) => name in window.actions, name))) continue;
      costs[name] = (await tab.busy(async () => (costs[`${name} time`] = await tab.ask('act', name, times)))) / times;
    }
    return costs;
  });
  for (const [name, label] of Object.entries(changes)) bench.line(`${label}: main thread`, 'ms', figures[name]);
  for (const name of Object.keys(methods)) {
    bench.line(`${name}(): main thread`, 'ms', figures[name]);
    bench.line('… until the answer', 'ms', figures[`${name} time`]);
  }
}
