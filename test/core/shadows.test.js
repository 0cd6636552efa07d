import { expect } from '@open-wc/testing';
import { addMarkup, countCalls, difference, DRAW_CALLS, expectColor, frames, messages } from '../helpers.js';
import { paintedUrl, pictureOf } from '../helpers.js';
import { blobUrl } from '../load/support.js';
import { screenOf } from '../page/support.js';
import { withSteadyFrames } from '../tools/frame-time.js';
import { hdr, shown } from './light-support.js';

const SIDE = 48;
/** Straight down on a floor 4 units wide, at 12 pixels to a unit. */
const fromAbove = (scale = 1) =>
  `projection="orthographic" fov="90" camera-target="0 0 0" camera-position="0 ${2 * scale} ${1e-4 * scale}"`;
/** The key light alone, 45° up toward −x, so a thing at height h has its shadow h further along x. */
const KEY_ONLY = 'ambient="black" light-direction="-1 1 0"';
const FLOOR = '<effect-mesh shape="plane" rotation="-90 0 0" scale="4" color="#ccc" roughness="1"></effect-mesh>';
/** Black, so that it sends no light back. Its shadow has its middle at x = 0.5. */
const roof = (tag = 'effect-mesh', attributes = '', content = '') =>
  `<${tag} shape="box" position="-1 1.5 0" scale="1.6 0.02 1.6" color="black" ${attributes}>${content}</${tag}>`;

function addScene(content, attributes) {
  const size = `style="width: ${SIDE}px; height: ${SIDE}px"`;
  return addMarkup(`<effect-scene ${attributes} ${fromAbove()} ${size}>${content}</effect-scene>`).firstChild;
}

const toLinear = (level) => (level < 10.3 ? level / 255 / 12.92 : ((level / 255 + 0.055) / 1.055) ** 2.4);
/** The light at a point of the floor, before the tone curve took off what every surface reflects. */
function lightAt(picture, x, z = 0) {
  const light = toLinear(picture.around(Math.round(SIDE / 2 + x * 12), Math.round(SIDE / 2 + z * 12))[1]);
  return light < 0.04 ? 0.4 * Math.sqrt(light) : light + 0.04;
}
/** The share of the key light that reaches this point. */
const litShare = (picture, x, z) => lightAt(picture, x, z) / lightAt(picture, 1.8, -1.75);

function shownPicture(scene) {
  const context = new OffscreenCanvas(SIDE, SIDE).getContext('2d');
  context.drawImage(scene.shadowRoot.querySelector('canvas'), 0, 0);
  return pictureOf({ toBlob: () => context.canvas.convertToBlob() });
}

/** What the frame after `change` shows, which has had no time to be refined. */
async function nextFrame(scene, change) {
  change();
  await frames(1);
  return shownPicture(scene);
}

