import { expect } from '@open-wc/testing';
import { dataUrl, glb } from '../load/files.js';
import { difference, draw, expectColor, mount, pictureOf, readPicture } from '../helpers.js';
import { until } from '../page/support.js';
import { BLUE, expectIdle, LEFT_WALL, WHITE } from './support.js';

/** A black square with a side of 1 that gives off red light. */
const lamp = (emissiveStrength = 1, attributes = '') => {
  const material = {
    pbrMetallicRoughness: { baseColorFactor: [0, 0, 0, 1] },
    emissiveFactor: [1, 0, 0],
    extensions: { KHR_materials_emissive_strength: { emissiveStrength } },
  };
  return `<effect-mesh src="${dataUrl(glb((file) => file.square({ material })))}" size="1" ${attributes}></effect-mesh>`;
};
const bloom = (content, attributes = '') => `<bloom-view ${attributes}>${content}</bloom-view>`;
/** How much of the page a halo covers where this much light has been spilled. */
const coverOf = (light) => 1 - Math.exp(-1.5 * light ** 0.75);

describe('<bloom-view>', () => {
  it('adds light to a dark page and tints a light one, by the strength of both', async () => {
    for (const [emitted, strength] of [
      [1, 1],
      [4, 0.25],
      [4, 1],
    ]) {
      const scene = await mount(bloom(lamp(emitted), `strength="${strength}"`));
      const blob = await scene.toBlob();
      const [dark, light] = [await readPicture(blob, 'black'), await readPicture(blob)];
      // Just outside a straight edge, a little less than half of the light arrives.
      const cover = coverOf(0.43 * emitted * strength) * 255;
      expectColor(dark.pixel(138, 100), [cover, 0, 0], 12);
      expectColor(light.pixel(138, 100), [255, 255 - cover, 255 - cover], 12);
      // Half a radius past its reach, a halo has faded to a twentieth, however bright it is.
      expectColor(light.pixel(185, 100), WHITE, cover / 20);
      await expectIdle(scene);
      scene.remove();
    }
  });

  it('falls off smoothly, and further with a larger radius', async () => {
    const scene = await mount(bloom(lamp()));
    const reaches = [];
    for (const radius of [10, 20, 40]) {
      scene.firstChild.radius = radius;
      const picture = await pictureOf(scene, 'black');
      const row = Array.from({ length: 55 }, (_, at) => picture.pixel(139 + at, 100)[0]);
      expect(row.every((value, at) => !at || value <= row[at - 1] + 1)).to.equal(true);
      reaches.push((row.findIndex((value) => value < 8) + 2) / radius);
    }
    expectColor(reaches, [1, 1, 1], 0.3);
  });

  it('keeps the picture under the halo, after a larger scene has been drawn', async () => {
    await pictureOf(await mount(bloom(lamp())));
    const scene = await mount(LEFT_WALL + bloom(lamp(1, 'position="1 0 0"'), 'radius="4"'));
    scene.style.cssText = 'width: 40px; height: 40px';
    await until(async () => (await pictureOf(scene)).width === 40);
    expectColor((await pictureOf(scene)).pixel(5, 20), BLUE);
  });

  it('spills nothing from what is merely bright, hidden or not its own', async () => {
    const white = '<effect-mesh shape="sphere" shading="pbr"></effect-mesh>' + lamp(4, 'position="1 1 0"');
    const [before, after] = white.split(/(?<=<\/effect-mesh>)/);
    expect(difference(await draw(bloom(before) + after), await draw(white))).to.equal(0);
    const hidden = bloom(lamp(8, 'position="-0.7 0 0"'));
    for (const content of [LEFT_WALL + hidden, hidden + LEFT_WALL]) {
      const picture = await draw(content);
      expectColor(picture.at(-0.7, 0), BLUE);
      expectColor(picture.at(0.05, 0), WHITE);
    }
  });

  it('spills lava and rim glow, but not water', async () => {
    const haloOf = async (content) => (await pictureOf(await mount(bloom(content), 'time="0"'), 'black')).at(0.55, 0);
    const [r, g, b] = await haloOf('<lava-scroll shape="sphere"></lava-scroll>');
    expect(r > 20 && r > g && g > b, `${r} ${g} ${b}`).to.equal(true);
    expectColor(await haloOf('<lava-scroll shape="sphere" preset="water"></lava-scroll>'), [0, 0, 0]);
    const rim = await haloOf('<rim-hover shape="sphere" rim-color="blue" rim-power="0" active></rim-hover>');
    expectColor(rim, [0, 0, coverOf(0.25) * 255], 25);
  });
});

describe('fade-color and rim-blend', () => {
  it('fades to a colour, and stays solid', async () => {
    const fog = (color) =>
      draw(
        `<depth-fade-mesh shape="plane" color="red" fade-start="4" fade-end="8" fade-color="${color}"></depth-fade-mesh>`,
      );
    expectColor((await fog('blue')).center, [191, 0, 64]);
    expectColor((await fog('rgb(0 0 255 / 0.5)')).center, [223, 32, 64]);
  });

  it('mixes a rim over white', async () => {
    const rim =
      '<rim-hover shape="plane" rotation="0 60 0" rim-color="blue" rim-power="1" rim-blend="over" active></rim-hover>';
    expectColor((await draw(rim, 'projection="orthographic"')).center, [128, 128, 255]);
  });
});
