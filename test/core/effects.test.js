import { expect } from '@open-wc/testing';
import { difference, draw, expectColor, mount, paintedUrl, pictureOf, quadrants } from '../helpers.js';
import { dataUrl, glb } from '../load/files.js';

const WHITE = [255, 255, 255];
const RED = [255, 0, 0];
const LIME = [0, 255, 0];
const BLUE = [0, 0, 255];
const mix = (a, b, share) => a.map((value, channel) => value + (b[channel] - value) * share);
const plane = (attributes) => `<effect-mesh shape="plane" ${attributes}></effect-mesh>`;
const WALL = plane('color="black" position="0 0 2"');

describe('<xray-view>', () => {
  it('shows only what earlier elements hide', async () => {
    const halfWall = plane('color="black" position="-0.5 0 2"');
    const picture = await draw(`${halfWall}<xray-view shape="sphere" color="lime" occlusion-color="red">`);
    expectColor(picture.at(-0.25, 0), RED);
    expectColor(picture.at(0.25, 0), LIME);
    expectColor(picture.at(-0.7, 0), [0, 0, 0]);
    expectColor((await draw(`<xray-view shape="sphere"></xray-view>${WALL}`)).center, [0, 0, 0]);
  });

  it('never x-rays itself', async () => {
    expectColor((await draw(`<xray-view>${plane('color="lime" position="0 0 1"')}${plane('')}`)).center, LIME);
  });

  it('blends a translucent colour once, however many layers are hidden', async () => {
    const layers = [0, -1, 1].map((z) => plane(`position="0 0 ${z}"`)).join('');
    expectColor((await draw(`${WALL}<xray-view occlusion-color="rgb(255 0 0 / 50%)">${layers}`)).center, [128, 0, 0]);
  });

  it('shades the nearest hidden surface, in whichever order they come', async () => {
    const rim = (z, color) =>
      `<rim-hover shape="plane" position="0 0 ${z}" rim-power="0" rim-color="${color}" active></rim-hover>`;
    for (const layers of [rim(1, 'lime') + rim(0, 'blue'), rim(0, 'blue') + rim(1, 'lime')]) {
      expectColor((await draw(`${WALL}<xray-view occlusion-color="red">${layers}`)).center, [255, 255, 0]);
    }
  });

  it('writes no depth in its hidden pass', async () => {
    const between = plane('color="lime" position="0 0 1"');
    expectColor(
      (await draw(`${WALL}<xray-view shape="sphere" occlusion-color="red"></xray-view>${between}`)).center,
      RED,
    );
  });

  it('lets the innermost of two win', async () => {
    const nested = '<xray-view occlusion-color="red"><xray-view shape="sphere" occlusion-color="rgb(0 0 255 / 50%)">';
    expectColor((await draw(WALL + nested)).center, [0, 0, 128]);
  });

  it('keeps drawing once per pixel past 255 x-rays', async () => {
    const xray = `<xray-view occlusion-color="rgb(255 0 0 / 50%)">${plane('').repeat(2)}</xray-view>`;
    const aside = `<effect-mesh position="0.6 0 0" scale="0.05">${xray.repeat(254)}</effect-mesh>`;
    expectColor((await draw(WALL + xray + aside + xray)).center, [191, 0, 0]);
  });

  it('has rim, outline and hatch styles', async () => {
    const styled = (style) => draw(`${WALL}<xray-view shape="sphere" occlusion-color="red" xray-style="${style}">`);
    const rim = await styled('rim');
    expectColor(rim.center, [0.12 * 255, 0, 0]);
    expect(rim.at(0.48, 0)[0]).to.be.above(200);
    const outline = await styled('outline');
    expectColor(outline.center, [0, 0, 0]);
    expect(outline.at(0.48, 0)[0]).to.be.above(200);
    const hatch = await styled('hatch');
    const reds = Array.from({ length: 40 }, (_, at) => hatch.pixel(80 + at, 100)[0]);
    expect(reds.reduce((sum, red) => sum + red) / 40 / 255).to.be.closeTo(0.4, 0.03);
    expect([Math.min(...reds), Math.max(...reds)]).to.deep.equal([0, 255]);
  });
});