describe('shadows', () => {
  it('fall from the light, leave the rest as it was, and are the same however they were reached', async () => {
    const scene = addScene(FLOOR + roof(), KEY_ONLY);
    const first = await pictureOf(scene);
    expect(litShare(first, 0.5)).to.be.below(0.03);
    // Half of the lamp is seen at the shadow's edge.
    expect(litShare(first, 0.5, 0.83)).to.be.within(0.35, 0.75);

    scene.shadows = 'none';
    const plain = await pictureOf(scene);
    expect(litShare(plain, 0.5)).to.be.closeTo(1, 0.02);
    expectColor(first.around(42, 44), plain.around(42, 44), 1);
    Object.assign(scene, { shadows: null, lightDirection: '0 1 1' });
    await scene.settled();
    scene.lightDirection = '-1 1 0';
    expect(difference(await pictureOf(scene), first, 0)).to.equal(0);
    expect(await countCalls(DRAW_CALLS, () => frames(10))).to.equal(0);
  });

  it('come from what is left of a thing, where it now is', async () => {
    const hook = (glsl) => roof('shader-effect', 'reach="1"', `<script type="x-shader">${glsl}</script>`);
    const scene = addScene('', KEY_ONLY);
    for (const [content, shares] of [
      [roof('effect-mesh', 'opacity="0.5"'), [0.5, 0.5]],
      [roof('section-cut', 'normal="0 0 1" offset="0"'), [0, 1]],
      [hook('void vertex(inout Surface s) { s.position.z += 0.9; }'), [1, 0]],
      [hook('void alpha(inout Surface s) { s.alpha = step(0.0, s.position.z); }'), [1, 0]],
    ]) {
      scene.innerHTML = FLOOR + content;
      const picture = await pictureOf(scene);
      [-0.4, 0.4].forEach((z, at) => expect(litShare(picture, 0.5, z), content).to.be.closeTo(shares[at], 0.12));
    }
    expect(messages).to.eql([]);
  });

  it('darken a crease by the share of an even sky that a wall hides, at any size', async () => {
    const sky = paintedUrl(8, 4, (context) => Object.assign(context, { fillStyle: '#ccc' }).fillRect(0, 0, 8, 4));
    const wall = '<effect-mesh shape="box" position="-1.5 0.5 0" scale="1 1 12" color="black"></effect-mesh>';
    for (const scale of [0.0005, 50]) {
      const content = `<effect-mesh scale="${scale}">${FLOOR}${wall}</effect-mesh>`;
      const scene = addScene(content, `environment="${sky}" shadows="none" ${fromAbove(scale)}`);
      const open = await pictureOf(scene);
      scene.shadows = 'self';
      const shaded = await pictureOf(scene);
      for (const away of [0.25, 1, 2.5]) {
        const formFactor = (1 - away / Math.hypot(away, 1)) / 2;
        expect(lightAt(shaded, away - 1) / lightAt(open, away - 1), `${away}`).to.be.closeTo(1 - formFactor, 0.04);
      }
      scene.remove();
    }
  });

  it('come from a pass that takes the place of the normal one', async () => {
    const glsl = '<script type="x-shader">void ink(inout Surface s) { s.alpha = step(0.0, s.position.z); }</script>';
    const scene = addScene(
      FLOOR + roof('shader-effect', '', `${glsl}<effect-pass name="ink"></effect-pass>`),
      KEY_ONLY,
    );
    const picture = await pictureOf(scene);
    expectColor([litShare(picture, 0.5, -0.4), litShare(picture, 0.5, 0.4)], [1, 0], 0.12);
  });

  it('turn with the environment, from the same lamps', async () => {
    // A sun 45° up toward −z, which a quarter turn takes to −x.
    const sun = blobUrl(hdr(32, 16, (x, y) => Array(3).fill((x === 7 || x === 8) && (y === 3 || y === 4) ? 16 : 0)));
    const scene = addScene(FLOOR + roof(), `environment="${sun}"`);
    await scene.settled();
    const { radiance } = scene.scene;
    scene.environmentRotation = 90;
    const picture = await pictureOf(scene);
    expect(litShare(picture, 0.5)).to.be.below(0.2);
    expect(litShare(picture, -1, 1.6)).to.be.above(0.8);
    expect(scene.scene.radiance).to.equal(radiance);
  });

  it('are there in motion, and do not jump when it starts', async () => {
    const scene = addScene(FLOOR + roof(), KEY_ONLY);
    const rest = await pictureOf(scene);
    await scene.settled();
    const move = (z) => nextFrame(scene, () => (scene.lastChild.position = [-1, 1.5, z]));
    expect(difference(await move(0.001), rest, 24)).to.be.below(SIDE * 2);

    for (let at = 0; at < 20; at++) {
      scene.lastChild.position = [-1, 1.5, 1 + at / 1000];
      await frames(1);
    }
    const picture = await move(1);
    expect(litShare(picture, 0.5, 1)).to.be.below(0.1);
    expect(litShare(picture, 0.5, -0.5)).to.be.above(0.9);
  });

  it('stay on their surfaces when a slow camera reuses them, and are made again for a larger move', async () => {
    const scene = addScene(FLOOR + roof(), KEY_ONLY);
    await scene.settled();
    const pan = async (pixels) => {
      const view = { cameraTarget: [pixels / 12, 0, 0], cameraPosition: [pixels / 12, 2, 1e-4] };
      const draws = await countCalls(DRAW_CALLS, () => Object.assign(scene, view) && frames(1));
      return { draws, picture: shownPicture(scene) };
    };
    const [reused, , fresh] = await withSteadyFrames(async () => {
      // Until the refined shadows have faded away.
      for (let at = 0; at < 24; at++) await pan(at % 2 ? 0 : 8);
      return [await pan(3), await pan(12), await pan(3)];
    }, 10);
    expect(reused.draws).to.be.within(1, fresh.draws - 4);
    const [kept, made] = await Promise.all([reused.picture, fresh.picture]);
    expect(litShare(kept, 0.25)).to.be.below(0.1);
    expect(difference(kept, made, 40)).to.be.below(SIDE / 2);
  });

  it('are refined to the end at 30 frames a second, as in a low-power mode', async () => {
    const scene = addScene(FLOOR + roof(), 'light-direction="-1 1 0"');
    await scene.settled();
    await withSteadyFrames(async () => {
      scene.lastChild.position = [-1, 1.5, 0.5];
      await scene.settled();
    }, 1000 / 30);
    expect(difference(await screenOf(scene), await pictureOf(scene))).to.equal(0);
  });

  it('let settled() resolve while a scene keeps moving', async () => {
    const scene = addScene(FLOOR + roof(), `${KEY_ONLY} auto-rotate`);
    await scene.settled();
    scene.autoRotate = false;
    let isSettled = false;
    void scene.settled().then(() => (isSettled = true));
    for (let at = 0; at < 100 && !isSettled; at++) await nextFrame(scene, () => (scene.exposure = 1 + at / 100));
    expect(isSettled).to.equal(true);
  });

  it('leave a closed room light enough to see', async () => {
    const lid = '<effect-mesh shape="box" position="0 1 0" scale="5 3 5"></effect-mesh>';
    const view = 'projection="perspective" camera-position="0 1.5 0.001" light-color="black"';
    const scene = addScene(FLOOR + lid, `${view} shadows="none"`);
    const open = lightAt(await pictureOf(scene), 0);
    scene.shadows = 'self';
    expect(lightAt(await pictureOf(scene), 0) / open).to.be.within(0.7, 1.05);
  });

  it('lie on the ground under any shading, over the page, and not when seen from below', async () => {
    const box = (x) => `<effect-mesh shape="box" position="${x} 0.3 0" scale="0.6" color="red"></effect-mesh>`;
    const scene = addScene(box(-0.9) + box(0.9), 'shadows="ground" shading="unlit"');
    const picture = await pictureOf(scene, 'lime');
    const [near, mirrored, far] = [-0.5, 0.5, 0].map((x) => picture.around(24 + x * 12, 24));
    expectColor(mirrored, near, 3);
    expect([near[0], near[2]]).to.eql([0, 0]);
    expect(near[1]).to.be.below(far[1] - 10);
    expectColor(picture.pixel(0, 0), [0, 255, 0], 1);

    scene.cameraPosition = '0 -2 0.0001';
    expectColor((await pictureOf(scene, 'lime')).around(18, 24), [0, 255, 0], 0);
  });
});

