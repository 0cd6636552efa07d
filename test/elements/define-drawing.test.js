import { expect } from '@open-wc/testing';
import { color, flag, number, picture } from '../../elements/index.ts';
import {
  addMarkup,
  draw,
  expectColor,
  frames,
  FRONT,
  messages,
  mount,
  pictureOf,
  quadrants,
  UNIT,
} from '../helpers.js';
import { BLUE, RED, screenOf, until, WHITE } from '../page/support.js';
import { BOUNDS, camera, drawing, fill, frag, square, textured, tinted, VERT, wall } from './drawings.js';

const LIME = [0, 255, 0];
const YELLOW = [255, 255, 0];

describe('defineDrawing()', () => {
  it('draws each element where it stands, with its own attributes', async () => {
    const scene = await mount(
      `${tinted()}<effect-mesh position="1 0 0">${tinted('tint="blue" scale="0.5" position="0 1 0"')}</effect-mesh>`,
    );
    const first = await pictureOf(scene);
    const { left, right } = first.find((r, g, b) => r > 128 && g + b < 128);
    expect(right - left).to.be.closeTo(UNIT, 1.5);
    expectColor(first.center, RED);
    expectColor(first.at(1, 1), BLUE);
    scene.firstChild.tint = 'rgb(0 128 0)';
    expectColor((await pictureOf(scene)).center, [0, 128, 0]);
    scene.firstChild.hidden = true;
    expectColor((await pictureOf(scene)).center, WHITE);
    expect(messages).to.eql([]);
  });

  it('gives the eye, the time and the size of the picture, and animates only if it says so', async () => {
    let seen;
    const spy = drawing(() => (props, context) => (seen = { ...context, ...props }), {
      attributes: { spins: flag(), tint: color('rgb(255 0 0 / 50%)') },
      animated: ({ spins }) => spins,
    });
    const scene = await mount(spy(), 'time="2.5"');
    expect([seen.time, seen.viewportWidth, seen.drawingBufferHeight]).to.eql([2.5, 200, 200]);
    expectColor(seen.eye, [0, 0, 5], 1e-6);
    expectColor(seen.tint, [1, 0, 0, 0.5], 0.01);
    expectColor([seen.projection[5], seen.view[14]], [1 / Math.tan(Math.PI / 12), -5], 1e-6);
    scene.removeAttribute('time');
    await scene.settled();
    await frames(2);
    const { tick } = seen;
    await frames(3);
    expect(seen.tick).to.equal(tick);
    scene.firstChild.spins = true;
    await until(() => seen.tick > tick + 3);
  });

  it('hides and is hidden, whichever comes first, and an x-ray after it shows through it', async () => {
    const walls = wall('color="lime" position="0.5 0 1"') + wall('color="blue" position="-0.5 0 -1"');
    for (const markup of [tinted() + walls, walls + tinted()]) {
      const { at } = await draw(markup);
      expectColor(at(0.25, 0), LIME);
      expectColor(at(-0.25, 0), RED);
      expectColor(at(-0.7, 0), BLUE);
    }
    const xray = '<xray-view shape="sphere" position="0.5 0 -1" color="lime" occlusion-color="blue"></xray-view>';
    const { at } = await draw(tinted() + xray);
    expectColor(at(0.3, 0), BLUE);
    expectColor(at(0.65, 0), LIME);
  });

  it('is seen through a translucent mesh, and draws once inside any effect', async () => {
    expectColor((await draw(wall('color="blue" opacity="0.5" position="0 0 1"') + tinted())).center, [128, 0, 128]);
    const blend = { enable: true, func: { src: 'one', dst: 'one minus src alpha' } };
    const veil = drawing(
      (regl) => square(regl, { frag: frag('vec4(0, 0, 0, 0.5)'), blend, depth: { enable: false } }),
      { bounds: BOUNDS },
    );
    for (const tag of [
      'outline-view',
      'edge-view',
      'section-cut',
      'explode-view',
      'bloom-view',
      'xray-view',
      'depth-fade-mesh',
    ]) {
      const { center, find } = await draw(`<${tag}>${veil()}</${tag}>`);
      expectColor(center, [128, 128, 128]);
      expect(find().count, tag).to.be.closeTo(UNIT ** 2, 4 * UNIT);
    }
    expect(messages).to.eql([]);
  });

  it('is framed by its bounds, even with a mesh inside it, and is not clipped without any', async () => {
    const box = (markup) =>
      draw(markup, '', 'shading="unlit" shadows="none" camera-orbit="0 0"').then(({ find }) => find());
    const place = 'position="30 0 0" scale="7"';
    const expected = await box(wall(`color="red" ${place.replace('7', '7 7 0')}`).replace('scale="1 1 0.01"', ''));
    for (const content of ['', '<effect-mesh shape="box" size="0.1"></effect-mesh>']) {
      const actual = await box(tinted(place, content));
      for (const side of ['left', 'right', 'top']) expect(actual[side], side).to.be.closeTo(expected[side], 6);
    }
    const unbounded = drawing((regl) => square(regl, {}));
    expectColor(
      (await draw(unbounded('position="0 0 -40" scale="30"') + wall('size="0.1" position="1 1 0"'))).center,
      RED,
    );
    expectColor((await draw(unbounded(), '', 'shadows="none"')).center, RED);
  });

  it('draws instances', async () => {
    const row = drawing((regl) =>
      square(regl, {
        vert: `attribute vec2 position; attribute float shift; attribute vec3 color; uniform mat4 view, projection; varying vec3 tint;
          void main() { tint = color; gl_Position = projection * view * vec4(position / 2.0 + vec2(shift, 0), 0, 1); }`,
        frag: 'precision mediump float; varying vec3 tint; void main() { gl_FragColor = vec4(tint, 1); }',
        attributes: {
          shift: { buffer: regl.buffer([-1, 0, 1]), divisor: 1 },
          color: { buffer: regl.buffer([1, 0, 0, 0, 1, 0, 0, 0, 1]), divisor: 1 },
        },
        instances: 3,
      }),
    );
    const { at } = await draw(row() + wall('color="yellow" position="0 1 0"'));
    [RED, LIME, BLUE].forEach((expected, index) => expectColor(at(index - 1, 0), expected));
    expectColor(at(0, 1), YELLOW);
  });

  it('runs nested scopes and batches', async () => {
    const nested = drawing(
      (regl) => {
        const setCamera = regl({ vert: VERT, uniforms: camera(regl), context: { gain: 0.5 } });
        const setColor = regl({ uniforms: { tint: ({ gain }, { amount }) => [gain * amount, 0, 0, 1] } });
        const quad = regl({
          frag: frag('tint', 'uniform vec4 tint;'),
          attributes: { position: regl.prop('corners') },
          count: 3,
        });
        const batch = [{ corners: [0, -1, 1, 0, 0, 1] }, { corners: [0, -1, -1, 0, 0, 1] }];
        return (props) => setCamera(() => setColor(props, () => quad(batch)));
      },
      { attributes: { amount: number(1) } },
    );
    const { at } = await draw(nested('amount="1.6"'));
    for (const x of [-0.5, 0.5]) expectColor(at(x, 0), [204, 0, 0]);
  });

  it('samples its own textures, and those of picture() attributes', async () => {
    const own = drawing((regl) =>
      textured(regl, regl.texture({ data: [0, 0, 255, 255, 0, 0], width: 2, height: 1, format: 'rgb' })),
    );
    const given = drawing((regl) => textured(regl, regl.prop('map')), { attributes: { map: picture() } });
    const { at } = await draw(
      own('position="0 1 0"') +
        given(`map="${quadrants(48)}"`) +
        wall('color="red" position="0 -1 -1"') +
        given('position="0 -1 0"'),
    );
    expectColor(at(-0.25, 1), BLUE);
    expectColor(at(0.25, 1), RED);
    expectColor(at(-0.25, 0.25), RED);
    expectColor(at(0.25, -0.25), YELLOW);
    expectColor(at(0, -1), WHITE);
    expect(messages).to.eql([]);
  });

  for (const [colorType, gain] of [
    ['uint8', 1],
    ['half float', 4],
    ['float', 4],
  ]) {
    it(`draws into a framebuffer of ${colorType}, and then from it`, async () => {
      const offscreen = drawing((regl) => {
        const framebuffer = regl.framebuffer({ radius: 16, colorType, depthTexture: true });
        const paint = fill(regl, { frag: frag(`vec4(step(0.5, uv) * ${gain}.0, 0, 1)`), framebuffer });
        const show = textured(regl, framebuffer, `vec4(texture2D(texture, uv).rgb / ${gain}.0, 1)`);
        return () => (regl.clear({ color: [0, 0, 1, 1], depth: 1, framebuffer }), paint(), show());
      });
      const { at } = await draw(offscreen() + wall('color="blue" position="0 1 0"'));
      expectColor(at(0.25, -0.25), RED);
      expectColor(at(-0.25, 0.25), LIME);
      expectColor(at(0, 1), BLUE);
      expect(messages).to.eql([]);
    });
  }

  it("compiles WebGL 1's shader extensions, and GLSL ES 3.00", async () => {
    const slope = drawing((regl) => {
      const framebuffer = regl.framebuffer({ radius: 4, colorCount: 2 });
      const paint = fill(regl, {
        framebuffer,
        frag: '#extension GL_EXT_draw_buffers : require\nvoid main() { gl_FragData[0] = vec4(0); gl_FragData[1] = vec4(0, 1, 0, 1); }',
      });
      const show = square(regl, {
        frag: `#extension GL_OES_standard_derivatives : enable\n${frag('texture2D(texture, uv) + vec4(dFdx(uv.x) * 50.0, 0, 0, 0)', 'uniform sampler2D texture;')}`,
        uniforms: { texture: framebuffer.color[1] },
      });
      return () => (paint(), show());
    });
    expectColor((await draw(slope())).center, [(255 * 50) / UNIT, 255, 0], 4);
    const modern = drawing((regl) =>
      square(regl, {
        vert: `#version 300 es\n${VERT.replace('attribute', 'in').replace('varying', 'out')}`,
        frag: '#version 300 es\nout lowp vec4 color; void main() { color = vec4(0, 0, 1, 1); }',
      }),
    );
    expectColor((await draw(modern())).center, BLUE);
    expect(messages).to.eql([]);
  });

  it('has a canvas of its own among other scenes, where gl_FragCoord starts at its corner', async () => {
    const halves = drawing((regl) =>
      fill(regl, {
        frag: frag('vec4(step(0.5, gl_FragCoord.xy / size), 0, 1)', 'uniform vec2 size;'),
        uniforms: { size: ({ viewportWidth, viewportHeight }) => [viewportWidth, viewportHeight] },
        viewport: { x: 0, y: 0 },
      }),
    );
    const scene = (content) =>
      `<effect-scene ${FRONT} style="display: inline-block; width: 100px; height: 100px">${content}</effect-scene>`;
    const scenes = [...addMarkup(scene(halves()) + scene(wall('color="blue"')) + scene(halves())).children];
    await Promise.all(scenes.map((each) => each.settled()));
    for (const each of scenes) each.exposure = 1.01;
    await Promise.all(scenes.map((each) => each.settled()));
    const [first, other, last] = [await screenOf(scenes[0]), await screenOf(scenes[1]), await screenOf(scenes[2])];
    for (const { pixel } of [first, last]) {
      expectColor(pixel(25, 25), LIME);
      expectColor(pixel(75, 75), RED);
    }
    expectColor(other.pixel(5, 5), WHITE);
  });

  it('shows what its author uploads or draws between frames', async () => {
    let repaint;
    const late = drawing((regl) => {
      const framebuffer = regl.framebuffer(512);
      const paint = fill(regl, { frag: frag('vec4(0, 0, 1, 1)') });
      repaint = () => (framebuffer.use(() => paint()), paint());
      return textured(regl, framebuffer);
    });
    const scene = await mount(late() + wall(`texture="${quadrants()}" position="0 1 0"`));
    repaint();
    await frames(2);
    const { at } = await screenOf(scene);
    expectColor(at(0.45, 0.45), BLUE);
    expectColor(at(-0.25, 1.25), RED);
    expectColor(at(1, -1), WHITE);
  });
});

