// What a scene on a phone's screen costs in memory, over all of the browser's processes. It needs Linux.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { moduleScript, page, viewerScripts } from '../html.mjs';
import { OURS, VIEWER } from './names.mjs';

const PHONE = { width: 393, height: 393, deviceScaleFactor: 3, isMobile: true, hasTouch: true };
const HEAD = '<meta name="viewport" content="width=device-width">';
const FLOOR = 'a cleared canvas';
/** Milliseconds between readings, and after the picture is complete, for what is freed late. */
const [INTERVAL, AFTERMATH] = [100, 3000];

/** Each page leaves a promise in `done`. */
const pagesFor = (model) => ({
  [OURS]: `<script>done = new Promise((resolve) => addEventListener('effect-ready', ({ target }) => resolve(target.settled())))</script>
    ${moduleScript('/dist/effect-scene.js')}
    <effect-scene class="full" camera-controls min-render-scale="1"><effect-mesh src="${model}"></effect-mesh></effect-scene>`,
  [VIEWER]: `${viewerScripts()}<model-viewer class="full" src="${model}" camera-controls interaction-prompt="none"></model-viewer>
    <script type="module">customElements.get('model-viewer').minimumRenderScale = 1;</script>
    <script>done = new Promise((resolve) => document.querySelector('model-viewer').addEventListener('load', () => resolve()))</script>`,
  [FLOOR]: `<canvas class="full" width="1179" height="1179"></canvas>
    <script>gl = document.querySelector('canvas').getContext('webgl2'); gl.clear(gl.COLOR_BUFFER_BIT); done = gl.getError()</script>`,
});

/** The sum of the processes' proportional set sizes, in which a page that several share counts once. */
async function megabytesOf(cdp) {
  const { processInfo } = await cdp.send('SystemInfo.getProcessInfo');
  const kilobytes = ({ id }) => Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, 'utf8'))[1]);
  return (processInfo.reduce((sum, each) => sum + kilobytes(each), 0) * 1024) / 1e6;
}

let pagesServed = 0;

/** What a page adds to a new browser with an empty tab: at its most, and once it is at rest. */
async function weigh(bench, body) {
  const { lab } = bench;
  const path = `/memory-${pagesServed++}.html`;
  lab.files[path] = page(HEAD + body);
  const browser = await lab.launch();
  const close = await bench.own(browser);
  const [cdp, tab] = await Promise.all([browser.target().createCDPSession(), browser.newPage()]);
  await tab.setViewport(PHONE);
  await tab.goto(`${lab.plain.url}/floor.html`);
  await sleep(AFTERMATH / 3);
  const empty = await megabytesOf(cdp);

  await tab.goto(lab.plain.url + path, { waitUntil: 'domcontentloaded' });
  // A screenshot is taken only once the GPU has drawn all that it was given.
  const ended = tab
    .evaluate('done')
    .then(() => tab.screenshot({ clip: { x: 0, y: 0, width: 1, height: 1 }, captureBeyondViewport: false }))
    .then(() => sleep(AFTERMATH, true));
  const readings = [];
  do readings.push((await megabytesOf(cdp)) - empty);
  while (!(await Promise.race([ended, sleep(INTERVAL)])));
  await close();
  return { rest: readings.at(-1), peak: Math.max(...readings) };
}

export async function memory(bench) {
  const { lab } = bench;
  const subjects = lab.given
    ? [['the model', lab.given, 2]]
    : [
        ['five JPEG maps', lab.kind('product'), 2],
        ['small, of glass', lab.withMaterial('/models/headphones.glb', 'volume'), 1.3],
      ];
  for (const [subject, model, ahead] of subjects) {
    const { rest, peak } = await bench.alternate(pagesFor(model), (body) => weigh(bench, body));
    bench.line(`${subject}, 393 × 393 at pixel ratio 3: memory at rest`, 'MB', rest, { peer: VIEWER, ahead });
    bench.line('… at its most', 'MB', peak);
  }
}
