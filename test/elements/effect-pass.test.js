import { expect } from '@open-wc/testing';
import { defineEffect, flag, picture } from '../../elements/index.ts';
import { countCalls, draw, expectColor, messages, mount, paintedUrl, pictureOf, quadrants } from '../helpers.js';
import { BLUE, errorsDuring, is, LEFT_WALL, LIME, pickAt, RED, shader, WHITE } from './support.js';

const pass = (attributes = '') => `<effect-pass ${attributes}></effect-pass>`;
const flat = (name, color) => `void ${name}(inout Surface s) { s.color = vec3(${color}); }`;
const PLANE = 'shape="plane" color="lime"';
const BEHIND = pass('name="behind" depth-test="greater" depth-write="false"');
const plain = (color) =>
  paintedUrl(2, 2, (context) => Object.assign(context, { fillStyle: color }).fillRect(0, 0, 2, 2));

async function expectSides(scene, left, right) {
  const shown = await pictureOf(scene);
  expectColor(shown.at(-0.25, 0), left);
  expectColor(shown.at(0.25, 0), right);
}

describe('<effect-pass>', () => {
  it('runs just the passes that are there, and follows every change to them', async () => {
    const scene = await mount(LEFT_WALL + shader(flat('behind', '1, 0, 0'), PLANE, BEHIND + pass()));
    const effect = scene.lastChild;
    const [behind, normal] = effect.querySelectorAll('effect-pass');
    await expectSides(scene, RED, LIME);
    effect.opacity = 0.5;
    await expectSides(scene, [128, 0, 128], [128, 255, 128]);
    effect.opacity = 1;
    behind.blend = 'add';
    await expectSides(scene, [255, 0, 255], LIME);
    behind.hidden = true;
    await expectSides(scene, BLUE, LIME);
    behind.hidden = false;
    behind.blend = null;
    normal.remove();
    await expectSides(scene, RED, WHITE);
    expect((await pickAt(scene, 80, 100)).element).to.equal(effect);
    expect(messages).to.deep.equal([]);
  });

  it('finds passes that close themselves, which HTML nests', async () => {
    const passes = '<effect-pass name="behind" depth-test="greater" depth-write="false" /><effect-pass />';
    await expectSides(await mount(LEFT_WALL + shader(flat('behind', '1, 0, 0'), PLANE, passes)), RED, LIME);
  });

  it('gives the normal pass its state, with no GLSL at all', async () => {
    const scene = await mount(`${LEFT_WALL}<shader-effect ${PLANE}>${pass('depth-test="always"')}</shader-effect>`);
    await expectSides(scene, LIME, LIME);
    expect(messages).to.deep.equal([]);
  });

  const grown = (color, by) => `${flat('hull', color)}
    void vertex(inout Surface s) {
    #ifdef PASS_hull
      s.position += s.normal * ${by};
    #endif
    }`;

  it('draws inverted hulls, each by its own effect', async () => {
    const hull = pass('name="hull" cull="front"') + pass();
    const inner = shader(grown('1, 0, 0', 0.1), 'shape="sphere" color="lime"', hull);
    const shown = await draw(shader(grown('0, 0, 1', 0.2), '', hull + inner));
    [LIME, RED, BLUE, WHITE].forEach((color, ring) => expectColor(shown.at(0.45 + ring * 0.1, 0), color));
  });

  it('swells a mesh that has no normals in one piece, and still shades it flat', async () => {
    const corners = ['0 0 0.3', '-0.5 -0.5 0', '0.5 -0.5 0', '0.5 0.5 0', '-0.5 0.5 0'];
    const obj = `${corners.map((corner) => `v ${corner}\n`).join('')}f 1 2 3\nf 1 3 4\nf 1 4 5\nf 1 5 2`;
    const glsl = `void vertex(inout Surface s) { s.position += s.normal * 0.5; }
      void glow(inout Surface s) { s.color = vec3(0, s.normal.y * s.normal.y, 0); }`;
    const shown = await draw(shader(glsl, `src="data:,${encodeURIComponent(obj)}"`));
    expectColor(shown.at(0.62, 0), [0, 0, 0]);
    expectColor(shown.at(0.03, 0.1), shown.at(-0.2, 0.6));
    expect(shown.at(0, 0.3)[1]).to.be.within(30, 100);
  });

  it('keeps the stencil from the normal pass to the next, but not for the next element', async () => {
    const passes = pass('stencil-pass="replace"') + pass('name="hull" depth-test="always" stencil-test="notequal"');
    const ball = (x) => shader(grown('1, 0, 0', 0.1), `shape="sphere" color="lime" position="${x} 0 0"`, passes);
    const shown = await draw(ball(-0.6) + ball(0));
    expectColor(shown.at(0, 0), LIME);
    expectColor(shown.at(0.55, 0), RED);
    expectColor(shown.at(-0.55, 0), RED);
  });

  it('runs a screen pass over what comes before it, and shows no stand-in', async () => {
    const glsl = 'void invert(inout Surface s) { s.color = 1.0 - s.color; }';
    const invert = pass('name="invert" screen');
    await expectSides(await mount(LEFT_WALL + shader(glsl, '', invert)), [255, 255, 0], WHITE);
    expectColor((await draw(shader(glsl, PLANE, pass() + invert))).center, [255, 0, 255]);
    expect(messages).to.deep.equal([]);
    await draw(shader(glsl, PLANE, invert));
    expect(messages.join()).to.contain('its meshes are not drawn');
  });

  it('names what is wrong with a pass, and draws without the effect', async () => {
    const glsl = flat('behind', '1, 0, 0');
    for (const [source, passes, cause] of [
      [glsl, pass('name="behnd"'), /"behnd" has no function.*mean "behind"/],
      [glsl, pass('name="a&#10;#error"'), /has no function/],
      [glsl, pass('screen'), /screen pass needs the name/],
      [flat('glow', 1), pass('name="glow"'), /named after a hook/],
      ['void behind(Surface s) {}', BEHIND, /line 1.*inout/],
    ]) {
      const errors = await errorsDuring(async () => {
        const scene = await mount(shader(source, PLANE, passes));
        expectColor((await pictureOf(scene)).center, LIME);
        expect(scene.shadowRoot.querySelector('#note:not([hidden])').textContent).to.match(cause);
        scene.remove();
      });
      expect(errors).to.have.length(1);
    }
    expect(() => defineEffect('test-stray', { shader: glsl, passes: [{ name: 'behnd' }] })).to.throw('"behnd"');
    await mount(`<xray-view>${pass()}</xray-view>`);
    expect(messages.at(-1)).to.contain('outside a <shader-effect>');
  });
});