describe('reflections', () => {
  const even = blobUrl(hdr(2, 1, () => [0.5, 0.5, 0.5]));
  /** A wall at 45° that faces +x and up. From above, it mirrors what stands along +x. */
  const MIRROR = '<effect-mesh shape="box" position="-1 0 0" rotation="0 0 -45" scale="2 0.02 3.6" roughness="0"';
  /** Half as deep as the mirror. The camera cannot see the side that the mirror does. */
  const RED =
    '<effect-mesh shape="box" position="1.5 0 0.9" scale="0.2 2 1.8" color="red" roughness="1"></effect-mesh>';
  const [mirrorsRed, mirrorsSky] = [34, 13].map((row) => (picture) => picture.around(12, row));

  it('show the content in metal, and follow the material and the light', async () => {
    const scene = addScene(`${MIRROR} color="white"></effect-mesh>${RED}`, `environment="${even}"`);
    const mirror = scene.firstChild;
    expect(mirrorsRed(await pictureOf(scene))[1], 'matt white').to.be.above(150);

    mirror.metalness = 1;
    const first = await pictureOf(scene);
    // Nothing absorbs red, so there is about as much of it as in the sky.
    expectColor(mirrorsSky(first), shown(0.5), 3);
    expect(mirrorsRed(first)[0]).to.be.closeTo(shown([0.5, 0, 0])[0], 20);
    expect(mirrorsRed(first)[1]).to.be.below(40);

    scene.ambient = 'black';
    await scene.settled();
    expectColor(mirrorsRed(await pictureOf(scene)), [0, 0, 0], 3);
    scene.ambient = null;
    expect(difference(await pictureOf(scene), first, 0)).to.equal(0);
  });
});
