import { expect } from '@open-wc/testing';
import { color, defineEffect, number } from '../../elements/index.ts';
import {
  countCalls,
  draw,
  DRAW_CALLS,
  expectColor,
  frames,
  hoverAt,
  messages,
  mount,
  pictureOf,
  quadrants,
  readPicture,
  UNIT,
} from '../helpers.js';
import { putFixture } from '../tools/client.js';
import { BLUE, errorsDuring, expectIdle, is, LIME, pickAt, RED, ROBOT, shader, WHITE } from './support.js';

const INK = `
  uniform float amount;
  uniform vec3 inkColor;
  void color(inout Surface s) { s.color = mix(s.color, inkColor, amount); }`;
const paint = (value) => `void color(inout Surface s) { s.color = ${value}; }`;
const centerOf = async (scene) => (await pictureOf(scene)).center;

describe('<shader-effect>', () => {
  it('has live attributes and properties that compile nothing', async () => {
    const scene = await mount(shader(INK, 'shape="box" amount="0.25" ink-color="teal"'));
    const element = scene.firstChild;
    const compiles = await countCalls(['compileShader'], async () => {
      expectColor(await centerOf(scene), [191, 223, 223]);
      element.setAttribute('amount', '1');
      expect(element.amount).to.equal(1);
      element.inkColor = [0, 0, 1];
      expectColor(await centerOf(scene), BLUE);
      scene.style.setProperty('--ink', 'red');
      element.setAttribute('ink-color', 'var(--ink)');
      expectColor(await centerOf(scene), RED);
      element.removeAttribute('amount');
      expectColor(await centerOf(scene), WHITE);
    });
    expect(compiles).to.equal(0);
    await expectIdle(scene);
  });

  it('takes every type, with initialisers as defaults', async () => {
    const glsl = `uniform int steps = 2; uniform bool on = true; uniform vec2 pair = vec2(0.2, .4);
      uniform vec4 wash; uniform float glow, blur = 0.6;
      ${paint('on ? vec3(float(steps) / 10.0, pair.y, blur) : wash.rgb * wash.a + (glow == 0.0 ? 0.0 : glow)')}`;
    expectColor((await draw(shader(glsl))).center, [51, 102, 153]);
    expectColor((await draw(shader(glsl, 'shape="plane" steps="4" pair="0 1" blur="0"'))).center, [102, 255, 0]);
    expectColor(
      (await draw(shader(glsl, 'shape="plane" on="false" wash="rgb(255 0 0 / 0.4)" glow="0.2"'))).center,
      [153, 51, 51],
    );
    expect(messages).to.deep.equal([]);
  });

  it("spells Unity's names as attributes", async () => {
    const glsl = `uniform float _Blur, _ScrollXSpeed, rim_power; ${paint('vec3(_Blur, _ScrollXSpeed, rim_power)')}`;
    const picture = await draw(shader(glsl, 'shape="plane" blur="0.2" scroll-x-speed="0.4" rim-power="0.6"'));
    expectColor(picture.center, [51, 102, 153]);
  });

  it('takes a uniform that is named after any field of the element', async () => {
    const files = [
      'elements/shader-effect',
      'src/dom/attribute-element',
      'src/dom/tree-element',
      'src/dom/node-element',
    ];
    const sources = await Promise.all(files.map((file) => import(/* @vite-ignore */ `/${file}.ts?raw`)));
    const field = /^ {2}(?:(?:declare|private|protected|readonly) )*(\w+)(?:[?!]?:| =)/gm;
    const fields = sources.flatMap(({ default: text }) => Array.from(text.matchAll(field), (match) => match[1]));
    expect(fields).to.include('watchers');
    const { attributeTypes } = await customElements.whenDefined('shader-effect');
    const names = [...new Set([...fields, 'renderRoot', 'constructor'])].filter((name) => !attributeTypes.has(name));
    const glsl = `uniform float ${names.join()}; ${paint(`vec3((${names.join('+')}) / ${names.length}.0, 0, 0)`)}`;
    const scene = await mount(shader(glsl));
    for (const name of names) scene.firstChild.setAttribute(name.replace(/[A-Z]/g, '-$&'), '0.4');
    expectColor(await centerOf(scene), [102, 0, 0]);
    expect(messages).to.deep.equal([]);
  });

  it('takes an #extension, a biased read beside a vertex hook, and a vector as GLSL writes it', async () => {
    const glsl = `#extension GL_OES_standard_derivatives : enable
      uniform sampler2D map;
      uniform vec3 ink;
      void vertex(inout Surface s) {}
      ${paint('ink * texture(map, s.uv, 1.0).rgb')}`;
    expectColor((await draw(shader(glsl, 'shape="plane" ink="vec3(0, 1, 0)"'))).center, LIME);
    expect(messages).to.eql([]);
  });

  it('measures gl_FragCoord from the corner of its own scene', async () => {
    const content = shader(
      `uniform float pixel; void vertex(inout Surface s) {} ${paint('vec3(gl_FragCoord.xy / resolution, pixel)')}`,
    );
    const scenes = [await mount(content), await mount(content)];
    // Scenes that change together lie side by side in one canvas.
    for (const scene of scenes) scene.firstChild.scale = 2;
    await Promise.all(scenes.map((scene) => scene.settled()));
    for (const { shadowRoot } of scenes) {
      const shown = await readPicture(shadowRoot.querySelector('canvas'));
      expectColor(shown.center, [128, 128, 0]);
    }
  });

  it("warns of a uniform that its author takes for the scene's, unless something sets it", async () => {
    const glsl = `uniform float u_time, iTime, lightColor = 1.0; uniform vec3 lightDirection; ${paint('vec3(1)')}`;
    await mount(shader(glsl, 'shape="plane" i-time="0"'));
    expect(messages.map(String)).to.have.length(2);
    expect(messages[0]).to.match(/"u_time".*scene's time/);
    expect(messages[1]).to.match(/"lightDirection".*scene's lightDirection/);
  });

  it("warns of an attribute that is spelt as Unity's property", async () => {
    await mount(shader(`uniform float _RimPower; ${paint('vec3(_RimPower)')}`, 'shape="plane" _RimPower="1"'));
    expect(messages.join()).to.contain('Write "rim-power"');
  });

  it('runs all five hooks, and is picked as it is seen', async () => {
    const glsl = `void vertex(inout Surface s) { s.position.x += 0.5; }
      void uv(inout Surface s) { s.uv.x += 0.5; }
      void color(inout Surface s) { s.color *= 0.5; }
      void glow(inout Surface s) { s.color.b += 0.2; }
      void alpha(inout Surface s) { s.alpha *= step(0.0, s.position.y); }`;
    const scene = await mount(shader(glsl, `shape="plane" texture="${quadrants()}"`));
    const picture = await pictureOf(scene);
    expectColor(picture.at(0.25, 0.25), [0, 128, 51]);
    expectColor(picture.at(0.25, -0.25), WHITE);
    expect(await pickAt(scene, 100 + 0.8 * UNIT, 80)).not.to.equal(null);
    expect(await pickAt(scene, 100 + 0.8 * UNIT, 120)).to.equal(null);
  });

  it('keeps the names of nested effects apart', async () => {
    const adding = (channel) => `#define GAIN ${channel + 1}.0
      uniform float amount; const int N = 2; struct Pair { float amount[N]; };
      float helper(Pair p) { return p.amount[1] * GAIN; }
      void color(inout Surface s) { s.color[${channel}] += helper(Pair(float[N](0.0, amount))); }`;
    const inner = shader(adding(0), 'shape="plane" color="black" amount="0.2"');
    const picture = await draw(shader(adding(1), 'amount="0.3"', shader(adding(0), 'amount="0.2"', inner)));
    expectColor(picture.center, [102, 153, 0]);
  });

  it('draws elements with the same GLSL together', async () => {
    const row = Array.from({ length: 20 }, (_, at) =>
      shader(INK, `shape="box" amount="${at / 20}" position="${at} 0 0"`),
    );
    const scene = await mount(row.join(''));
    expect(await countCalls(DRAW_CALLS, () => scene.toBlob())).to.be.at.most(2);
  });

  it('takes frames only for time, and the pointer for hover', async () => {
    const scene = await mount(shader(`uniform float time; ${paint('vec3(time, 0, 0)')}`), 'time="0.4"');
    expectColor(await centerOf(scene), [102, 0, 0]);
    scene.time = null;
    expect(await countCalls(DRAW_CALLS, () => frames(4))).to.be.above(1);
    scene.querySelector('script').text = `// no time here\n${paint('vec3(0, hover, 0)')}`;
    await expectIdle(scene);
    await hoverAt(scene, 100, 100);
    expectColor(await centerOf(scene), LIME);
    await hoverAt(scene, 400, 400);
  });

  it('covers only the named parts of a skinned model', async () => {
    const picture = await draw(shader(paint('vec3(0, 1, 0)'), `${ROBOT} parts="*leg" animation="Walk"`), 'time="0.2"');
    expect(picture.find(is(LIME)).count).to.be.above(300);
    expect(picture.find(is(LIME)).top).to.be.above(110);
  });

  it('reads a file, and keeps a property that was set before it came', async () => {
    const scene = await mount(shader(paint('vec3(0, 1, 0)'), 'shape="plane" ink-color="red"'));
    const element = scene.firstChild;
    element.shader = await putFixture('ink.glsl', `\ufeff${INK.replaceAll('\n', '\r\n')}`, { delay: 100 });
    element.amount = 1;
    expectColor(await centerOf(scene), RED);
    element.shader = null;
    expectColor(await centerOf(scene), LIME);
    const errors = await errorsDuring(() => ((element.shader = '/fixture/none.glsl'), scene.settled()));
    expect(errors.join()).to.match(/none.glsl.*404/);
    expectColor(await centerOf(scene), WHITE);
  });

  it("reports a mistake at the author's line, and draws without the effect", async () => {
    const hook = paint('vec3(1, 0, 0)');
    for (const [glsl, cause] of [
      ['\n/* a\nb */\nvoid color(inout Surface s) {\n s.color = missing;\n}', /line 4.*'missing'/],
      ['\nvoid vertex(inout Surface s) {\n s.position = 1;\n}', /line 2/],
      ['\nfloat own(float x) { return x; }\nvoid glow(inout Surface s) {\n own();\n}', /line 3.*'own'/],
      ['\n\nvoid color(inout Surface s) {\n s.color = vec3(0);', /line 2.*"{" is never closed/],
      ['void color(Surface s) { s.color = vec3(0); }', /line 1.*inout/],
      [paint('float3(1)'), /'float3'.*Use vec3 instead/],
      ['void main() {}', /there is no main/],
      ['void surf(inout Surface s) {}', /none of the hooks/],
      [`uniform float scale; ${hook}`, /"scale", which is taken/],
      [`uniform float title; ${hook}`, /"title", which is taken/],
      [`uniform float aB, a_b; ${hook}`, /"a-b", which is taken/],
      [`\n\nuniform samplerCube map; ${hook}`, /line 2.*"map" is a samplerCube/],
      [`uniform float list[2]; ${hook}`, /array/],
      [`uniform float third = 1.0 / 3.0; ${hook}`, /plain numbers/],
    ]) {
      const content = shader(glsl, '', shader(paint('vec3(0, 1, 0)')));
      const errors = await errorsDuring(async () => expectColor((await draw(content)).center, LIME));
      expect(errors.length, glsl).to.equal(1);
      expect(errors[0]).to.match(cause);
    }
  });

  it('recovers when the text is mended, and reports a mistake that comes back', async () => {
    const scene = await mount(shader(paint('vec3(0, 0, 1)')));
    for (const [value, expected] of [
      ['oops', WHITE],
      ['vec3(1, 0, 0)', RED],
      ['oops', WHITE],
    ]) {
      scene.querySelector('script').firstChild.data = paint(value);
      const errors = await errorsDuring(async () => expectColor(await centerOf(scene), expected));
      expect(errors.length).to.equal(+(value === 'oops'));
    }
  });

  it('reads GLSL that a CMS has been at', async () => {
    const glsl = `// <![CDATA[<br />
      void color(inout Surface s) {</p>
      <p>\u00a0 float x = 1.0 &#8211; 0.6; // red<br>for (int i = 1; i &gt; 0 &#038;&amp; x &lt; 9.0; i&#8211;) x += 0.2;
      s.color = vec3(x, 0, 0); }
      // ]]>`;
    const picture = await draw(
      `<shader-effect shape="plane"><p><script type="x-shader">${glsl}</script></p></shader-effect>`,
    );
    expectColor(picture.center, [153, 0, 0]);
  });

  it('waits for a script that is still being parsed', async () => {
    const frame = document.body.appendChild(document.createElement('iframe'));
    const page = frame.contentDocument;
    const errors = [];
    page.open();
    page.addEventListener('effect-error', ({ message }) => errors.push(message));
    page.write(
      '<!doctype html><body><effect-scene shading="unlit"><shader-effect shape="box" amount="1" ink-color="red">',
    );
    page.write(`<script type="x-shader">${INK.slice(0, -20)}`);
    page.head.append(
      Object.assign(page.createElement('script'), { type: 'module', async: true, src: '/elements/index.ts' }),
    );
    await frame.contentWindow.customElements.whenDefined('shader-effect');
    await frames(3);
    page.write(`${INK.slice(-20)}</script></shader-effect></effect-scene>`);
    page.close();
    expectColor(await centerOf(page.querySelector('effect-scene')), RED);
    frame.remove();
    expect(errors).to.deep.equal([]);
  });
});

describe('defineEffect()', () => {
  it('makes a tag with typed attributes, for markup that is there already too', async () => {
    const scene = await mount('<test-ink shape="plane" amount="50%"></test-ink>');
    const Ink = defineEffect('test-ink', {
      shader: INK,
      attributes: { amount: number(0.25), inkColor: color('blue') },
    });
    expect(scene.firstChild).to.be.instanceOf(Ink);
    expect([scene.firstChild.amount, new Ink().amount]).to.deep.equal([0.5, 0.25]);
    expectColor(await centerOf(scene), [128, 128, 255]);
    expectColor((await draw('<test-ink amount="1"></test-ink>')).center, BLUE);
  });

  it('refuses a name that is taken, and a uniform that nothing sets', () => {
    expect(() => defineEffect('test-a', { shader: '', attributes: { scale: number(1) } })).to.throw('"scale"');
    expect(() => defineEffect('test-b', { shader: INK })).to.throw('"amount"');
    expect(customElements.get('test-a')).to.equal(undefined);
  });

  it('reports a screen pass that does not compile', async () => {
    defineEffect('test-broken', {
      shader: 'void f(inout Surface s) {\n nope; }',
      passes: [{ name: 'f', screen: 'reads' }],
    });
    const content = '<effect-mesh shape="plane" color="lime"></effect-mesh><test-broken></test-broken>';
    const errors = await errorsDuring(async () => expectColor((await draw(content)).center, LIME));
    expect(errors.join()).to.match(/line 2.*nope/);
  });
});
