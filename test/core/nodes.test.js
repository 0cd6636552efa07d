import { expect } from '@open-wc/testing';
import {
  difference,
  draw,
  expectColor,
  frames,
  messages,
  mount,
  paintedUrl,
  pictureOf,
  quadrants,
  UNIT,
} from '../helpers.js';

const WHITE = [255, 255, 255];
const RED = [255, 0, 0];
const plane = (attributes, content = '') => `<effect-mesh shape="plane" ${attributes}>${content}</effect-mesh>`;
const toSrgb = (linear) => 255 * (1.055 * linear ** (1 / 2.4) - 0.055);
const toLinear = (byte) => ((byte / 255 + 0.055) / 1.055) ** 2.4;

function expectBox({ left, right, top, bottom }, [x0, y0, x1, y1]) {
  const expected = [100 + x0 * UNIT, 100 + x1 * UNIT, 100 - y1 * UNIT, 100 - y0 * UNIT];
  [left, right, top, bottom].forEach((edge, at) => expect(edge).to.be.closeTo(expected[at], 1.1));
}

describe('transforms', () => {
  it('moves and scales', async () => {
    expectBox(
      (await draw(plane('color="red" position="0.5 -0.25 0" scale="0.5 1 1"'))).find(),
      [0.25, -0.75, 0.75, 0.25],
    );
    expectBox((await draw(plane('color="red" scale="2"'))).find(), [-1, -1, 1, 1]);
  });

  it('turns about z, then x, then y', async () => {
    // x goes to y about z, then to z about x, then back to x about y.
    const dot = '<effect-mesh shape="sphere" color="red" scale="0.2" position="1 0 0"></effect-mesh>';
    expectColor((await draw(`<effect-mesh rotation="90 90 90">${dot}`)).at(1, 0), RED);
    expectColor((await draw(`<effect-mesh rotation="0 0 90">${dot}`)).at(0, 1), RED);
  });

  it('passes transforms down, through elements that are not nodes', async () => {
    const picture = await draw(
      `<effect-mesh position="0.5 0 0" scale="0.5"><p>${plane('color="red" position="0 1 0"')}</p>`,
    );
    expectBox(picture.find(), [0.25, 0.25, 0.75, 0.75]);
  });

  it('sizes a mesh but not its children, and stands it up', async () => {
    expectBox((await draw(plane('color="red" size="2"'))).find(), [-1, -1, 1, 1]);
    const picture = await draw(plane('size="0.1"', plane('color="red"')));
    expectBox(picture.find(), [-0.5, -0.5, 0.5, 0.5]);
    // A cone points up y; taken as z-up, that is away from the camera.
    expectColor((await draw('<effect-mesh shape="cone" color="red" up="z">')).at(0.3, 0.3), RED);
  });

  it('draws a mirrored solid from outside, also when it turns mirrored later', async () => {
    const scene = await mount('<effect-mesh shape="sphere" shading="lambert"></effect-mesh>');
    const before = await pictureOf(scene);
    scene.firstChild.scale = [-1, 1, 1];
    expect(difference(before, await pictureOf(scene), 6)).to.be.below(20);
  });
});