describe('a drawing among other features', () => {
  it('keeps its colours and its place while shadows refine the picture', async () => {
    const lit = 'camera-position="0 0 5" camera-target="0 0 0" fov="30" shadows="ground"';
    const meshes = '<effect-mesh shape="torus" position="0.5 0 0.5" size="0.5"></effect-mesh>';
    const scene = await mount(tinted('tint="rgb(0 128 255)"') + meshes, '', lit);
    await scene.settled();
    const { at, find } = await pictureOf(scene);
    expectColor(at(-0.25, 0.25), [0, 128, 255]);
    expect(find((r, g, b) => r < 20 && b > 235).left).to.be.closeTo(100 - UNIT / 2, 1.5);
    expect(messages).to.eql([]);
  });

  it('uses cube maps, vertex arrays and points, and reads its framebuffer back', async () => {
    let read;
    const dot = drawing((regl) => {
      const framebuffer = regl.framebuffer(1);
      const face = (...color) => [[[...color, 255]]];
      const cube = regl.cube(face(0, 0, 255), ...Array(5).fill(face(255, 0, 0)));
      const point = regl({
        vert: 'attribute vec3 way; varying vec3 to; void main() { to = way; gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 9.0; }',
        frag: 'uniform samplerCube cube; varying lowp vec3 to; void main() { gl_FragColor = textureCube(cube, to); }',
        vao: regl.vao([[[1, 0, 0]]]),
        attributes: { way: 0 },
        uniforms: { cube },
        primitive: 'points',
        count: 1,
      });
      return () => {
        regl.clear({ depth: 1, framebuffer });
        framebuffer.use(() => (point(), (read = [...regl.read()])));
        point();
      };
    });
    expectColor((await draw(dot())).center, BLUE);
    expect([read, messages]).to.eql([[...BLUE, 255], []]);
  });
});
