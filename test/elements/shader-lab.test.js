import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import {
  addMarkup,
  countCalls,
  draw,
  DRAW_CALLS,
  expectColor,
  messages,
  mount,
  paintedUrl,
  pictureOf,
  quadrants,
} from '../helpers.js';
import { concat } from '../load/files.js';
import { serveFiles } from '../load/support.js';
import { until } from '../tools/until.js';
import { bytes, flat, lab, labWith, pass, PLANE, shaderOf, toLinear, toSrgb } from './lab-support.js';
import { BLUE, errorsDuring, expectIdle, LIME, RED, WHITE } from './support.js';

const centerOf = async (scene) => (await pictureOf(scene)).center;

const TINTED = shaderOf(
  pass('return _RimColor * _Scale;', { head: 'float4 _RimColor; float _Scale;' }),
  '[Header(Look)] _RimColor ("Rim colour", Color) = (1, 0, 0, 1) _Ink ("Ink", Color) = (0, 0, 0, 1) _Scale ("Strength", Range(0, 2)) = 1 [HideInInspector] _Id ("Id", Int) = 0',
);
const textured = (properties, name = '_MainTex') =>
  shaderOf(
    pass(`return tex2D(${name}, TRANSFORM_TEX(i.uv, ${name}));`, { head: `sampler2D ${name}; float4 ${name}_ST;` }),
    properties,
  );