describe('<depth-fade-mesh>', () => {
  const faded = (attributes, before = '', after = '') =>
    draw(`${before}<depth-fade-mesh shape="plane" color="red" ${attributes}></depth-fade-mesh>${after}`);

  it('takes a slope and an offset, unless it has a start and an end', async () => {
    expectColor((await faded('fade-slope="0.25" fade-offset="-0.5"')).center, mix(WHITE, RED, 0.25));
    expectColor((await faded('fade-slope="32" fade-offset="-32"')).center, WHITE);
    expectColor(
      (await faded('fade-slope="32" fade-offset="-32" fade-start="4" fade-end="6"')).center,
      mix(WHITE, RED, 0.5),
    );
  });

  it('measures depth, distance, or distance from an origin', async () => {
    const ramp = 'scale="3" fade-start="5" fade-end="5.2"';
    expectColor((await faded(ramp)).at(1, 0), RED);
    expectColor((await faded(`${ramp} mode="distance"`)).at(1, 0), mix(RED, WHITE, (Math.hypot(5, 1) - 5) / 0.2), 4);
    expectColor(
      (await faded('scale="3" fade-origin="1 0 0" fade-start="0" fade-end="4"')).center,
      mix(RED, WHITE, 0.25),
    );
  });

  it('covers the far half of its content by default, and supplies what is not given', async () => {
    // Depths 3 to 7, so the default ramp runs from 5 to 7. The red plane is at 6.
    const content =
      plane('position="0.8 0 2" scale="0.1"') +
      plane('position="1 0 -2" scale="0.1"') +
      plane('color="red" position="0 0 -1"');
    const strength = async (attributes) =>
      1 - (await draw(`<depth-fade-mesh ${attributes}>${content}`)).center[1] / 255;
    expect(await strength('')).to.be.closeTo(0.5, 0.01);
    expect(await strength('fade-start="3"')).to.be.closeTo(0.25, 0.01);
    expect(await strength('fade-end="9"')).to.be.closeTo(0.75, 0.01);
    expect(await strength('fade-slope="0.25"')).to.be.closeTo(0.75, 0.01);
    expect(await strength('fade-offset="-2.75"')).to.be.closeTo(0.75, 0.01);
    expectColor((await faded('')).center, RED);
  });

  it('fades into earlier elements', async () => {
    expectColor(
      (await faded('fade-start="4" fade-end="8"', plane('color="blue" position="0 0 -1"'))).center,
      mix(BLUE, RED, 0.75),
    );
  });

  it('shows only its nearest surface', async () => {
    // Seen edge on, a torus has two near faces in line. The first is at depth 4.5.
    for (const turn of [90, -90]) {
      const torus = (end) =>
        draw(`<depth-fade-mesh shape="torus" rotation="${turn} 0 0" color="red" fade-start="0" fade-end="${end}">`);
      expectColor((await torus(18)).center, mix(WHITE, RED, 0.75));
      expectColor((await torus(6)).center, mix(WHITE, RED, 0.25));
    }
  });

  it('shows only its nearest surface with opacity too, over what lies behind it', async () => {
    const torus = (turn) =>
      `<depth-fade-mesh shape="torus" rotation="${turn} 0 0" color="red" opacity="0.8" fade-start="0" fade-end="18"></depth-fade-mesh>`;
    for (const turn of [90, -90]) expectColor((await draw(torus(turn))).center, mix(WHITE, RED, 0.6));
    expectColor((await draw(torus(90) + plane('color="blue" position="0 0 -1"'))).center, mix(BLUE, RED, 0.6));
  });

  it('keeps a label that lies just off a slanting wall, faded or not, beside other translucent things', async () => {
    const src = dataUrl(
      glb((file) => {
        const paint = (...baseColorFactor) => ({ pbrMetallicRoughness: { baseColorFactor } });
        file.square({ material: paint(1, 0, 0, 1) });
        file.square({ material: paint(0, 0, 1, 1), node: { translation: [0, 0, 0.005], scale: [0.5, 0.5, 1] } });
      }),
    );
    for (const left of [1, 0.75, 0.25]) {
      const wall = `<depth-fade-mesh src="${src}" rotation="0 45 0" fade-slope="0" fade-offset="${1 - left}"></depth-fade-mesh>`;
      expectColor((await draw(wall + plane('opacity="0.5" position="0 3 0"'))).center, mix(WHITE, BLUE, left));
    }
  });

  it("shows a model's wall through its window, where a picture makes that translucent", async () => {
    const pane = paintedUrl(2, 2, (context) => Object.assign(context, { fillStyle: '#00f8' }).fillRect(0, 0, 2, 2));
    const src = dataUrl(
      glb((file) => {
        file.square({ material: { pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1] } } });
        const material = { alphaMode: 'BLEND', pbrMetallicRoughness: { baseColorTexture: file.texture(pane) } };
        file.square({ material, node: { translation: [0, 0, 0.5] } });
      }),
    );
    const { center } = await draw(`<depth-fade-mesh src="${src}" fade-start="8" fade-end="9"></depth-fade-mesh>`);
    expectColor(center, mix(RED, BLUE, 8 / 15));
  });

  it('shows later elements through it, and is picked where at least half of it is left', async () => {
    for (const [end, expected, tag] of [
      [8, mix(BLUE, RED, 0.75), 'depth-fade-mesh'],
      [5.5, mix(BLUE, RED, 1 / 3), 'effect-mesh'],
    ]) {
      const scene = await mount(
        `<depth-fade-mesh shape="plane" color="red" fade-start="4" fade-end="${end}"></depth-fade-mesh>${plane('color="blue" position="0 0 -1"')}`,
      );
      expectColor((await pictureOf(scene)).center, expected);
      expect((await scene.pick(100, 100)).element.localName).to.equal(tag);
      scene.remove();
    }
  });
});

