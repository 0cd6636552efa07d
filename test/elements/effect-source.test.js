import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { minifyGlsl } from '../../src/build/minify-glsl.ts';
import { onDemand } from '../../src/dom/registry.ts';
import { setAsReader } from '../../src/dom/reader-changes.ts';
import { addMarkup, expectColor, frames, messages, mount, pictureOf } from '../helpers.js';
import { putFixture } from '../tools/client.js';
import { BLUE, LEFT_WALL, LIME, RED, shader, WHITE } from './support.js';
import { until } from '../tools/until.js';

const GLSL = `
    // <b>Paint</b> it.
    void color(inout Surface s) {
      s.color = vec3(1, 0, 0);
    }
  `;
const centerOf = async (scene) => (await pictureOf(scene)).center;

/** An `<effect-source>` for the element `#it`, once it shows `ready`. */
async function addSource(attributes = '', ready = attributes.includes('editable') ? '.cm-content' : 'pre') {
  const host = addMarkup(`<effect-source ${attributes} for="it"></effect-source>`).firstChild;
  const $ = (selector) => host.shadowRoot?.querySelector(selector);
  await until(() => $(ready));
  return { host, $ };
}

async function chord(held, press) {
  for (const keys of [{ down: held }, { press }, { up: held }]) await sendKeys(keys);
}

/** Types at the end of a line, counted from 1. */
async function typeAt({ $ }, line, text) {
  $('.cm-content').focus();
  await chord('Control', 'Home');
  while (--line) await sendKeys({ press: 'ArrowDown' });
  await sendKeys({ press: 'End' });
  await sendKeys({ type: text });
}