describe('<shader-lab> properties', () => {
  it('are attributes by either name, and properties, and compile nothing when they change', async () => {
    const scene = await mount(labWith(TINTED));
    const element = scene.firstChild;
    expectColor(await centerOf(scene), RED);
    const compiled = await countCalls(['compileShader'], async () => {
      element.setAttribute('rim-color', 'lime');
      expectColor(await centerOf(scene), LIME);
      element.setAttribute('_Scale', '0.4');
      expectColor(await centerOf(scene), bytes(0, 0.4, 0));
      element.removeAttribute('rim-color');
      element.setAttribute('_RimColor', '(0, 0, 2)');
      expectColor(await centerOf(scene), bytes(0, 0, 0.8));
      element._Scale = 0.1;
      expectColor(await centerOf(scene), bytes(0, 0, 0.2));
    });
    expect(compiled).to.equal(0);
    expect(element.scale, "the element's own scale").to.deep.equal([2, 2, 2]);
    expect(messages).to.deep.equal([]);
    await expectIdle(scene);
  });

  it('differ between elements that share a draw', async () => {
    const row = ['red', 'lime', 'blue'].map((color, at) =>
      labWith(TINTED, `shape="sphere" scale="0.6" position="${at - 1} 0 0" rim-color="${color}"`),
    );
    const [one, three] = [await mount(row[0]), await mount(row.join(''))];
    let picture;
    const drawsOf = (scene) => countCalls(DRAW_CALLS, async () => (picture = await pictureOf(scene)));
    const alone = await drawsOf(one);
    expect(await drawsOf(three)).to.equal(alone);
    [RED, LIME, BLUE].forEach((color, at) => expectColor(picture.at(at - 1, 0), color));
  });

  it("take a texture from a URL, from the part, or from the shader's default", async () => {
    const text = textured('_MainTex ("Texture", 2D) = "black" {}');
    for (const attribute of ['_MainTex', 'main-tex', 'texture']) {
      const picture = await draw(labWith(text, `${PLANE} ${attribute}="${quadrants()}"`));
      expectColor(picture.at(-0.5, 0.5), RED);
      expectColor(picture.at(-0.5, -0.5), BLUE);
    }
    expectColor(
      (await draw(labWith(text, `${PLANE} texture="${quadrants()}" _MainTex_ST="0.4 0.4 0.55 0.55"`))).at(-0.5, -0.5),
      LIME,
    );
    expectColor((await draw(labWith(text))).center, [0, 0, 0]);
    const other = textured('_Mask ("Mask", 2D) = "bump" {}', '_Mask');
    expectColor((await draw(labWith(other, `${PLANE} texture="${quadrants()}"`))).center, bytes(0.5, 0.5, 1));
    expect(messages).to.deep.equal([]);
  });

  it('are sampled as a SamplerState is named', async () => {
    const head = 'Texture2D _MainTex; SamplerState my_point_clamp_sampler, sampler_MainTex;';
    const body =
      'return i.uv.y > 0.5 ? _MainTex.Sample(my_point_clamp_sampler, float2(1.2, 0.55)) : _MainTex.Sample(sampler_MainTex, float2(1.25, 0.5));';
    const picture = await draw(lab(pass(body, { head }), `${PLANE} _MainTex="${quadrants(2)}"`));
    expectColor(picture.at(0, 0.5), LIME);
    expectColor(picture.at(0, -0.5), bytes(0.5, 0, 0.5));
  });

  it('take a column of slices for a 3D texture or an array', async () => {
    const column = paintedUrl(2, 4, (context) =>
      ['red', 'blue'].forEach((fillStyle, at) => Object.assign(context, { fillStyle }).fillRect(0, at * 2, 2, 2)),
    );
    const head = 'sampler3D _Volume; UNITY_DECLARE_TEX2DARRAY(_Layers);';
    const body = 'return i.uv.y > 0.5 ? tex3D(_Volume, 0.5) : UNITY_SAMPLE_TEX2DARRAY(_Layers, float3(i.uv, 1));';
    const picture = await draw(lab(pass(body, { head }), `${PLANE} volume="${column}" layers="${column}"`));
    expectColor(picture.at(0, 0.5), bytes(0.5, 0, 0.5));
    expectColor(picture.at(0, -0.5), BLUE);
  });

  it('switch keywords and render state', async () => {
    const head =
      '#pragma shader_feature _GLOW_ON\n#pragma multi_compile _MODE_A _MODE_B\n#pragma multi_compile _ EXTRA';
    const body = ['_GLOW_ON', '_MODE_B', 'EXTRA']
      .map((name, at) => `\n#ifdef ${name}\nc[${at}] = 1;\n#endif\n`)
      .join('');
    const properties =
      '[Toggle] _Glow ("Glow", Float) = 1 [KeywordEnum(A, B)] _Mode ("Mode", Float) = 0 [Enum(UnityEngine.Rendering.CullMode)] _Cull ("Cull", Float) = 2';
    const scene = await mount(
      labWith(shaderOf(pass(`float4 c = 0; ${body} return c;`, { head, state: 'Cull [_Cull]' }), properties)),
    );
    const after = (name, value) => (scene.firstChild.setAttribute(name, value), centerOf(scene));
    expectColor(await centerOf(scene), RED);
    expectColor((await draw(scene.innerHTML.replace('shape', 'mode="B" shape'))).center, [255, 255, 0]);
    expectColor(await after('glow', '0'), [0, 0, 0]);
    expectColor(await after('mode', 'b'), LIME);
    expectColor(await after('keywords', 'EXTRA'), [0, 255, 255]);
    expectColor(await after('_Cull', '1'), WHITE);
    expectColor(await after('_Cull', 'Off'), [0, 255, 255]);
    expect(messages).to.deep.equal([]);
  });

  it('include uniforms that a script would set: numbers, matrices and arrays', async () => {
    const head = 'float _Amount; float4x4 _Turn; float2 _Points[3]; int _Last;';
    const text = pass('return float4(_Amount, mul(_Turn, float4(0, 1, 0, 0)).x, _Points[_Last].y, 1);', { head });
    const set = (x, points) =>
      `shape="plane" position="${x} 0 0" amount="0.2" _Turn="0 0.4 0 0 1 0" points="${points}" last="2"`;
    const picture = await draw(lab(text, set(-0.6, '0 0, 0 0, 1 0.6')) + lab(text, set(0.6, '0 0 0 0 0 1')));
    expectColor(picture.at(-0.6, 0), bytes(0.2, 0.4, 0.6));
    expectColor(picture.at(0.6, 0), bytes(0.2, 0.4, 1));
  });

  it('are converted in a linear colour space, and so is the result', async () => {
    const picture = await draw(labWith(TINTED, `${PLANE} color-space="linear" rim-color="0.6 0.6 0.6" _Scale="0.5"`));
    expectColor(picture.center, bytes(...Array(3).fill(toSrgb(toLinear(0.6) / 2))));
  });

  it('are known by their own names whatever those are, and a misspelt one is pointed out', async () => {
    const text = shaderOf(pass('return float4(PixelSnap, size, 0, 1);', { head: 'float PixelSnap, size;' }));
    expectColor(
      (await draw(labWith(text, `${PLANE} PixelSnap="0.2" _size="0.4" _Nope="1"`))).center,
      bytes(0.2, 0.4, 0),
    );
    expect(messages).to.deep.equal(['<shader-lab> has no property "_nope". The shader has PixelSnap, _size.']);
  });

  it('can be animated by either name', async () => {
    const animation = (name) =>
      `<effect-animate attribute="${name}" from="0" to="1" duration="2" easing="linear"></effect-animate>`;
    expectColor((await draw(labWith(TINTED, PLANE, animation('_Scale')), 'time="0.5"')).center, bytes(0.25, 0, 0));
    expect(messages).to.deep.equal([]);
  });

  it('make controls, with their labels and ranges', async () => {
    await mount(labWith(TINTED, `id="it" ${PLANE}`));
    const panel = addMarkup('<effect-controls for="it"></effect-controls>').firstChild;
    await until(() => panel.shadowRoot?.textContent.includes('Strength'));
    const names = [...panel.shadowRoot.querySelectorAll('.lil-name')].map(({ textContent }) => textContent.trim());
    expect(names).to.deep.equal(['Rim colour', 'Ink', 'Strength']);
  });
});

