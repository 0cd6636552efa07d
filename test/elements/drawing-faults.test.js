import { expect } from '@open-wc/testing';
import { defineDrawing, flag, number } from '../../elements/index.ts';
import { currentGpu } from '../../src/gl/context.ts';
import { difference, draw, expectColor, glCalls, messages, mount, pictureOf, quadrants } from '../helpers.js';
import { BLUE, drawsIn, RED, until } from '../page/support.js';
import { drawing, fill, frag, square, textured, tinted, wall } from './drawings.js';

describe('a drawing that misbehaves', () => {
  const others = (middle) => `${wall('color="blue" position="-0.8 0.8 0"')}${middle}
    ${wall(`texture="${quadrants()}" position="0.8 0.8 0"`)}${tinted('position="0.8 -0.8 0"')}
    <xray-view shape="sphere" position="-0.8 0.4 -1" occlusion-color="rgb(0 255 0 / 50%)"></xray-view>
    <outline-view shape="box" size="0.5" position="-0.8 -0.8 0"></outline-view>`;

  it('harms no other element by what it leaves set or clears', async () => {
    const messy = drawing((regl) => {
      const gl = regl._gl;
      const framebuffer = regl.framebuffer(4);
      const mark = fill(regl, {
        frag: frag('vec4(1)'),
        colorMask: [false, false, false, false],
        stencil: { enable: true, func: { cmp: 'always', ref: 1 }, op: { zpass: 'replace' } },
      });
      return () => {
        regl.clear({ color: [0, 0, 0, 1], depth: 0 });
        mark();
        regl.clear({ color: [0, 0, 0, 1], framebuffer });
        for (const name of [gl.SCISSOR_TEST, gl.BLEND, gl.RASTERIZER_DISCARD, gl.SAMPLE_COVERAGE]) gl.enable(name);
        gl.sampleCoverage(0, false);
        gl.viewport(0, 0, 1, 1);
        gl.depthRange(0.9, 1);
        gl.stencilMask(0);
        gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
        gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, null);
        gl.useProgram(null);
        for (let at = 0; at < 16; at++) {
          gl.activeTexture(gl.TEXTURE0 + at);
          gl.bindTexture(gl.TEXTURE_2D, null);
          gl.enableVertexAttribArray(at);
          gl.vertexAttribDivisor(at, 1);
          gl.vertexAttrib4f(at, 0.3, 0.3, 0.3, 0.3);
        }
      };
    });
    const expected = await draw(others(''));
    expect(difference(await draw(others(messy())), expected)).to.equal(0);
    expect(difference(await draw(others('')), expected)).to.equal(0);
    expect(messages).to.eql([]);
  });

  it('is left out if it throws, even inside a scope, until an attribute changes', async () => {
    const fragile = drawing(
      (regl) => {
        const offscreen = regl({ framebuffer: regl.framebuffer(4), colorMask: [false, false, false, false] });
        const command = square(regl, {});
        return ({ broken }) => (broken ? offscreen(() => regl.poll().nothing) : command());
      },
      { attributes: { broken: flag() } },
    );
    const scene = await mount(others(fragile('broken') + fragile('scale="0.3"')));
    expect(messages).to.have.length(1);
    expect(messages[0]).to.contain(fragile.tag).and.to.contain('TypeError');
    expect(difference(await pictureOf(scene), await draw(others(fragile('scale="0.3"'))))).to.equal(0);
    scene.querySelector('[broken]').broken = false;
    expectColor((await pictureOf(scene)).at(0.25, -0.25), RED);
  });

  it('is told what is wrong with its command', async () => {
    const mistakes = {
      'must return a function': () => {},
      'uniform "tint"': (regl) => square(regl, { frag: frag('tint', 'uniform vec4 tint;') }),
      reddish: (regl) => square(regl, { frag: frag('reddish') }),
    };
    for (const [words, create] of Object.entries(mistakes)) {
      expectColor((await draw(drawing(create)() + wall('color="blue"'))).center, BLUE);
      expect(messages.splice(0).join()).to.contain(words);
    }
    expect(() => defineDrawing('test-taken', { attributes: { scale: number(1) }, create() {} })).to.throw('"scale"');
    expectColor((await draw(drawing((regl) => square(regl, {}), { bounds: [0, 1] })())).center, RED);
    expect(messages.join()).to.contain('[[x, y, z], [x, y, z]]');
  });
});

describe("a drawing's resources", () => {
  let created = 0;
  const stocked = drawing((regl) => {
    created++;
    const framebuffer = regl.framebuffer(4);
    const paint = fill(regl, { frag: frag('vec4(0, 0, 1, 1)'), framebuffer });
    paint();
    return textured(regl, framebuffer);
  });
  const KINDS = ['Buffer', 'Texture', 'Framebuffer', 'Renderbuffer', 'Program', 'Shader', 'VertexArray'];
  const alive = () => KINDS.map((kind) => (glCalls[`create${kind}`] ?? 0) - (glCalls[`delete${kind}`] ?? 0));

  it('are made once for all its elements, and freed with the last', async () => {
    const [scene, second] = [await mount(wall('position="1 1 0"')), await mount(wall('position="1 1 0"'))];
    const before = alive();
    created = 0;
    for (const each of [scene, second]) each.insertAdjacentHTML('beforeend', stocked() + stocked());
    await Promise.all([scene.settled(), second.settled()]);
    for (const element of scene.querySelectorAll(stocked.tag)) element.remove();
    for (const element of second.querySelectorAll(stocked.tag)) element.hidden = true;
    await Promise.all([scene.settled(), second.settled()]);
    second.lastChild.hidden = false;
    expectColor((await pictureOf(second)).center, BLUE);
    expect(created).to.equal(1);
    expect(await drawsIn(3)).to.equal(0);
    for (const element of second.querySelectorAll(stocked.tag)) element.remove();
    await second.settled();
    expect(alive()).to.eql(before);
  });

  it('are made again after a lost context', async () => {
    const scene = await mount(stocked());
    created = 0;
    const { gl } = currentGpu();
    const losing = gl.getExtension('WEBGL_lose_context');
    const lost = new Promise((resolve) => gl.canvas.addEventListener('webglcontextlost', () => setTimeout(resolve)));
    losing.loseContext();
    await lost;
    losing.restoreContext();
    await until(() => created);
    expectColor((await pictureOf(scene)).center, BLUE);
    expect([created, messages]).to.eql([1, []]);
  });
});
