// From navigation until the GPU has finished a frame with the model in it.
import { moduleScript, page, viewerScripts } from '../html.mjs';
import { Tab } from '../tab.mjs';
import { isGltf, OURS, THREE, VIEWER } from './names.mjs';

const LAMPS = 'three.js with two lamps';
const FLOOR = 'bare regl';

const ourPage = (mesh, build = 'dist') =>
  `${moduleScript(`/${build}/effect-scene.js`)}<effect-scene class="full" camera-controls min-render-scale="1">
  <effect-mesh ${mesh}></effect-mesh></effect-scene>`;

function pagesFor({ startModel: model, read }) {
  const file = read(decodeURIComponent(model));
  const meshopt = file.includes('_meshopt_compression');
  const needsMore = !isGltf(model) || meshopt || file.includes('KHR_draco') || file.includes('KHR_texture_basisu');
  const canvas = (attributes = '') => `<canvas class="full" data-model="${model}" ${attributes}></canvas>`;
  const three = needsMore
    ? `<script type="module">import { start } from '/pages/three.js'; start();</script>`
    : moduleScript('/pages/three-start.js');
  return {
    [OURS]: ourPage(`src="${model}"`),
    [VIEWER]:
      isGltf(model) &&
      `${viewerScripts(meshopt)}<model-viewer class="full" src="${model}" camera-controls></model-viewer>
      <script type="module">customElements.get('model-viewer').minimumRenderScale = 1;</script>`,
    [THREE]: three + canvas(),
    [LAMPS]: three + canvas('data-lamps'),
    [FLOOR]: moduleScript('/pages/floor-start.js') + canvas(),
  };
}

function timeline(first) {
  const entries = [...performance.getEntriesByType('navigation'), ...performance.getEntriesByType('resource')];
  const requests = entries.map(({ startTime, responseEnd, name, encodedBodySize }) => [
    startTime,
    responseEnd,
    `GET ${new URL(name).pathname}, ${encodedBodySize} bytes`,
  ]);
  const column = (time) => time.toFixed(1).padStart(8);
  return [...requests, ...window.calls, [first, first, 'first frame']]
    .filter(([start]) => start <= first)
    .sort(([a], [b]) => a - b)
    .map(([start, end, what]) => `${column(start)}${column(end)}  ${what}`);
}

let pagesServed = 0;

/** Opens a page in a tab with an empty cache. Returns its time to the first frame and its script until then. */
async function visit({ lab }, browser, body, { network, profile, trace } = {}) {
  const path = `/start-${pagesServed++}.html`;
  lab.files[path] = page(body);
  const watch = `window.first = probe.firstFrame(); ${trace ? 'window.calls = probe.traceCalls();' : ''}`;
  const tab = await Tab.open(browser, `${lab.probe}\n${watch}`);
  // A visitor's browser is already running, and so is its GPU process. No shader is compiled here.
  await tab.page.goto(`${lab.zipped.url}/floor.html`);
  await tab.page.evaluate(() => document.createElement('canvas').getContext('webgl2').getError());
  if (network) {
    const rate = (network.megabits * 1e6) / 8;
    await tab.page.emulateNetworkConditions({ download: rate, upload: rate, latency: network.latency });
  }
  const navigate = async () => {
    await tab.page.goto(lab.zipped.url + path, { waitUntil: 'domcontentloaded' });
    return tab.page.evaluate('first');
  };
  const time = await tab.checked(profile ? profile.record(tab.cdp, navigate) : navigate());
  if (trace) trace.notes = await tab.page.evaluate(timeline, time);
  const script = await tab.page.evaluate(
    (time) =>
      performance
        .getEntriesByType('resource')
        .filter(({ name, startTime }) => /\.(js|wasm)$/.test(name) && startTime < time)
        .reduce((sum, { encodedBodySize }) => sum + encodedBodySize / 1000, 0),
    time,
  );
  await tab.close();
  return { time, script };
}

export async function bytes(bench) {
  const browser = await bench.lab.browser();
  const weigh = async (pages) => (await bench.alternate(pages, (body) => visit(bench, browser, body), 1)).script;
  const shapes = await weigh({ [OURS]: ourPage('shape="box"') });
  bench.line('gzipped script up to the first frame, shapes', 'kB', shapes, { atMost: 72 });
  bench.line('the same with the model', 'kB', await weigh({ ...pagesFor(bench.lab), [LAMPS]: null }), { atMost: 96 });
}

export const start = (network) => async (bench) => {
  const { lab } = bench;
  const cold = async (body, options) => {
    const browser = await lab.launch();
    const close = await bench.own(browser);
    return visit(bench, browser, body, { network, ...options }).finally(close);
  };
  lab.zipAhead();
  const { time } = await bench.alternate(pagesFor(lab), (body, name) =>
    cold(body, { trace: bench.profiling && bench.profileOf(`${name}: from and until, in ms`) }),
  );
  const label = network ? `${network.megabits} Mbit/s and ${network.latency} ms` : 'loopback';
  const targets = [
    { peer: VIEWER, ahead: 2 },
    { peer: THREE, ahead: 1.3 },
    { peer: LAMPS, ahead: 1.3 },
  ];
  bench.line(`navigation to first frame, cold, ${label}`, 'ms', time, ...targets);
  if (bench.profiling) await cold(ourPage(`src="${lab.startModel}"`, 'readable'), { profile: bench.profileOf(OURS) });
};