describe('show-pass', () => {
  it('draws one pass, by name or number, and warns of any other', async () => {
    const scene = await mount(`${LEFT_WALL}<xray-view ${PLANE} occlusion-color="red"></xray-view>`);
    for (const [name, left, right] of [
      ['hidden', RED, WHITE],
      ['2', BLUE, LIME],
      ['Normal', BLUE, LIME],
      ['3', RED, LIME],
    ]) {
      scene.lastChild.showPass = name;
      await expectSides(scene, left, right);
    }
    await draw('<rim-hover show-pass="rim"></rim-hover>');
    expect(messages.join()).to.match(/"3" is not one of its passes: hidden, normal.*"rim" is not/);
  });

  it('works on an effect whose passes are made by script', async () => {
    const scene = await mount(`<outline-view ${PLANE} outline-color="red" show-pass="outline"></outline-view>`);
    const has = async (color) => (await pictureOf(scene)).find(is(color)).count > 0;
    expect([await has(RED), await has(LIME)]).to.deep.equal([true, false]);
    scene.firstChild.showPass = 1;
    expect([await has(RED), await has(LIME)]).to.deep.equal([false, true]);
  });
});

describe('picture uniforms', () => {
  const ADD = 'uniform sampler2D _InkMap; void color(inout Surface s) { s.color += texture(_InkMap, s.uv).rgb; }';
  const BLACK = 'shape="plane" color="black"';

  it('take a URL, with v pointing up, and compile nothing when it changes', async () => {
    const scene = await mount(shader(ADD, `${BLACK} ink-map="${quadrants()}"`));
    const shown = await pictureOf(scene);
    expectColor(shown.at(-0.25, 0.25), RED);
    expectColor(shown.at(-0.25, -0.25), BLUE);
    const compiles = await countCalls(['compileShader'], async () => {
      scene.firstChild.setAttribute('ink-map', plain('rgb(51 102 153)'));
      expectColor((await pictureOf(scene)).center, [51, 102, 153]);
      const errors = await errorsDuring(() => ((scene.firstChild._InkMap = '/fixture/none.png'), scene.settled()));
      expect(errors.join()).to.match(/none.png.*404/);
      expectColor((await pictureOf(scene)).center, WHITE);
    });
    expect(compiles).to.equal(0);
  });

  it('stay apart on elements with one source, side by side or nested', async () => {
    const inked = (color, attributes, content) => shader(ADD, `ink-map="${plain(color)}" ${attributes}`, content);
    const pair = inked('red', `${BLACK} position="-0.5 0 0"`) + inked('lime', `${BLACK} position="0.5 0 0"`);
    await expectSides(await mount(inked('blue', '', pair)), [255, 0, 255], [0, 255, 255]);
  });

  it('work in a screen pass, and in a tag of your own with a default', async () => {
    const attributes = { paper: picture(plain('blue')) };
    const glsl = 'uniform sampler2D paper; void print(inout Surface s) { s.color += texture(paper, s.uv).rgb; }';
    defineEffect('test-paper', { shader: glsl, attributes, passes: [{ name: 'print', screen: 'reads' }] });
    const scene = await mount(`<effect-mesh ${PLANE}></effect-mesh><test-paper></test-paper>`);
    expectColor((await pictureOf(scene)).center, [0, 255, 255]);
    scene.lastChild.paper = plain('red');
    expectColor((await pictureOf(scene)).center, [255, 255, 0]);
  });
});

