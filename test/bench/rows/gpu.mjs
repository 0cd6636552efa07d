// What each effect and shape costs, beside a plain mesh.
import { median } from '../report.mjs';
import { steady } from './frames.mjs';
import { OURS, THREE } from './names.mjs';

const PLAIN = 'plain mesh';

const wrap = (content, ...tags) => tags.reduceRight((inner, tag) => `<${tag}>${inner}</${tag.split(' ')[0]}>`, content);

const ours = (content, distance) => ['ours', 'markup', { content, distance }];

const gpuTime = async (bench, tab) => median(await tab.ask('gpuTimes', bench.size(20)));

const FUSED = ['depth-fade-mesh', 'height-gradient', 'rim-hover active', 'lava-scroll'];

export async function stack(bench) {
  const viewport = bench.quick ? undefined : { width: 1920, height: 1080 };
  const { model } = bench.lab;
  const subjects = [
    ['a sphere that fills the screen', 'shape="sphere"', { distance: 1 }],
    ['the model', `src="${model}" size="1"`, { model, distance: 2 }],
  ];
  for (const [label, attributes, work] of subjects) {
    const under = (...tags) => ours(wrap('', ...tags, `effect-mesh ${attributes}`), work.distance);
    const contenders = {
      [OURS]: under(...FUSED),
      [PLAIN]: under(),
      'with x-ray too': under('xray-view', ...FUSED),
      [`plain ${THREE}`]: ['three', 'plain', work],
    };
    const sample = async (tab) => {
      await tab.warmUp(bench.size(30), 200);
      return { gpu: await gpuTime(bench, tab) };
    };
    const { gpu } = await bench.compare(contenders, sample, { viewport });
    bench.line(`effects stacked on ${label}, x-ray apart: GPU time`, 'ms', gpu, { peer: PLAIN, within: 1.3 });
  }
}

/** There are many of these, so each has a short turn. */
async function variants(bench, contenders, baseline) {
  const sample = async (tab) => {
    await tab.warmUp(bench.size(100), 150);
    return { ...(await steady(bench, tab, 6)), gpu: await gpuTime(bench, tab) };
  };
  const { main, gpu, draws } = await bench.compare(contenders, sample);
  for (const name of Object.keys(main ?? {}).filter((name) => main[name].length)) {
    const beside = (samples) => ({
      [OURS]: samples[name],
      ...(name !== baseline && { [baseline]: samples[baseline] }),
    });
    bench.line(`${name}, ${Math.round(median(draws[name]))} draw calls: main thread per frame`, 'ms', beside(main));
    bench.line('… GPU time', 'ms', beside(gpu));
  }
}

const INVERT = `<script type="x-shader">
  uniform float amount;
  void color(inout Surface s) { s.color = mix(s.color, 1.0 - s.color, amount); }
</script>`;

export function elements(bench) {
  const mesh = (content = '') => wrap(content, `effect-mesh src="${bench.lab.model}" size="1" animation`);
  const dot = '<div style="width: 20px; height: 20px; background: red"></div>';
  const contents = {
    'effect-mesh': mesh(),
    'xray-view':
      wrap('', 'effect-mesh shape="box" scale="0.5 0.5 0.05" position="0 0 0.6"') + wrap(mesh(), 'xray-view'),
    ...Object.fromEntries(FUSED.map((tag) => [tag.split(' ')[0], wrap(mesh(), tag)])),
    'shader-effect': wrap(INVERT + mesh(), 'shader-effect amount="0.25"'),
    'outline-view': wrap(mesh(), 'outline-view'),
    'section-cut': wrap(mesh(), 'section-cut normal="0 0 1"'),
    'explode-view': wrap(mesh(), 'explode-view amount="0.5"'),
    'effect-hotspot': mesh(wrap(dot, 'effect-hotspot position="0 0.2 0.2"')),
    'effect-animate': mesh(wrap('', 'effect-animate attribute="rotation" from="0 0 0" to="0 360 0" duration="4"')),
    'old-film': mesh() + wrap('', 'old-film'),
  };
  const contenders = Object.entries(contents).map(([tag, content]) => [tag, ours(content)]);
  return variants(bench, Object.fromEntries(contenders), 'effect-mesh');
}

export function shapes(bench) {
  const names = ['box', 'sphere', 'plane', 'cylinder', 'cone', 'torus', 'capsule', 'terrain'];
  const contenders = names.map((name) => [name, ours(wrap('', `effect-mesh shape="${name}" rotation="30 0 0"`))]);
  return variants(bench, Object.fromEntries(contenders), 'box');
}
