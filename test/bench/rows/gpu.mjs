// What frames and textures cost the GPU.
import { OURS, THREE, VIEWER } from './names.mjs';
import { gpuTime, inStates, pick, wrap } from './states.mjs';

const PLAIN = 'plain mesh';

const ours = (content, distance) => ['ours', 'markup', { content, distance }];

const VIEW = { width: 1920, height: 1080 };

const FUSED = ['depth-fade-mesh', 'height-gradient', 'rim-hover active', 'lava-scroll'];

export async function stack(bench) {
  const viewport = bench.quick ? undefined : VIEW;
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

export async function shadows(bench) {
  const { lab } = bench;
  const SHADOWED = `${VIEWER} with its shadow`;
  const cases = {
    ...Object.fromEntries(['none', 'self', 'ground'].map((shadows) => [shadows, ['ours', { scene: { shadows } }]])),
    [VIEWER]: ['viewer', {}],
    [SHADOWED]: ['viewer', { shadow: 1 }],
  };
  const sample = async (tab, state) => {
    await tab.ask('watch', 'enter', state, 'markup');
    await tab.ask('play', 5);
    await tab.ask('checkPicture');
    return { gpu: await gpuTime(bench, tab) };
  };
  const subjects = [
    ['turning', lab.given ?? lab.kind('product'), false],
    ['animated', lab.model, true],
    ...(lab.given ? [] : [['a town of cut-outs', lab.kind('town'), true]]),
  ];
  for (const [subject, model, animated] of subjects) {
    const { gpu } = await inStates(bench, { model, animated }, cases, sample, VIEW);
    const line = (shadows, peer, ...targets) => {
      const label = `${subject}, shadows="${shadows}": GPU time`;
      bench.line(
        label,
        'ms',
        pick(gpu, { [OURS]: shadows, [peer]: peer }),
        ...targets.map((target) => ({ peer, ...target })),
      );
    };
    line('none', VIEWER, { ahead: 1 });
    line('self', 'none', { within: 2 });
    line('ground', SHADOWED, ...(animated ? [{ ahead: 1 }] : []));
  }
}

export async function textureMemory(bench) {
  const side = bench.quick ? 256 : 2048;
  const [ktx2, jpeg] = ['ktx2', 'product'].map((kind) => ({ model: bench.lab.kind(kind), side }));
  const contenders = {
    [OURS]: ['ours', 'textures', ktx2],
    'as JPEG': ['ours', 'textures', jpeg],
    [VIEWER]: ['viewer', 'textures', ktx2],
  };
  const sample = async (tab) => {
    const memory = await tab.page.evaluate('actions.megabytes()');
    if (!memory) throw new Error('It has no textures of that size.');
    return { memory };
  };
  const { memory } = await bench.compareFresh(contenders, sample, 1);
  bench.line(`five KTX2 maps of ${side}²: GPU memory`, 'MB', memory, { peer: 'as JPEG', ahead: 4 });
}