describe('<height-gradient>', () => {
  const gradient = (attributes, content = '') => draw(`<height-gradient ${attributes}>${content}`);
  const shade = (y, center = 0, radius = 0.2) =>
    mix(LIME, RED, Math.min(Math.max((y - center) / radius, -1), 1) / 2 + 0.5);

  it('blends per fragment between its colours', async () => {
    const picture = await gradient('shape="plane" scale="2" radius="0.4" center="0.1" color="blue"');
    for (const y of [-0.9, -0.4, 0, 0.4, 0.9]) expectColor(picture.at(0, y), shade(y / 2, 0.1, 0.4), 3);
    expectColor((await gradient('shape="plane" up-color="blue" down-color="black"')).center, [0, 0, 128]);
  });

  it('gives a hard edge at radius 0, and one colour past the ends', async () => {
    const hard = await gradient('shape="plane" radius="0"');
    expectColor(hard.pixel(100, 99), RED);
    expectColor(hard.pixel(100, 100), LIME);
    expectColor((await gradient('shape="plane" center="0.7"')).at(0, 0.47), LIME);
    expectColor((await gradient('shape="plane" center="-0.7"')).at(0, -0.47), RED);
  });

  it('runs along any axis of its element, and is even across a flat one', async () => {
    expectColor((await gradient('shape="plane" axis="x"')).at(0.4, 0), RED);
    expectColor((await gradient('shape="plane" rotation="0 0 90"')).at(-0.4, 0), RED);
    expectColor((await gradient('shape="plane" axis="z"')).at(0.3, 0.3), shade(0));
  });

  it('takes object or world units', async () => {
    const placed = 'shape="plane" position="0 0.5 0" scale="2" radius="1"';
    expectColor((await gradient(`${placed} space="object"`)).center, shade(-0.25, 0, 1));
    expectColor((await gradient(`${placed} space="world" center="0.5"`)).center, shade(0, 0.5, 1));
  });

  it('spans all that it covers, and follows it', async () => {
    const scene = await mount(
      `<height-gradient radius="0.5">${plane('')}${plane('position="0 1 0"')}</height-gradient>`,
    );
    expectColor((await pictureOf(scene)).center, shade(-0.25, 0, 0.5));
    scene.firstChild.lastChild.position = '0 -1 0';
    expectColor((await pictureOf(scene)).center, shade(0.25, 0, 0.5));
  });

  it('takes the true box of a turned child', async () => {
    const picture = await gradient('radius="0.5"', '<effect-mesh shape="sphere" rotation="0 0 45" scale="1 1 0.001">');
    expectColor(picture.at(0, 0.4), shade(0.4, 0, 0.5), 3);
  });
});

describe('<rim-hover>', () => {
  it('leaves the mesh alone until it is active', async () => {
    const look = (tag) => draw(`<${tag} shape="sphere" color="teal">`, 'shading="pbr"');
    expect(difference(await look('rim-hover'), await look('effect-mesh'), 0)).to.equal(0);
  });

  it('adds its colour by the power of the angle', async () => {
    const rim = (attributes) =>
      draw(`<rim-hover shape="plane" color="rgb(0 0 100)" rotation="0 60 0" active ${attributes}>`);
    expectColor((await rim('')).center, [32, 32, 132]);
    expectColor((await rim('rim-power="1" rim-color="rgb(200 100 0)"')).center, [100, 50, 100]);
  });
});