describe('<effect-source>', () => {
  it('shows GLSL as text, follows changes to it, and fetches no editor', async () => {
    const scene = await mount(shader(GLSL, 'id="it" shape="plane"'));
    const { host, $ } = await addSource();
    expect($('pre').textContent).to.equal(GLSL.replaceAll('\n    ', '\n').trim());
    expect($('pre b')).to.equal(null);
    await expect(host).to.be.accessible();
    expect(performance.getEntriesByType('resource').filter(({ name }) => /editor|codemirror/.test(name))).to.be.empty;

    scene.firstChild.shader = await putFixture('wrong.glsl', 'void color(inout Surface s) {\n  oops;\n}');
    await until(() => $('.wrong'));
    expect($('.wrong').textContent).to.match(/^ {2}oops;\n.*'oops'/);
  });

  it('shows every built-in effect as it was written', async () => {
    await Promise.all([...onDemand.values()].map((load) => load()));
    const five = ['xray-view', 'depth-fade-mesh', 'height-gradient', 'rim-hover', 'lava-scroll'];
    const tags = [...five, ...onDemand.keys()].filter((tag) => customElements.get(tag).effect?.shader);
    const holder = addMarkup('<effect-scene hidden><rim-hover id="it"></rim-hover></effect-scene>').firstChild;
    const { $ } = await addSource();
    for (const tag of tags) {
      holder.innerHTML = `<${tag} id="it"></${tag}>`;
      await until(() => $('#header b').textContent === `<${tag}>`);
      const { textContent } = $('pre');
      expect(textContent, tag).to.match(/inout Surface s\) {\n/);
      expect(minifyGlsl(textContent), tag).to.equal(customElements.get(tag).effect.shader);
    }
  });

  it('lists the passes, and shows one alone when it is pressed', async () => {
    const scene = await mount(
      `${LEFT_WALL}<xray-view id="it" shape="plane" color="lime" occlusion-color="red"></xray-view>`,
    );
    const { $ } = await addSource();
    const [first, second] = $('#passes').children;
    expect(first.textContent).to.contain('Pass 1: hidden depth-test="greater" depth-write="false"');
    for (const [button, left, right] of [
      [first, RED, WHITE],
      [second, BLUE, LIME],
      [second, RED, LIME],
    ]) {
      button.focus();
      await sendKeys({ press: 'Enter' });
      const picture = await pictureOf(scene);
      expectColor(picture.at(-0.25, 0), left);
      expectColor(picture.at(0.25, 0), right);
      expect(button.getAttribute('aria-pressed')).to.equal(String(scene.lastChild.hasAttribute('show-pass')));
    }
  });

  it("shows a reader's edits, marks a mistake at its line and keeps the last good picture", async () => {
    const scene = await mount(shader(GLSL, 'id="it" shape="plane"', '<effect-pass></effect-pass>'));
    const source = await addSource('editable');
    const { host, $ } = source;
    // As a site's key for its search does.
    host.parentNode.addEventListener('keydown', (event) => event.key === '/' && event.preventDefault());
    await typeAt(source, 3, 's.color.b=1./1.;');
    await until(() => $('#header [aria-disabled=false]'));
    expectColor(await centerOf(scene), [255, 0, 255]);

    await sendKeys({ type: 'oops;' });
    await until(() => $('.wrong'));
    expect($('.wrong').textContent).to.contain('oops;');
    expect($('[role=status]').textContent).to.match(/^Line 3: .*oops/);
    expectColor(await centerOf(scene), [255, 0, 255]);
    await expect(host).to.be.accessible();

    for (let key = 0; key < 5; key++) await sendKeys({ press: 'Backspace' });
    await until(() => !$('.wrong'));
    scene.querySelector('effect-pass').cull = 'none';
    await frames();
    expectColor(await centerOf(scene), [255, 0, 255]);
    expect(scene.querySelector('script').text).to.equal(GLSL);

    await chord('Shift', 'Tab');
    expect(host.shadowRoot.activeElement).to.equal($('#header button'));
    await sendKeys({ press: 'Enter' });
    expectColor(await centerOf(scene), RED);
    expect(messages).to.deep.equal([]);
  });

  it('edits one element of a built-in tag, whose new uniforms get attributes', async () => {
    const plane = (more) => `<height-gradient ${more} shape="plane" up-color="red" down-color="red"></height-gradient>`;
    const scene = await mount(plane('id="it" position="-0.5 0 0"') + plane('position="0.5 0 0"'));
    const source = await addSource('editable');
    await typeAt(source, 1, 'uniform float b=1.;void glow(inout Surface s){s.color.b=b;}');
    await until(() => scene.firstChild.b === 1 && !source.$('.wrong'));
    scene.firstChild.setAttribute('b', '0.4');
    const picture = await pictureOf(scene);
    expectColor(picture.at(-0.5, 0), [255, 0, 102]);
    expectColor(picture.at(0.5, 0), RED);
    source.host.editable = false;
    await until(() => source.$('pre'));
    expectColor((await pictureOf(scene)).at(-0.5, 0), RED);
  });

  it('drives several elements, and gives each its own shader back', async () => {
    const scene = await mount(
      shader(GLSL, 'id="it" shape="plane" position="-0.5 0 0"') +
        shader(GLSL.replace('1, 0, 0', '0, 0, 1'), 'id="twin" shape="plane" position="0.5 0 0"'),
    );
    const source = await addSource('editable for="it, twin"');
    const edited = [];
    source.host.addEventListener('effect-edit', ({ element }) => edited.push(element.id));
    const expectColors = async (...colors) => {
      const picture = await pictureOf(scene);
      colors.forEach((color, at) => expectColor(picture.at(at - 0.5, 0), color));
    };
    source.host.editedText = GLSL.replace('1, 0, 0', '0, 1, 0');
    await until(() => edited.length);
    expect(edited).to.eql(['it', 'twin']);
    expect(source.$('.cm-content').textContent).to.contain('0, 1, 0');
    await expectColors(LIME, LIME);
    source.$('#header button').click();
    await expectColors(RED, BLUE);
    expect(source.host.editedText).to.equal(null);
    await typeAt(source, 1, '!');
    expect(source.host.editedText).to.contain('it.!');
    expect(messages).to.eql([]);
  });

  it('takes its name and its highlighting from the element’s language', async () => {
    const scene = await mount('<rim-hover id="it" shape="plane"></rim-hover>');
    const element = scene.firstChild;
    const language = { name: 'ShaderLab', keywords: /Pass|do/, types: /half4/ };
    element.shaderSource = {
      text: 'Pass { half4 vec4 dot }',
      language,
      effectWith: () => element.node.effect,
      use() {},
    };
    const { $ } = await addSource();
    const words = [...$('pre').querySelectorAll('.keyword, .type')].map(({ textContent }) => textContent);
    expect([$('pre').getAttribute('aria-label'), ...words]).to.eql(['ShaderLab of rim-hover', 'Pass', 'half4']);
  });

  it('marks a misspelt hook, and a missing semicolon on the line that lacks it', async () => {
    await mount(shader(GLSL, 'id="it" shape="plane"'));
    const { host, $ } = await addSource('editable');
    const statusOf = async (text) => {
      host.editedText = text;
      await host.updateComplete;
      return $('#status').textContent;
    };
    const glow = '\nvoid glow(inout Surface s) {}';
    expect(await statusOf(`${glow}\nvoid colour(inout Surface s) {}`)).to.match(
      /^Line 3: "colour" never runs: .* Did you mean "color"\?$/,
    );
    expect($('.wrong').textContent).to.contain('colour');
    expect(await statusOf('void colour(inout Surface s) {}')).to.contain('Did you mean "color"?');
    for (const text of [
      `uniform vec3 tint // red\n${glow}`,
      `uniform float power = 1.0\nuniform float other;${glow}`,
      `const float power = 1.0\n\n// Then:${glow}`,
      'void glow(inout Surface s) { s.color = vec3(1)\n\n  s.alpha = 1.0; }',
      'void glow(inout Surface s) { s.alpha = 1.\n}',
    ]) {
      expect(await statusOf(text), text).to.match(/^Line 1: ";" is missing/);
    }
    expect(await statusOf(`uniform highp float a,\n  b =\n float(2);${glow}`)).not.to.contain('missing');
  });

  it('takes back, on Reset, what the reader set for uniforms of their own', async () => {
    const scene = await mount(shader(`uniform float kept, retyped;${GLSL}`, 'id="it" shape="plane" retyped="2"'));
    const element = scene.firstChild;
    const { host, $ } = await addSource('editable');
    host.editedText = `uniform float kept, added; uniform vec2 retyped;${GLSL}`;
    await host.updateComplete;
    for (const [name, text] of Object.entries({ kept: '1', added: '1', retyped: '3 4' })) {
      setAsReader(element, name, text, host);
    }
    $('#header button').click();
    await scene.settled();
    expect(['kept', 'added', 'retyped'].map((name) => element.getAttribute(name))).to.eql(['1', null, '2']);
    expect(messages).to.eql([]);
  });

  it('lets the reader mend GLSL that was wrong from the start', async () => {
    const scene = await mount(shader(GLSL.replace(';', ''), 'id="it" shape="plane"'));
    const source = await addSource('editable', '.cm-line.wrong');
    await typeAt(source, 3, ';');
    await until(() => !source.$('.wrong'));
    expectColor(await centerOf(scene), RED);
    expect(scene.shadowRoot.querySelector('#note').hidden).to.equal(true);
  });
});
