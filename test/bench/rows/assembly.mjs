// A model of many parts, turning: plain, under each effect, and in a step of a procedure.
import { OURS, VIEWER, XEOKIT } from './names.mjs';
import { frameCosts, inStates, LONGEST, NO_FREEZE, pick, someParts, worst, wrap } from './states.mjs';

const FEW_DRAWS = { atMost: 100 };
const QUICK_FRAME = { atMost: 3 };
const VIEW = { width: 1280, height: 900 };

async function changeParts(tab, total) {
  const parts = someParts(total, 20, (tab.changes = (tab.changes ?? 0) + 1)).join(', ');
  const { time, ticks } = await tab.ask('untilDrawn', 'set', 'xray-view', 'parts', parts, 'markup');
  return { changeTime: time, changeFrames: ticks };
}

export async function assembly(bench) {
  const { model, total } = bench.lab.assembly();
  const xray = `xray-view parts="${someParts(total, 20).join(', ')}"`;
  /** Ours, and xeokit's nearest. */
  const states = {
    plain: [{}, 'plain'],
    'without shadows': [{ scene: { shadows: 'none' } }],
    'with x-ray and hover': [{ around: wrap('', xray, 'rim-hover parts="*"'), hovers: true, changes: true }, 'xray'],
    exploded: [{ around: wrap('', 'explode-view') }],
    cut: [{ around: wrap('', 'section-cut') }, 'cut'],
    'cut, under the pointer': [{ around: wrap('', 'section-cut', 'rim-hover parts="*"'), hovers: true }],
    outlined: [{ around: wrap('', 'outline-view') }, 'highlighted'],
  };
  const cases = { [`${VIEWER} plain`]: ['viewer', {}] };
  for (const [name, [ours, xeokit]] of Object.entries(states)) {
    cases[name] = ['ours', ours];
    cases[`${XEOKIT} ${name}`] = xeokit && ['xeokit', xeokit];
  }
  const sample = async (tab, state) => {
    const { longest } = await tab.ask('watch', 'enter', state, 'markup');
    if (!state.hovers) return { longest, ...(await frameCosts(bench, tab)) };
    const { width, height } = tab.page.viewport();
    await tab.page.mouse.move(width / 2, height / 2);
    const costs = { longest, ...(await frameCosts(bench, tab)), ...(state.changes && (await changeParts(tab, total))) };
    await tab.page.mouse.move(-1, -1);
    return costs;
  };
  const figures = await inStates(bench, { model }, cases, sample, VIEW);
  for (const name of Object.keys(states)) {
    const of = (figure) =>
      pick(figures[figure], { [OURS]: name, [XEOKIT]: `${XEOKIT} ${name}`, [VIEWER]: `${VIEWER} ${name}` });
    const target = name === 'plain' ? { peer: XEOKIT, within: 1.5 } : QUICK_FRAME;
    bench.line(`${total} parts, ${name}: main thread per frame`, 'ms', of('main'), target);
    bench.line('… draw calls', '', of('draws'), FEW_DRAWS);
    bench.line('… GPU time', 'ms', of('gpu'));
    if (name !== 'plain') bench.line(`… switching to it: ${LONGEST}`, 'ms', worst(of('longest')), NO_FREEZE);
  }
  const hovering = { [OURS]: 'with x-ray and hover' };
  bench.line('changing `parts`: frames until drawn', '', pick(figures.changeFrames, hovering), { atMost: 1 });
  bench.line('… time', 'ms', pick(figures.changeTime, hovering));
}

export const labels = (total) =>
  someParts(total, 20)
    .map((part, at) => wrap(`Label ${at + 1}`, `effect-hotspot anchor="${part}" leader`))
    .join('');

/** An empty step, and one that ghosts all but one part, with edges and 20 labels. */
export function procedure(total) {
  const ghosts = wrap('', `part-style parts="!*[${Math.ceil(total / 2)}]" opacity="0.15"`);
  const edges = wrap('', 'edge-view parts="*"');
  return wrap('', 'effect-step duration="0"') + wrap(ghosts + edges + labels(total), 'effect-step duration="0.3"');
}

export async function step(bench) {
  const { model, total } = bench.lab.assembly();
  const cases = { markup: ['ours', 'markup'], properties: ['ours', 'properties'] };
  const sample = async (tab, route) => {
    await tab.ask('watch', 'enter', { inside: procedure(total), scene: { step: '1' } }, route);
    const { longest, script, frames } = await tab.ask('watch', 'set', 'effect-scene', 'step', '2', route);
    return { longest, easing: script / frames, ...(await frameCosts(bench, tab)) };
  };
  const figures = await inStates(bench, { model }, cases, sample, VIEW);
  for (const route of Object.keys(cases)) {
    const of = (figure) => pick(figures[figure], { [OURS]: route });
    const label = `all but one of ${total} parts ghosted, edges and 20 labels, by ${route}`;
    bench.line(`${label}: main thread per frame`, 'ms', of('main'), QUICK_FRAME);
    bench.line('… draw calls', '', of('draws'), FEW_DRAWS);
    bench.line('… GPU time', 'ms', of('gpu'));
    bench.line('… frame callbacks while easing into it', 'ms', of('easing'));
    bench.line(`… ${LONGEST}`, 'ms', worst(of('longest')), NO_FREEZE);
  }
}

export async function partsList(bench) {
  const { model, total } = bench.lab.assembly();
  const sample = async (tab) => {
    const rows = await tab.ask('watch', 'listParts', 'tbody tr');
    const pictures = await tab.ask('watch', 'listParts', 'tr:nth-child(2) canvas');
    return { rows: rows.time, pictures: rows.time + pictures.time, longest: Math.max(rows.longest, pictures.longest) };
  };
  const figures = await inStates(bench, { model }, { [OURS]: ['ours', {}] }, sample, VIEW);
  bench.line(`a parts list of ${total} parts: time to its first rows`, 'ms', figures.rows, { atMost: 200 });
  bench.line('… to its first pictures', 'ms', figures.pictures);
  bench.line(`… ${LONGEST}`, 'ms', worst(figures.longest), NO_FREEZE);
}