describe('materials', () => {
  it('takes any CSS colour exactly', async () => {
    for (const [css, expected] of [
      ['#123456', [18, 52, 86]],
      ['hsl(120 100% 25%)', [0, 128, 0]],
      ['oklch(0.628 0.2577 29.23)', RED],
      ['color-mix(in srgb, red, blue)', [128, 0, 128]],
    ]) {
      expectColor((await draw(plane(`color="${css}"`))).center, expected, 1);
    }
    // A translucent one is rounded again on its way through a PNG.
    expectColor((await draw(plane('color="rgb(255 0 0 / 50%)"'))).center, [255, 128, 128]);
  });

  it('multiplies opacity down the tree, but keeps colour to its own mesh', async () => {
    const picture = await draw(`<effect-mesh opacity="0.5" color="blue">${plane('color="red" opacity="0.5"')}`);
    expectColor(picture.center, [255, 191, 191]);
  });

  it('hides a whole branch, and shows it again', async () => {
    const scene = await mount(`<effect-mesh hidden>${plane('color="red"')}</effect-mesh>`);
    expectColor((await pictureOf(scene)).center, WHITE);
    scene.firstChild.hidden = false;
    expectColor((await pictureOf(scene)).center, RED);
  });

  it('shows a texture upright, times the colour', async () => {
    const picture = await draw(plane(`texture="${quadrants()}" color="rgb(128 255 255)"`));
    expectColor(picture.at(-0.25, 0.25), [128, 0, 0]);
    expectColor(picture.at(0.25, 0.25), [0, 255, 0]);
    expectColor(picture.at(-0.25, -0.25), [0, 0, 255]);
  });

  it('repeats and offsets a texture of any size', async () => {
    const texture = `texture="${quadrants(70)}"`;
    const repeated = await draw(plane(`${texture} texture-repeat="2 1"`));
    expectColor(repeated.at(0.125, 0.25), RED);
    expectColor(repeated.at(-0.125, 0.25), [0, 255, 0]);
    expectColor((await draw(plane(`${texture} texture-offset="0.5 0.5"`))).at(0.25, -0.25), RED);
  });

  it('averages a fine texture instead of sparkling', async () => {
    const stripes = paintedUrl(602, 602, (context) => {
      context.fillRect(0, 0, 602, 602);
      context.fillStyle = 'white';
      for (let x = 0; x < 602; x += 2) context.fillRect(x, 0, 1, 602);
    });
    const picture = await draw(plane(`texture="${stripes}"`));
    for (let x = 80; x < 120; x++) expectColor(picture.pixel(x, 100), Array(3).fill(toSrgb(0.5)), 12);
  });

  it('lets the page through where a texture is transparent', async () => {
    const texture = paintedUrl(64, 64, (context) => {
      context.fillStyle = 'rgb(255 0 0 / 50%)';
      context.fillRect(0, 0, 32, 64);
    });
    const picture = await draw(plane(`texture="${texture}"`));
    expectColor(picture.at(-0.25, 0), [255, 128, 128]);
    expectColor(picture.at(0.25, 0), WHITE);
  });

  it('tilts normals by a normal map, with green up', async () => {
    const map = (color) =>
      paintedUrl(4, 4, (context) => {
        context.fillStyle = color;
        context.fillRect(0, 0, 4, 4);
      });
    const lit = (color, light) =>
      draw(plane(`normal-map="${map(color)}" shading="lambert"`), `light-direction="${light}" ambient="black"`);
    // (0.6, 0, 0.8), and (0, 0.6, 0.8).
    expectColor((await lit('rgb(204 128 230)', '1 0 0')).center, Array(3).fill(toSrgb(0.6)));
    expectColor((await lit('rgb(128 204 230)', '0 1 0')).center, Array(3).fill(toSrgb(0.6)));
  });
});

describe('lighting', () => {
  it('is base × (ambient + light × N·L) in linear light for lambert', async () => {
    const lights = 'shading="lambert" light-direction="0 3 3" light-color="rgb(255 128 0)" ambient="rgb(64 64 64)"';
    const { center } = await draw(plane('color="rgb(200 200 200)"'), lights);
    const channel = (light) => toSrgb(toLinear(200) * (toLinear(64) + light * Math.SQRT1_2));
    expectColor(center, [channel(1), channel(toLinear(128)), channel(0)]);
  });

  it('flips the normal on a back face', async () => {
    const lights = 'shading="lambert" light-direction="0 0 1" ambient="black"';
    expectColor((await draw(plane('color="red" rotation="0 180 0"'), lights)).center, RED);
  });

  it('lets a node override the shading for all inside it', async () => {
    const { center } = await draw(`<effect-mesh shading="unlit">${plane('color="#369"')}`, 'shading="pbr"');
    expectColor(center, [51, 102, 153], 1);
  });

  it('keeps base colours close under pbr, and answers to metalness and roughness', async () => {
    const ball = (finish) =>
      draw(`<effect-mesh shape="sphere" scale="2" color="rgb(180 90 40)" ${finish}>`, 'shading="pbr"');
    const matt = await ball('roughness="1"');
    expectColor(matt.center, [180, 90, 40], 25);
    expect(difference(matt, await ball('roughness="0.1"'), 10)).to.be.above(200);
    expect(difference(await ball('roughness="0.1"'), await ball('roughness="0.1" metalness="1"'), 10)).to.be.above(
      2000,
    );
  });
});

