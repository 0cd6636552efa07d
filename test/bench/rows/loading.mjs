// From asking for a large model, on a page that already shows a tiny one of its format, until the GPU has
// finished a frame with it. So each side has its loader and its shaders; the start-up rows count those.
import { readFileSync } from 'node:fs';
import { growth, IN_PROPORTION } from './growth.mjs';
import { OURS, THREE } from './names.mjs';

const NO_WORSE = { peer: THREE, ahead: 1 };

/** In megabytes. Only Linux tells, and only while the process lives. */
function residentSize(id) {
  try {
    return readFileSync(`/proc/${id}/status`, 'utf8').match(/VmRSS:\s*(\d+)/)[1] * 0.001024;
  } catch {
    return NaN;
  }
}

/** The most that any page's process grows while `work` runs, with its workers and its buffers. */
async function peakGrowth(browser, work) {
  const cdp = await browser.target().createCDPSession();
  const { processInfo } = await cdp.send('SystemInfo.getProcessInfo');
  await cdp.detach();
  const before = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => [id, residentSize(id)]);
  let peak = NaN;
  const look = () => {
    const growths = before.map(([id, size]) => residentSize(id) - size);
    peak = Math.max(...[peak, ...growths].filter(Number.isFinite));
  };
  const timer = setInterval(look, 4);
  await work().finally(() => clearInterval(timer));
  look();
  return Number.isFinite(peak) ? peak : NaN;
}

async function timeLoad() {
  probe.resume();
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  const start = performance.now();
  const [end] = await Promise.all([probe.firstFrame(), window.actions.load()]);
  return end - start;
}

/** With two sizes, it also says how the costs grow. */
export const loader =
  (format, sizes = [100_000, 1_000_000]) =>
  async (bench) => {
    const sample = async (tab) => {
      await tab.ask('finish');
      await tab.heap();
      let time;
      const load = () => tab.busy(async () => (time = await tab.page.evaluate(timeLoad)));
      const memory = await peakGrowth(tab.page.browser(), load);
      return { time, memory };
    };
    const results = [];
    for (const triangles of sizes.map((size) => bench.size(size))) {
      const work = { model: bench.lab.bigModel(format, triangles), small: bench.lab.bigModel(format, 200) };
      const contenders = { [OURS]: ['ours', 'loading', work], [THREE]: ['three', 'loading', work] };
      // Each sample needs a new page, and the longest take seconds.
      const figures = await bench.compareFresh(contenders, sample, triangles > 100_000 ? 1 : bench.runs);
      const label = `${format.toUpperCase()} of ${triangles.toLocaleString('en')} triangles: load to first frame`;
      bench.line(label, 'ms', figures.time, NO_WORSE);
      bench.line('… peak memory added', 'MB', figures.memory, NO_WORSE);
      results.push(figures);
    }
    const [small, large] = results;
    if (!large) return;
    bench.line('… growth in time', '×', growth(small.time, large.time), IN_PROPORTION);
    bench.line('… growth in memory', '×', growth(small.memory, large.memory), IN_PROPORTION);
  };