describe('<shader-lab> files', () => {
  const including = (path) => shaderOf(pass('return paint();', { head: `#include "${path}"` }));

  it('reads a file as a Windows editor in Japan saved it', async () => {
    // The second byte of this character in Shift-JIS is a backslash.
    const [before, after] = shaderOf(pass('// @\nreturn float4(0, 1, 0, 1);'))
      .replaceAll('\n', '\r\n')
      .replace('SubShader ', 'subshader\u00a0')
      .split('@');
    const url = await serveFiles({ 'a.shader': concat('\ufeff', before, Uint8Array.of(0x95, 0x5c), after) });
    expectColor((await draw(`<shader-lab shader="${url}" ${PLANE}></shader-lab>`)).center, LIME);
    expect(messages).to.deep.equal([]);
  });

  it('finds includes beside the file, beside each other, and in the page', async () => {
    const url = await serveFiles({
      'a.shader': including('lib/Paint.cginc'),
      'lib/Paint.cginc': '#include "Assets/Shaders/Ink.cginc"\nfloat4 paint() { return INK; }',
      'lib/Ink.cginc': '#define INK float4(0, 0, 1, 1)',
    });
    expectColor((await draw(`<shader-lab shader="${url}" ${PLANE}></shader-lab>`)).center, BLUE);
    const named = '<script type="x-shader" name="paint.cginc">float4 paint() { return float4(1, 0, 0, 1); }</script>';
    expectColor((await draw(labWith(including('Lib/Paint.cginc'), PLANE, named))).center, RED);
    expect(messages).to.deep.equal([]);
  });

  it('finds the shader of a UsePass by its name, or in uses', async () => {
    const other = (name) => shaderOf(flat('1,0,0,1') + flat('0,1,0,1', 'Name "Body"'), '', name);
    const url = await serveFiles({
      'a.shader': shaderOf('UsePass "Mine/Toon Body/BODY" UsePass "Legacy Shaders/VertexLit/SHADOWCASTER"'),
      'ToonBody.shader': other('Mine/Toon Body'),
      'b.shader': shaderOf('UsePass "Mine/Hidden/BODY"'),
      'c.shader': other('Mine/Hidden'),
    });
    expectColor((await draw(`<shader-lab shader="${url}" ${PLANE}></shader-lab>`)).center, LIME);
    const [b, c] = ['b', 'c'].map((name) => url.replace('a.shader', `${name}.shader`));
    expectColor((await draw(`<shader-lab shader="${b}" uses="${c}" ${PLANE}></shader-lab>`)).center, LIME);
    expect(messages).to.deep.equal([]);
  });

  it("reports a mistake at the author's file and line, and draws the meshes without the shader", async () => {
    const url = await serveFiles({
      'a.shader': 'Shader "A" {\nSubShader {\nPass {\nCull Sideways\n} } }',
      'b.shader': including('Bad.cginc'),
      'Bad.cginc': '\n\nfloat4 paint() { return nothing; }',
      'c.shader': including('Gone.cginc'),
      'd.shader': shaderOf(pass('return 1;', { head: '#pragma geometry grow' })),
    });
    const expected = {
      a: /^a\.shader does not compile at line 4: .*Sideways/,
      b: /Bad\.cginc, line 3: .*nothing/,
      c: /^c\.shader does not compile at line 6: .*"Gone\.cginc"/,
      d: /^d\.shader does not compile at line 6: .*geometry/i,
    };
    for (const [name, pattern] of Object.entries(expected)) {
      const markup = `<shader-lab shader="${url.replace('a.shader', `${name}.shader`)}" ${PLANE} color="blue"></shader-lab>`;
      const errors = await errorsDuring(async () => expectColor((await draw(markup)).at(0.8, 0.8), BLUE));
      expect(errors).to.have.length(1);
      expect(errors[0]).to.match(pattern);
    }
  });

  it("reports what only the GPU refuses as the shader's fault, and keeps the effects around it", async () => {
    const names = Array.from({ length: 200 }, (_, at) => `_T${at}`);
    const reads = names.map((name) => `c += tex2D(${name}, i.uv);`).join('');
    // The gradient replaces its colour, so without the clip a driver may drop every read.
    const greedy = pass(`float4 c = 0; ${reads} clip(c.r + 1); return c;`, {
      head: `sampler2D ${names};`,
    });
    const markup = `<height-gradient up-color="lime" down-color="lime">${lab(greedy)}</height-gradient>`;
    const errors = await errorsDuring(async () => expectColor((await draw(markup)).center, LIME));
    expect(errors).to.have.length(1);
    expect(errors[0]).to.match(/^The shader does not compile on this GPU/);
  });

  it('follows a change of its text, and keeps the values that were set', async () => {
    const scene = await mount(labWith(TINTED));
    scene.firstChild._Scale = 0.4;
    const script = scene.querySelector('script');
    script.textContent = 'Shader "Broken" {';
    await scene.settled();
    script.textContent = TINTED.replace('_RimColor *', '_RimColor.gbra *');
    expectColor(await centerOf(scene), bytes(0, 0, 0.4));
  });
});