describe('the picture', () => {
  it('is transparent around the content, and antialiased', async () => {
    const scene = await mount(plane('color="black" rotation="0 0 20"'));
    expectColor((await pictureOf(scene, 'lime')).pixel(2, 2), [0, 255, 0], 0);
    expect((await pictureOf(scene)).find((red) => red > 40 && red < 215).count).to.be.above(100);
  });

  for (const scale of [1e-4, 1, 1e5]) {
    it(`frames content of size ${scale} with no camera attributes`, async () => {
      const content = `<effect-mesh shape="box" color="red" scale="${scale}" position="${scale * 30} 0 0">`;
      const { left, right, top, bottom } = (await draw(content, '', '')).find();
      expect(Math.min(left, top, 200 - right, 200 - bottom)).to.be.within(2, 30);
    });
  }

  it('keeps the shape of content far from the origin', async () => {
    const at = (position) =>
      draw(`<effect-mesh shape="torus" color="red" position="${position}">`, '', 'shading="unlit"');
    expect(difference(await at('0 0 0'), await at('1000000 0 -2000000'), 70)).to.be.below(5);
  });

  it('holds the automatic view still while something turns in it', async () => {
    const scene = await mount('<effect-mesh shape="sphere" color="red"></effect-mesh>', '', 'shading="unlit"');
    const before = await pictureOf(scene);
    scene.firstChild.rotation = '10 45 20';
    expect(difference(before, await pictureOf(scene), 130)).to.equal(0);
  });

  it('follows a theme that changed while the scene was not shown', async () => {
    const scene = await mount(plane(''), 'shading="lambert" light-color="black" ambient="var(--glow, red)"');
    scene.hidden = true;
    await frames(3);
    scene.style.setProperty('--glow', 'blue');
    scene.hidden = false;
    // `settled()` and `toBlob()` would look the colour up themselves.
    await frames(4);
    expect(scene.values.ambient).to.deep.equal([0, 0, 1, 1]);
  });

  it('gives the automatic view back when a transform is removed', async () => {
    const scene = await mount('<effect-mesh shape="torus" color="red"></effect-mesh>', '', 'shading="unlit"');
    const before = await pictureOf(scene);
    for (const [name, value] of Object.entries({ scale: '2', position: '0.5 0 0', size: '2', up: 'z' })) {
      scene.firstChild.setAttribute(name, value);
      await scene.settled();
      scene.firstChild.removeAttribute(name);
      expect(difference(before, await pictureOf(scene)), name).to.equal(0);
    }
  });

  it('widens with fov, and aims at the target', async () => {
    const wide = (await draw(plane('color="red"'), 'fov="90"')).find();
    expect(wide.right - wide.left).to.be.closeTo(20, 1);
    expectColor((await draw(plane('color="red" position="3 0 0" scale="0.2"'), 'camera-target="3 0 0"')).center, RED);
  });

  it('turns with auto-rotate on the clock', async () => {
    const at = (time) => draw(plane('color="red"'), `auto-rotate time="${time}"`);
    const [start, later] = [(await at(0)).find(), (await at(2.5)).find()];
    // 24° a second makes 60°, which halves its width.
    expect((later.right - later.left) / (start.right - start.left)).to.be.closeTo(0.5, 0.03);
  });

  for (const tag of ['xray-view', 'depth-fade-mesh', 'height-gradient', 'rim-hover', 'lava-scroll']) {
    it(`shows a stand-in for an empty <${tag}>`, async () => {
      expect((await draw(`<${tag}></${tag}>`, 'time="0"', 'shadows="none"')).find().count).to.be.above(3000);
      expect(messages).to.deep.equal([]);
    });
  }

  it('makes the stand-in mid-grey, and drops it for a real mesh', async () => {
    const scene = await mount('<rim-hover></rim-hover>');
    expectColor((await pictureOf(scene)).center, [128, 128, 128]);
    scene.firstChild.innerHTML = plane('color="red" position="1 0 0"');
    expectColor((await pictureOf(scene)).center, WHITE);
  });
});

describe('order', () => {
  it('lets the later of two coplanar meshes win, and follows a reorder', async () => {
    const scene = await mount(
      plane('color="red"') + '<rim-hover shape="plane" color="lime"></rim-hover>' + plane('color="blue"'),
    );
    expectColor((await pictureOf(scene)).center, [0, 0, 255]);
    scene.append(scene.firstChild);
    expectColor((await pictureOf(scene)).center, RED);
  });

  it('shows what lies behind a translucent mesh through it, whichever is written first', async () => {
    const near = plane('color="red" opacity="0.5" position="0 0 1"');
    const far = plane('color="blue" opacity="0.5"');
    for (const content of [far + near, near + far]) expectColor((await draw(content)).center, [191, 64, 128]);
    const pane = plane('color="blue" opacity="0.8" position="0 0 1"');
    const box = '<effect-mesh shape="box" color="red"></effect-mesh>';
    for (const content of [pane + box, box + pane]) expectColor((await draw(content)).center, [51, 0, 204]);
  });

  it('blends translucent meshes at equal depth in element order', async () => {
    const [red, blue] = ['red', 'blue'].map((color) => plane(`color="${color}" opacity="0.5"`));
    expectColor((await draw(blue + red)).center, [191, 64, 128]);
    expectColor((await draw(red + blue)).center, [128, 64, 191]);
  });

  it('restores the default when an attribute goes', async () => {
    const scene = await mount('<height-gradient shape="box" center="-0.1" up-color="blue"></height-gradient>');
    scene.firstChild.removeAttribute('center');
    scene.firstChild.upColor = null;
    expectColor((await pictureOf(scene)).center, [128, 128, 0]);
    expect([scene.firstChild.center, scene.firstChild.upColor]).to.deep.equal([0, 'red']);
  });
});
