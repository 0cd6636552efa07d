// On Metal a fragment stops at `discard`, and its neighbours' derivatives and mipmapped reads are then wrong. Here each
// fragment counts those that it runs before it stops or branches away, and turns magenta if a neighbour's count differs.
import { expect } from '@open-wc/testing';
import { lab, labWith, pass, shaderOf } from '../elements/lab-support.js';
import { is, LEFT_WALL, LIME, shader, WHITE } from '../elements/support.js';
import { draw, expectColor, messages, paintedUrl } from '../helpers.js';
import { glb } from '../load/files.js';
import { blobUrl, picture } from '../load/support.js';

const counted = (type, name, parameters, args) =>
  `${type} sim_${name}(${parameters}){if(!sim_hasStopped)sim_count++;return ${name}(${args});}`;
const COUNTING = [
  'precision highp float;precision highp sampler2D;float sim_count=0.;bool sim_hasStopped=false;',
  ...['float', 'vec2', 'vec3', 'vec4'].flatMap((type) =>
    ['dFdx', 'dFdy', 'fwidth'].map((name) => counted(type, name, `${type} x`, 'x')),
  ),
  counted('vec4', 'texture', 'sampler2D map,vec2 uv', 'map,uv'),
  counted('vec4', 'texture', 'sampler2D map,vec2 uv,float bias', 'map,uv,bias'),
].join('');
const VERDICT = 'void main(){sim_main();if(fwidth(sim_count)>0.)o_color=vec4(1,0,1,1);else if(sim_hasStopped)discard;}';

const fragments = [];
const { prototype } = WebGL2RenderingContext;
const { shaderSource } = prototype;
prototype.shaderSource = function (shader, source) {
  if (!source.includes('o_color')) return shaderSource.call(this, shader, source);
  fragments.push(source);
  const simulated = source
    .replace(/\b(dFd[xy]|fwidth|texture)\b/g, 'sim_$1')
    .replace(/\bdiscard\b/g, 'sim_hasStopped=true')
    .replace(/void main\(\)(?![^]*void main\(\))/, 'void sim_main()')
    .replace('\n', () => `\n${COUNTING}\n`);
  return shaderSource.call(this, shader, `${simulated}\n${VERDICT}`);
};

const MAGENTA = [255, 0, 255];
/** Edges at a slant run through the blocks of 2 × 2 fragments that share derivatives. */
const SLANTED = 'rotation="0 0 20"';
const PLANE = `shape="plane" scale="2" ${SLANTED}`;
const GREEN = paintedUrl(8, 8, (context) => {
  context.fillStyle = 'lime';
  context.fillRect(0, 0, 8, 8);
});

async function drawSoundly(content, attributes) {
  const seen = await draw(content, attributes);
  expect(messages).to.eql([]);
  expect(seen.find(is(MAGENTA)).count, 'pixels with undefined derivatives').to.equal(0);
  return seen;
}

/** Of the `PLANE`, only the right half is left. */
function expectHalf(seen) {
  expectColor(seen.at(-0.5, 0), WHITE);
  expectColor(seen.at(0.5, 0), LIME);
}

const modelOf = (build) => `<effect-mesh src="${blobUrl(glb(build))}" ${SLANTED}></effect-mesh>`;

