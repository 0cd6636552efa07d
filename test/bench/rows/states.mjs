// A turning model that is taken from one state to another, in one tab for each library.
export const NO_FREEZE = { atMost: 100 };
export const LONGEST = 'longest task, or 0 if none reaches 50 ms';

export const wrap = (content, ...tags) =>
  tags.reduceRight((inner, tag) => `<${tag}>${inner}</${tag.split(' ')[0]}>`, content);

/** Selectors for `count` of a model's parts, spread evenly. They work whatever the parts are called. */
export const someParts = (total, count, offset = 0) =>
  Array.from({ length: count }, (_, at) => `#${((Math.floor((at * total) / count) + offset) % total) + 1}`);

/** A mean, since some work is done only in every few frames. */
export async function gpuTime(bench, tab) {
  const times = await tab.ask('gpuTimes', bench.size(24));
  return times.reduce((sum, time) => sum + time) / times.length;
}

/** What a frame costs in the state that the tab is in. */
export async function frameCosts(bench, tab) {
  await tab.ask('play', 2);
  await tab.ask('spin', bench.size(30), 120);
  await tab.ask('checkPicture');
  await tab.ask('play', 2);
  return { ...(await tab.frames(bench.quick ? 2 : bench.profiling ? 60 : 8)), gpu: await gpuTime(bench, tab) };
}

/**
 * Each of `cases` is `[script in pages/, state]`, and they alternate. `sample(tab, state)` enters the state and measures.
 * A state that fails, such as one with an element that this build lacks, leaves the others running.
 */
export async function inStates(bench, work, cases, sample, viewport) {
  const wanted = Object.entries(bench.wanted(cases));
  const tabs = {};
  const open = async (script) => {
    tabs[script] = await bench.tab([script, 'staged', work], bench.quick ? { width: 200, height: 150 } : viewport);
    return {};
  };
  await bench.alternate(Object.fromEntries(wanted.map(([, [script]]) => [script, script])), open, 1);
  const opened = Object.fromEntries(wanted.filter(([, [script]]) => tabs[script]));
  const figures = await bench.alternate(opened, async ([script, state], name) => {
    const tab = tabs[script];
    if (bench.profiling) tab.profile = bench.profileOf(name);
    await tab.page.bringToFront();
    await tab.warmUp(bench.quick ? 3 : 300, 400);
    try {
      return await tab.checked(sample(tab, state));
    } finally {
      await tab.ask('watch', 'leave');
    }
  });
  for (const tab of Object.values(tabs)) await tab.release();
  return figures;
}

/** The samples of some cases under other names: `columns` maps each name to its case. */
export function pick(samples, columns) {
  const picked = Object.entries(columns).map(([name, from]) => [name, samples?.[from] ?? []]);
  return picked.some(([, list]) => list.length) ? Object.fromEntries(picked) : undefined;
}

/** For what happens once, as compiling does, and would vanish in a median. */
export const worst = (samples) =>
  samples &&
  Object.fromEntries(Object.entries(samples).map(([name, all]) => [name, all.length ? [Math.max(...all)] : []]));