describe('<lava-scroll>', () => {
  const texture = `texture="${quadrants()}"`;
  const corner = async (attributes, time, content = '') =>
    (await draw(`<lava-scroll ${attributes}>${content}`, `time="${time}"`)).at(-0.25, 0.25);

  it('moves its picture to the left and down by speed × time / 20', async () => {
    expectColor(await corner(`shape="plane" ${texture}`, 0), RED);
    expectColor(await corner(`shape="plane" ${texture}`, 5), [255, 255, 0]);
    // An eighth to the left leaves that point in its quadrant only if the direction is right.
    const moved = await draw(`<lava-scroll shape="plane" ${texture} speed-x="2.5" speed-y="2.5">`, 'time="1"');
    expectColor(moved.at(-0.06, -0.06), LIME);
    const back = await draw(`<lava-scroll shape="plane" ${texture} speed-x="-2.5" speed-y="0">`, 'time="1"');
    expectColor(back.at(0.06, 0.06), RED);
  });

  it('is as exact after a month', async () => {
    const at = (time) => draw(`<lava-scroll shape="plane" ${texture}>`, `time="${time}"`);
    expect(difference(await at(0.123), await at(2_592_000.123))).to.equal(0);
  });

  it('multiplies by its tint', async () => {
    expectColor(await corner(`shape="plane" ${texture} tint="grey"`, 0), [128, 0, 0]);
  });

  it("puts its texture on what it covers, and otherwise scrolls that mesh's own", async () => {
    expectColor(await corner(texture, 0, plane('')), RED);
    expectColor(await corner('speed-y="0"', 5, plane(texture)), LIME);
  });

  it('gives a bare mesh lava or water', async () => {
    const scene = await mount('<lava-scroll shape="plane" scale="3"></lava-scroll>', 'time="0"');
    expect((await pictureOf(scene)).find((red, _, blue) => red > blue).count).to.be.above(35_000);
    scene.firstChild.preset = 'water';
    expect((await pictureOf(scene)).find((red, _, blue) => red < blue).count).to.be.above(35_000);
  });
});

describe('nested effects', () => {
  // Each effect as markup, and as what it does to the centre of a plane turned by 60° at depth 5.
  const effects = {
    xray: ['xray-view occlusion-color="rgb(0 0 200)"'],
    fade: ['depth-fade-mesh fade-start="4" fade-end="8"', 'alpha', (color, behind) => mix(behind, color, 0.75)],
    gradient: ['height-gradient up-color="rgb(200 0 0)" down-color="rgb(0 100 0)"', 'color', () => [100, 50, 0]],
    rim: ['rim-hover active rim-power="2" rim-color="rgb(0 160 160)"', 'glow', ([r, g, b]) => [r, g + 40, b + 40]],
    lava: [`lava-scroll tint="rgb(128 255 255)" texture="${quadrants()}"`, 'color', ([r, g, b]) => [r / 2, g, b]],
  };

  function expected(names, hidden) {
    const behind = hidden ? [0, 0, 0] : WHITE;
    if (hidden && !names.includes('xray')) return behind;
    // The lava's texture has moved so that its yellow lies in the middle.
    let color = hidden ? [0, 0, 200] : names.includes('lava') ? [160, 160, 0] : [160, 160, 160];
    for (const stage of hidden ? ['glow', 'alpha'] : ['color', 'glow', 'alpha']) {
      for (const name of names.toReversed()) if (effects[name][1] === stage) color = effects[name][2](color, behind);
    }
    return color;
  }

  const all = Object.keys(effects);
  const pairs = all.flatMap((outer) => all.map((inner) => [outer, inner]));
  for (const names of [...pairs, all, all.toReversed()]) {
    it(names.join(' > '), async () => {
      const stack =
        names.map((name) => `<${effects[name][0]}>`).join('') + plane('rotation="0 60 0" color="rgb(160 160 160)"');
      const scene = await mount(WALL + stack, 'time="1"');
      for (const lava of scene.querySelectorAll('lava-scroll')) {
        const share = names.filter((name) => name === 'lava').length;
        Object.assign(lava, { speedX: 5 / share, speedY: -5 / share });
      }
      expectColor((await pictureOf(scene)).center, expected(names, true));
      scene.firstChild.remove();
      expectColor((await pictureOf(scene)).center, expected(names, false));
    });
  }

  it('fuses 50 deep', async () => {
    const rims = '<rim-hover active rim-power="0" rim-color="rgb(4 2 0)">'.repeat(50);
    expectColor((await draw(rims + plane('color="black"'))).center, [200, 100, 0]);
  });
});
