// Films and booklets of the sample engine, from the call until the file is ready.
import { growth, IN_PROPORTION } from './growth.mjs';
import { OURS } from './names.mjs';

const engine = (attributes, content = '') =>
  `<effect-scene ${attributes} width="640" height="360"><effect-mesh src="/models/engine.glb">${content}</effect-mesh></effect-scene>`;

const step = (at) =>
  `<effect-step camera-orbit="${at * 7} 15">Step ${at + 1}<effect-hotspot anchor="Flywheel" leader>Flywheel</effect-hotspot></effect-step>`;
const guide = (count) => engine('', Array.from({ length: count }, (_, at) => step(at)).join(''));

async function film(options) {
  const start = performance.now();
  const { size } = await document.querySelector('effect-scene').toVideo(options);
  return { time: (performance.now() - start) / 1000, size: size / 1e6 };
}

async function print(page) {
  const start = performance.now();
  const { length } = await page.pdf({ timeout: 0 });
  return { time: (performance.now() - start) / 1000, size: length / 1e6 };
}

export async function exported(bench) {
  const measure = (markup, work) =>
    bench.compareFresh(
      { [OURS]: ['ours', 'calls', { count: 1 }] },
      async ({ page }) => {
        await page.evaluate((markup) => {
          probe.resume();
          document.body.innerHTML = markup;
          return document.querySelector('effect-scene').settled();
        }, markup);
        return work(page);
      },
      1,
    );
  const films = {
    'a 10 s video at 1280 × 720': ['', { width: 1280, height: 720, seconds: bench.size(10) }],
    'the same without shadows': ['shadows="none"', { width: 1280, height: 720, seconds: bench.size(10) }],
    'a 5 s GIF at 640 × 360': ['', { type: 'image/gif', seconds: bench.size(5) }],
  };
  for (const [label, [attributes, options]] of Object.entries(films)) {
    const { time, size } = await measure(engine(`auto-rotate ${attributes}`), (page) => page.evaluate(film, options));
    bench.line(label, 's', time);
    bench.line('… size', 'MB', size);
  }
  const [short, long] = [await measure(guide(5), print), await measure(guide(bench.size(50)), print)];
  bench.line('a PDF of 5 steps', 's', short.time);
  bench.line(`… of ${bench.size(50)} steps`, 's', long.time);
  bench.line('… growth in time', '×', growth(short.time, long.time), IN_PROPORTION);
}
