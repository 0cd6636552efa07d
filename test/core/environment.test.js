import { expect } from '@open-wc/testing';
import { addMarkup, difference, expectColor, messages, mount, paintedUrl, pictureOf } from '../helpers.js';
import { blobUrl, serveFiles } from '../load/support.js';
import { until } from '../page/support.js';
import { fixtureStats } from '../tools/client.js';
import { EVEN, hdr, mountInFurnace, shown } from './light-support.js';

const ball = (x, y, look) => `<effect-mesh shape="sphere" scale="0.8" position="${x} ${y} 0" ${look}></effect-mesh>`;

describe('an environment', () => {
  it('hides white balls of any finish in a white furnace, follows exposure, and has no key light of itself', async () => {
    const places = [0, 1].flatMap((metalness) => [0, 0.5, 1].map((roughness) => [roughness, metalness]));
    const balls = places.map(([x, y]) => ball(x * 1.8 - 0.9, y - 0.5, `roughness="${x}" metalness="${y}"`));
    const scene = await mountInFurnace(balls.join(''));
    const expectAll = async (light) => {
      const picture = await pictureOf(scene);
      for (const [x, y] of places) {
        for (const aside of [0, 0.3]) expectColor(picture.at(x * 1.8 - 0.9, y - 0.5 + aside), shown(light), 4);
      }
    };
    await expectAll(EVEN);
    scene.exposure = 0.5;
    await expectAll(EVEN / 2);
    scene.lightDirection = [0, 0, 1];
    expectColor((await pictureOf(scene)).at(0.9, -0.5), shown((EVEN + 0.56) / 2), 5);
  });

  it('lies as in model-viewer, turns about y, and shows as the background', async () => {
    // From the left, the picture's quarters are centred on -x, -z, +x and +z.
    const url = paintedUrl(64, 32, (context) =>
      ['#c00', '#0c0', '#00c', '#cc0', '#c00'].forEach((color, at) => {
        context.fillStyle = color;
        context.fillRect(at * 16 - 8, 0, 16, 32);
      }),
    );
    const mirror = '<effect-mesh shape="plane" metalness="1" roughness="0"></effect-mesh>';
    const scene = await mount(mirror, `shading="pbr" shadows="none" skybox environment="${url}"`);
    let picture = await pictureOf(scene);
    expectColor(picture.center, [204, 204, 0]);
    expectColor(picture.at(1, 1), [0, 204, 0]);

    scene.environmentRotation = 90;
    picture = await pictureOf(scene);
    expectColor(picture.center, [204, 0, 0]);
    expectColor(picture.at(1, 1), [0, 0, 204]);
    // The quarter turn has brought its own −x to +z.
    expectColor(scene.scene.radiance(-1, 0, 0), [0.604, 0, 0], 0.002);

    scene.skybox = false;
    expectColor((await pictureOf(scene)).at(1, 1), [255, 255, 255]);
  });

  it('is asked for by a skybox that has none', async () => {
    await mount('<effect-mesh shape="plane"></effect-mesh>', 'skybox="sky.hdr"');
    await until(() => messages.join().includes('skybox shows the environment, and there is none'));
  });

  it('stops downloading when its scene is removed, and starts again when that is back', async () => {
    const url = await serveFiles({ 'slow.hdr': hdr(4, 2, () => [1, 1, 1]) }, { pauses: [10] });
    const holder = addMarkup(`<effect-scene environment="${url}"></effect-scene>`);
    const scene = holder.firstChild;
    await until(async () => (await fixtureStats(url)).hits === 1);
    scene.remove();
    await until(async () => (await fixtureStats(url)).aborts === 1);
    holder.append(scene);
    await until(async () => (await fixtureStats(url)).hits === 2);
  });

  it('leaves lambert alone, and gives way to the studio when it is damaged or removed', async () => {
    const balls = ball(-0.5, 0, '') + ball(0.5, 0, 'shading="lambert"');
    const scene = await mountInFurnace(balls);
    const inFurnace = await pictureOf(scene);
    scene.environment = null;
    const inStudio = await pictureOf(scene);
    expect(scene.scene.radiance).to.equal(undefined);
    expect(inStudio.at(-0.5, 0)).not.to.eql(inFurnace.at(-0.5, 0));
    expect(inStudio.at(0.5, 0)).to.eql(inFurnace.at(0.5, 0));

    scene.environment = blobUrl(hdr(4, 2, () => [1, 1, 1]).slice(0, -1));
    expect(difference(await pictureOf(scene), inStudio)).to.equal(0);
    expect(messages.join()).to.include('the picture is cut off or damaged');
  });
});