describe('a discarded fragment', () => {
  it('is simulated: a derivative that only some fragments take is found', async () => {
    const glsl = 'void color(inout Surface s) { if (s.uv.x > 0.5) s.color *= fwidth(s.uv.y); }';
    expect((await draw(shader(glsl, PLANE))).find(is(MAGENTA)).count).to.be.above(50);
  });

  for (const [hook, body] of [
    ['uv', 'if (s.uv.x < 0.5) discard;'],
    ['color', 'if (s.uv.x < 0.5) discard; s.color *= texture(map, s.uv).rgb;'],
    ['glow', 'if (s.uv.x < 0.5) discard; for (int at = 0; at < 2; at++) s.color *= texture(map, s.uv).rgb;'],
    ['alpha', 's.alpha = step(0.5, s.uv.x);'],
  ]) {
    it(`still serves its neighbours after the ${hook} hook`, async () => {
      const inner = shader(
        `uniform sampler2D map; void ${hook}(inout Surface s) { ${body} }`,
        `${PLANE} map="${GREEN}"`,
      );
      const outer = 'uniform sampler2D map; void alpha(inout Surface s) { s.color = texture(map, s.uv).rgb; }';
      expectHalf(await drawSoundly(shader(outer, `map="${GREEN}"`, inner)));
    });
  }

  it('does so in a screen pass', async () => {
    const glsl = `uniform sampler2D map;
      void print(inout Surface s) { if (s.uv.x + s.uv.y / 9.0 < 0.55) discard; s.color = texture(map, s.uv).rgb; s.alpha = 1.0; }`;
    expectHalf(await drawSoundly(shader(glsl, `map="${GREEN}"`, '<effect-pass name="print" screen></effect-pass>')));
  });

  it("does so after Unity's clip()", async () => {
    const clipped = pass('clip(i.local.x); return tex2D(_Map, i.uv);', { head: 'sampler2D _Map;' });
    expectHalf(await drawSoundly(labWith(shaderOf(clipped, '_Map ("", 2D) = "" {}'), `${PLANE} _Map="${GREEN}"`)));
    const faded = `<depth-fade-mesh>${lab(pass('clip(i.local.x); return ddx(i.uv.x) + float4(0, 1, 0, 1);'), PLANE)}</depth-fade-mesh>`;
    expect((await drawSoundly(faded)).find().count).to.be.above(1000);
  });

  it('does so under a cut, an outline, a fade and an x-ray', async () => {
    const mesh = '<effect-mesh shape="torus" color="lime" rotation="50 30 0"></effect-mesh>';
    const cut = `<section-cut normal="1 1 1">${mesh}</section-cut>`;
    for (const tag of ['outline-view', 'depth-fade-mesh', 'xray-view']) {
      const seen = await drawSoundly(`${LEFT_WALL}<${tag}>${cut}</${tag}>`, 'shading="pbr"');
      expect(seen.find((r, g, b) => g > r + 20 && g > b + 20).count, tag).to.be.above(100);
    }
  });

  it('does so among cut-outs, blended textures and layers of glass with maps', async () => {
    const [holes, white] = await Promise.all([picture([['#0f00', 'lime']]), picture([['white']])]);
    const build = (file) => {
      const maps = (...names) => Object.fromEntries(names.map((name) => [`${name}Texture`, file.texture(white)]));
      const pbrMetallicRoughness = { baseColorTexture: file.texture(holes), metallicFactor: 0 };
      const extensions = {
        KHR_materials_transmission: { transmissionFactor: 1, ...maps('transmission') },
        KHR_materials_volume: { thicknessFactor: 0.1, ...maps('thickness') },
        KHR_materials_clearcoat: { clearcoatFactor: 1, ...maps('clearcoat', 'clearcoatNormal') },
        KHR_materials_anisotropy: { anisotropyStrength: 1 },
      };
      const materials = [{ alphaMode: 'MASK' }, { alphaMode: 'BLEND' }, { extensions }, { extensions }];
      materials.forEach((material, at) => {
        const node = { translation: [at / 4 - 0.4, at / 5 - 0.3, at / 4], scale: [0.4, 0.4, 0.4] };
        file.square({ material: { pbrMetallicRoughness, ...maps('normal'), ...material }, node });
      });
    };
    const seen = await drawSoundly(modelOf(build), 'shading="pbr"');
    expect(seen.find((r, g) => g > r + 60).count).to.be.above(1000);
  });

  it('leaves a loop that only its discard ends', async () => {
    const glsl = `void color(inout Surface s) {
      float x = s.uv.x - 0.5;
      for (;;) { if (x <= 0.0) discard; if (x > 0.0) break; }
      while (x <= 0.0 || x > 9.0) discard;
      for (float at = x; at < 0.0; at *= 2.0) discard;
      s.color = vec3(0, 1, 0);
    }`;
    expectHalf(await drawSoundly(shader(glsl, PLANE)));
  });

  it('costs an opaque mesh no discard, which would keep the GPU from skipping what is hidden', async () => {
    fragments.length = 0;
    await drawSoundly('<rim-hover shape="box"></rim-hover>', 'shading="pbr"');
    expect(fragments).to.have.length.above(0);
    for (const source of fragments) expect(source).not.to.match(/\bdiscard\b/);
  });
});