describe('<effect-source> for <shader-lab>', () => {
  it('edits several elements at once, and marks a mistake', async () => {
    const text = 'Shader "A" { SubShader { Pass {\nColor (1, 0, 0, 1)\n} } }';
    const scene = await mount(
      ['a', 'b'].map((id, at) => labWith(text, `id="${id}" shape="plane" position="${at - 0.5} 0 0"`)).join(''),
    );
    const host = addMarkup('<effect-source for="a b" editable></effect-source>').firstChild;
    const $ = (selector) => host.shadowRoot?.querySelector(selector);
    await until(() => $('.cm-content'));
    $('.cm-content').focus();
    for (const press of ['ArrowDown', 'End']) await sendKeys({ press });
    await sendKeys({ type: ' ColorMask' });
    await until(() => $('#status').textContent.startsWith('Line 3'));
    const edited = new Promise((resolve) => host.addEventListener('effect-edit', resolve));
    await sendKeys({ type: ' 0' });
    await edited;
    expect((await pictureOf(scene)).find().count).to.equal(0);
  });

  it('fetches what an edit includes', async () => {
    const url = await serveFiles({
      'a.shader': shaderOf(flat('1,0,0,1')),
      'Ink.cginc': '#define INK float4(0, 0, 1, 1)',
    });
    const scene = await mount(`<shader-lab id="it" shader="${url}" ${PLANE}></shader-lab>`);
    const host = addMarkup('<effect-source for="it" editable></effect-source>').firstChild;
    await until(() => host.shadowRoot?.querySelector('.cm-content'));
    host.editedText = shaderOf(pass('return INK;', { head: '#include "Ink.cginc"' }));
    await until(async () => (await centerOf(scene))[2] === 255);
    expectColor(await centerOf(scene), BLUE);
    expect(host.shadowRoot.querySelector('#status').textContent).to.equal('');
  });
});
