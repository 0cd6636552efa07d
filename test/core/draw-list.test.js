import { expect } from '@open-wc/testing';
import { countCalls, DRAW_CALLS, expectColor, frames, messages, mount, pictureOf, quadrants } from '../helpers.js';

const repeat = (count, markup) => Array.from({ length: count }, (_, at) => markup(at)).join('');

function drawsPerFrame(scene) {
  return countCalls(DRAW_CALLS, () => {
    scene.fov += 1e-3;
    return scene.settled();
  });
}

describe('the draw list', () => {
  it('draws 2,000 hover boxes of different colours and parameters at once', async () => {
    const place = (at) => `${((at % 50) - 25) / 20} ${(Math.floor(at / 50) - 20) / 20} 0`;
    const scene = await mount(
      repeat(
        2000,
        (at) =>
          `<rim-hover shape="box" scale="0.05 0.05 0.001" position="${place(at)}" color="rgb(${(at % 50) * 5} ${Math.floor(at / 50) * 6} 0)" rim-power="${at / 100}"></rim-hover>`,
      ),
    );
    expect(await drawsPerFrame(scene)).to.equal(1);
    const picture = await pictureOf(scene);
    expectColor(picture.center, [125, 120, 0]);
    expectColor(picture.at(0.5, -0.5), [175, 60, 0]);
  });

  it('draws a stack of effects in one draw', async () => {
    expect(
      await drawsPerFrame(await mount('<rim-hover><height-gradient><lava-scroll shape="torus">', 'time="0"')),
    ).to.equal(1);
  });

  it('brings curved shapes together across their neighbours', async () => {
    const scene = await mount(
      repeat(90, (at) => `<effect-mesh shape="${['box', 'sphere', 'torus'][at % 3]}" scale="0.1"></effect-mesh>`),
    );
    expect(await drawsPerFrame(scene)).to.equal(3);
  });

  it('instances animated characters part by part', async () => {
    const robots = (count) =>
      mount(
        repeat(
          count,
          (at) =>
            `<rim-hover src="/docs/public/models/robot.glb" size="0.2" animation animation-speed="${at}"></rim-hover>`,
        ),
        'time="1"',
      );
    const one = await drawsPerFrame(await robots(1));
    expect(await drawsPerFrame(await robots(8))).to.equal(one);
  });

  it('compiles, uploads and rebuilds nothing when a parameter changes', async () => {
    const scene = await mount(
      `<effect-mesh shape="box" position="0 0 2"></effect-mesh><xray-view><depth-fade-mesh><rim-hover><height-gradient><lava-scroll shape="torus" texture="${quadrants()}">`,
      'time="0" shading="pbr"',
    );
    const changes = {
      'xray-view': { occlusionColor: 'rgb(0 0 0 / 50%)', xrayStyle: 'hatch' },
      'depth-fade-mesh': { mode: 'distance', fadeStart: 2, fadeOrigin: '1 1 1', darken: true },
      'rim-hover': { rimColor: 'red', rimPower: 1, active: true, eachPart: true },
      'height-gradient': { upColor: 'blue', center: 0.2, radius: 0, axis: 'x', space: 'world' },
      'lava-scroll': {
        speedX: 1,
        tint: 'red',
        color: 'tan',
        position: '0 1 0',
        textureRepeat: 2,
        metalness: 1,
        size: 2,
      },
    };
    const { list } = scene.scene;
    const work = await countCalls(['compileShader', 'createBuffer', 'createTexture'], async () => {
      for (const [tag, values] of Object.entries(changes)) Object.assign(scene.querySelector(tag), values);
      Object.assign(scene, { lightColor: 'red', ambient: 'blue', time: 3, cameraPosition: '1 1 4' });
      await scene.settled();
    });
    expect(work).to.equal(0);
    expect(scene.scene.list === list).to.equal(true);
  });

  it('draws on every frame of a page that animates it from its own callback', async () => {
    const scene = await mount('<effect-mesh shape="box"></effect-mesh>');
    const draws = await countCalls(DRAW_CALLS, async () => {
      for (let frame = 1; frame <= 12; frame++) {
        const next = frames();
        scene.firstChild.position = [frame / 100, 0, 0];
        await next;
      }
    });
    expect(draws).to.be.at.least(11);
  });

  it('draws nothing while nothing changes', async () => {
    await mount('<lava-scroll shape="box" speed-x="0" speed-y="0"></lava-scroll>');
    expect(await countCalls(DRAW_CALLS, () => frames(5))).to.equal(0);
  });

  it('does not turn an empty scene', async () => {
    await mount('', 'auto-rotate');
    expect(await countCalls(['clear'], () => frames(5))).to.equal(0);
  });

  it('refuses nesting past its limit, and draws the rest', async () => {
    const scene = await mount('<effect-mesh shape="plane" color="red">' + '<effect-mesh>'.repeat(200));
    expectColor((await pictureOf(scene)).center, [255, 0, 0]);
    expect(messages).to.have.length(1);
    expect(messages[0]).to.contain('nested more than 128 deep');
  });
});