describe('what hooks are given', () => {
  it('has the position in the axes of the element, and in the box of what it covers', async () => {
    const glsl = 'void color(inout Surface s) { s.color = vec3(sat(s.local.x), s.bounds.xy + 0.5); }';
    const plane = '<effect-mesh shape="plane" position="0.5 0 0"></effect-mesh>';
    const shown = await draw(shader(glsl, 'position="0 -1 0" rotation="0 0 90" scale="2"', plane));
    expectColor(shown.at(0.6, 0.5), [191, 191, 51], 3);
  });

  it('lets them set the finish, and read the light', async () => {
    const lit = 'shading="pbr" shadows="none"';
    const glsl = 'void color(inout Surface s) { s.metalness = 1.0; s.roughness = 0.2; }';
    const metal = await draw(
      '<effect-mesh shape="sphere" color="gold" metalness="1" roughness="0.2"></effect-mesh>',
      lit,
    );
    expectColor((await draw(shader(glsl, 'shape="sphere" color="gold"'), lit)).at(0.2, 0.2), metal.at(0.2, 0.2));
    const light = 'void color(inout Surface s) { s.color = vec3(0); s.emissive = lightColor * lightDirection.y; }';
    const shown = await draw(
      shader(light),
      'shading="lambert" shadows="none" light-direction="0 3 4" light-color="#f80"',
    );
    expectColor(shown.center, [153, 82, 0]);
  });

  it('has the automatic camera leave room for `reach`', async () => {
    const glsl = 'void vertex(inout Surface s) { s.position += s.normal * 0.5; }';
    const scene = await mount(shader(glsl, 'shape="sphere" color="red"'), '', 'shading="unlit"');
    expect((await pictureOf(scene)).find().left).to.equal(0);
    scene.firstChild.reach = 0.5;
    expect((await pictureOf(scene)).find().left).to.be.within(1, 40);
  });
});

describe('an effect whose function throws', () => {
  const throwing = (values) => {
    if (values.broken) throw new RangeError('no good');
    return false;
  };
  for (const [name, definition] of Object.entries({
    derive: { derive: ({ values }) => throwing(values) },
    animated: { animated: throwing },
    reach: { reach: throwing },
    layer: { passes: [{ depthTest: 'never', readsLayer: throwing }] },
  })) {
    it(`is left out alone, with an error, until it is mended: ${name}`, async () => {
      const tag = `test-throws-${name}`;
      defineEffect(tag, { shader: flat('color', '1, 0, 0'), attributes: { broken: flag() }, ...definition });
      const plane = (x, more) => `<${tag} ${PLANE} position="${x} 0 0" ${more}></${tag}>`;
      let scene;
      const errors = await errorsDuring(async () => (scene = await mount(plane(-0.5, 'broken') + plane(0.5, ''))));
      expect(errors).to.deep.equal(['The effect is left out, because it threw RangeError: no good']);
      await expectSides(scene, LIME, RED);
      scene.firstChild.broken = false;
      await expectSides(scene, RED, RED);
      expect(scene.shadowRoot.querySelector('#note').hidden).to.equal(true);
    });
  }
});
