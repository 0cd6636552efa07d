// What each feature costs to add to a turning model, by markup and by properties, and then in each frame.
import { MATERIALS } from '../models/materials.mjs';
import { median } from '../report.mjs';
import { labels, procedure } from './assembly.mjs';
import { frameCosts, inStates, NO_FREEZE, someParts, wrap } from './states.mjs';

const PLAIN = 'plain';

const shader = (source) => `<script type="x-shader">${source}</script>`;
const INVERT = shader('void color(inout Surface s) { s.color = 1.0 - s.color; }');
const TWO_PASSES = `${shader('void behind(inout Surface s) { s.color = vec3(1, 0.5, 0); }')}
  <effect-pass name="behind" depth-test="greater" depth-write="false"></effect-pass><effect-pass></effect-pass>`;

const around = (...tags) => ({ around: wrap('', ...tags) });

const forParts = (total) => ({
  [PLAIN]: {},
  'ground shadow': { scene: { shadows: 'ground' } },
  'bloom of a rim': around('bloom-view', 'rim-hover active'),
  'edge-view': around('edge-view'),
  'part-style': { inside: wrap('', 'part-style parts="*[2]" color="orange" move="0 0.2 0"') },
  'a ghosted step': { inside: procedure(total), scene: { step: '2' } },
  '20 labels': { inside: labels(total) },
  'a step that adds parts': {
    inside:
      wrap('', 'effect-step duration="0"') +
      wrap('', `effect-step duration="0" adds="${someParts(total, 5).join(', ')}"`),
    scene: { step: '2' },
  },
  "Unity's toon shader": around('shader-lab shader="/models/Toon.shader"'),
  'two declared passes': { around: wrap(TWO_PASSES, 'shader-effect') },
});

const EFFECTS = {
  [PLAIN]: {},
  'xray-view': around('xray-view parts="*[2]"'),
  'depth-fade-mesh': around('depth-fade-mesh'),
  'height-gradient': around('height-gradient'),
  'rim-hover': around('rim-hover active'),
  'lava-scroll': around('lava-scroll'),
  'shader-effect': { around: wrap(INVERT, 'shader-effect') },
  'outline-view': around('outline-view'),
  'section-cut': around('section-cut'),
  'explode-view': around('explode-view'),
  'effect-dimension': { inside: wrap('', 'effect-dimension parts="*" axis="x"') },
  'old-film': { after: wrap('', 'old-film') },
};

async function costs(bench, subject, model, states) {
  const cases = Object.fromEntries(Object.entries(states).map(([name, state]) => [name, ['ours', state]]));
  const sample = async (tab, state) => {
    const markup = await tab.ask('watch', 'enter', state, 'markup');
    await tab.ask('watch', 'leave');
    const properties = await tab.ask('watch', 'enter', state, 'properties');
    const longest = Math.max(markup.longest, properties.longest);
    return { markup: markup.time, properties: properties.time, longest, ...(await frameCosts(bench, tab)) };
  };
  const { main, gpu, draws, markup, properties, longest } = await inStates(bench, { model }, cases, sample);
  for (const name of Object.keys(main ?? {}).filter((name) => main[name].length)) {
    const beside = (samples) => ({ [name]: samples[name], ...(name !== PLAIN && { [PLAIN]: samples[PLAIN] }) });
    const label = `${subject}, ${name}, ${Math.round(median(draws[name]))} draw calls`;
    bench.line(`${label}: main thread per frame`, 'ms', beside(main));
    bench.line('… GPU time', 'ms', beside(gpu));
    if (name === PLAIN) continue;
    const [first, ...later] = markup[name];
    const adding = { first: [first], 'later by markup': later, 'by properties': properties[name] };
    bench.line('… first added, until settled', 'ms', adding);
    bench.line('… longest task', 'ms', { [name]: [Math.max(...longest[name])] }, NO_FREEZE);
  }
}

const smallModel = (lab) => lab.given ?? '/models/engine.glb';

export function features(bench) {
  const model = smallModel(bench.lab);
  return costs(bench, 'a small model', model, forParts(bench.lab.countParts(model)));
}

export function assemblyFeatures(bench) {
  const { model, total } = bench.lab.assembly();
  return costs(bench, `${total} parts`, model, forParts(total));
}

export const effects = (bench) => costs(bench, 'a small model', smallModel(bench.lab), EFFECTS);

export function materials(bench) {
  const model = bench.lab.given ?? '/models/headphones.glb';
  const states = Object.keys(MATERIALS).map((name) => [name, { mesh: { src: bench.lab.withMaterial(model, name) } }]);
  return costs(bench, 'a product', model, { [PLAIN]: {}, ...Object.fromEntries(states) });
}
