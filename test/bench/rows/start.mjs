// From navigation until the GPU has finished a frame with the model in it.
import { setTimeout as sleep } from 'node:timers/promises';
import { moduleScript, page, viewerScripts } from '../html.mjs';
import { Tab } from '../tab.mjs';
import { isGltf, OURS, THREE, VIEWER, XEOKIT } from './names.mjs';
import { LONGEST, NO_FREEZE } from './states.mjs';

const LAMPS = 'three.js with two lamps';

/** Milliseconds after the first frame in which long tasks still count, since work can be put off until then. */
const AFTERMATH = 400;

const ourPage = (mesh, build = 'dist') =>
  `${moduleScript(`/${build}/effect-scene.js`)}<effect-scene class="full" camera-controls min-render-scale="1">
  <effect-mesh ${mesh}></effect-mesh></effect-scene>`;

function pagesFor({ read }, model) {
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
    [XEOKIT]: `<link rel="modulepreload" href="/peers/xeokit.js">
      <script type="module">import { view } from '/pages/xeokit.js'; view('${model}');</script>`,
  };
}

const only = (pages, names) => Object.fromEntries(names.map((name) => [name, pages[name]]));

function timeline(first) {
  const entries = [...performance.getEntriesByType('navigation'), ...performance.getEntriesByType('resource')];
  const requests = entries.map(({ startTime, responseEnd, name, encodedBodySize }) => [
    startTime,
    responseEnd,
    `GET ${new URL(name).pathname}, ${encodedBodySize} bytes`,
  ]);
  const column = (time) => time.toFixed(1).padStart(8);
  return [...requests, ...window.calls, [first, first, 'first frame']]
    .sort(([a], [b]) => a - b)
    .map(([start, end, what]) => `${column(start)}${column(end)}  ${what}`);
}

let pagesServed = 0;

/** Opens a page in a tab with an empty cache. Returns its time to the first frame, its script until then, and its longest task. */
async function visit({ lab }, browser, body, { network, zipped = network, profile, trace } = {}) {
  const path = `/start-${pagesServed++}.html`;
  lab.files[path] = page(body);
  const { url } = zipped ? lab.zipped : lab.plain;
  const first = body.includes('<effect-scene') ? 'ready' : 'firstFrame';
  const watch = `window.first = probe.${first}(); ${trace ? 'window.calls = probe.traceCalls();' : ''}`;
  const tab = await Tab.open(browser, `${lab.probe}\n${watch}`);
  // A visitor's browser is already running, and so is its GPU process. No shader is compiled here.
  await tab.page.goto(`${url}/floor.html`);
  await tab.page.evaluate(() => document.createElement('canvas').getContext('webgl2').getError());
  if (network) {
    const rate = (network.megabits * 1e6) / 8;
    await tab.page.emulateNetworkConditions({ download: rate, upload: rate, latency: network.latency });
  }
  const navigate = async () => {
    await tab.page.goto(url + path, { waitUntil: 'domcontentloaded' });
    return tab.page.evaluate('first');
  };
  const time = await tab.checked(profile ? profile.record(tab.cdp, navigate) : navigate());
  const script = await tab.page.evaluate(
    (time) =>
      performance
        .getEntriesByType('resource')
        .filter(({ name, startTime }) => /\.(js|wasm)$/.test(name) && startTime < time)
        .reduce((sum, { encodedBodySize }) => sum + encodedBodySize / 1000, 0),
    time,
  );
  await sleep(AFTERMATH);
  const longest = await tab.ask('longestTask');
  if (trace) trace.notes = await tab.page.evaluate(timeline, time);
  await tab.close();
  return { time, script, longest };
}

const smallModel = (lab) => lab.given ?? '/models/textured.glb';

export async function bytes(bench) {
  const browser = await bench.lab.browser();
  const weigh = async (pages) =>
    (await bench.alternate(pages, (body) => visit(bench, browser, body, { zipped: true }), 1)).script;
  const shapes = await weigh({ [OURS]: ourPage('shape="box"') });
  bench.line('gzipped script up to the first frame, shapes', 'kB', shapes, { atMost: 105 });
  const pages = only(pagesFor(bench.lab, smallModel(bench.lab)), [OURS, VIEWER, THREE]);
  bench.line('the same with the model', 'kB', await weigh(pages), { atMost: 130 });
}

/** `peers` says how many times as long each should take. */
async function start(bench, subject, model, { network, peers = { [VIEWER]: 2, [LAMPS]: 1.3 } } = {}) {
  const { lab } = bench;
  const cold = async (body, options) => {
    const browser = await lab.launch();
    const close = await bench.own(browser);
    return visit(bench, browser, body, { network, ...options }).finally(close);
  };
  if (network) lab.zipAhead(model);
  const pages = only(pagesFor(lab, model), [OURS, ...Object.keys(peers)]);
  const { time, longest } = await bench.alternate(pages, (body, name) =>
    cold(body, { trace: bench.profiling && bench.profileOf(`${name}: from and until, in ms`) }),
  );
  const size = (lab.read(decodeURIComponent(model)).length / 1e6).toFixed(2);
  const link = network ? `${network.megabits} Mbit/s and ${network.latency} ms` : 'loopback';
  const targets = Object.entries(peers).map(([peer, ahead]) => ({ peer, ahead }));
  bench.line(`${subject}, ${size} MB, ${link}: first frame`, 'ms', time, ...targets);
  bench.line(`… ${LONGEST}`, 'ms', longest, NO_FREEZE);
  if (bench.profiling) await cold(ourPage(`src="${model}"`, 'readable'), { profile: bench.profileOf(OURS) });
}

export const startSmall = (network) => (bench) =>
  start(bench, bench.lab.given ? 'the model' : 'a small model', smallModel(bench.lab), { network });

export const startKind = (kind, subject) => (bench) => start(bench, subject, bench.lab.kind(kind));

export function startAssembly(bench) {
  const { model, total } = bench.lab.assembly();
  return start(bench, `${total} parts`, model, { peers: { [VIEWER]: 2, [XEOKIT]: 2 } });
}
