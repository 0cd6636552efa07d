import { expect } from '@open-wc/testing';
import { arrange } from '../../src/features/hotspot/lanes.ts';
import { chooseSides, takeAim, tidy } from '../../src/features/hotspot/leaders.ts';
import { addMarkup, expectColor, messages, mount, pictureOf, readPicture, UNIT } from '../helpers.js';
import { seeded } from '../load/support.js';
import { until } from '../page/support.js';
import { boxIn, isShown, middleOf, overlap, partOf, squares, tipsIn } from './parts-support.js';
import { expectIdle } from './support.js';

const WIDE = 'style="width: 500px; height: 200px"';
const NOTHING = { boxes: [], lines: [] };
const BALL = '<effect-mesh shape="sphere" color="red"></effect-mesh>';
const label = (position, text = 'Part') => `<effect-hotspot leader position="${position}">${text}</effect-hotspot>`;
const labelsOf = (scene) => [...scene.querySelectorAll('effect-hotspot')];

async function mountWide(content, attributes = '', base) {
  const scene = await mount(content, `${WIDE} ${attributes}`, base);
  return [scene, labelsOf(scene)];
}

function expectApart(boxes, width, height) {
  boxes.forEach((box, at) => {
    expect([box.left >= -0.5, box.top >= -0.5, box.right <= width + 0.5, box.bottom <= height + 0.5]).not.to.include(
      false,
    );
    expect(boxes.slice(0, at).some((other) => overlap(box, other))).to.equal(false);
  });
}

describe('leader labels', () => {
  it('stand beside the model, apart and inside the scene, with a line to each point', async () => {
    const points = [
      [-0.2, 0.1],
      [-0.21, 0.11],
      [-0.1, 0.1],
      [0.3, -0.2],
    ];
    const [scene, labels] = await mountWide(BALL + points.map(([x, y]) => label(`${x} ${y} 0`)).join(''));
    const boxes = labels.map((each) => boxIn(scene, each));
    expectApart([...boxes, new DOMRect(250 - UNIT / 2, 100 - UNIT / 2, UNIT, UNIT)], 500, 200);
    points.forEach(([x, y], at) => {
      const [tipX, tipY] = middleOf(tipsIn(scene, labels[at]));
      expect(tipX).to.be.closeTo(250 + x * UNIT, 1);
      expect(tipY).to.be.closeTo(100 - y * UNIT, 1);
      expect(Math.sign(boxes[at].x - 250)).to.equal(Math.sign(x));
    });
    await expectIdle(scene);
  });

  it('keep their sides, and hold their column, as the model turns', async () => {
    const content = `<effect-mesh shape="sphere">${label('-0.5 0.1 0')}${label('0.5 -0.1 0')}</effect-mesh>`;
    const [scene, labels] = await mountWide(content);
    const columns = labels.map((each) => boxIn(scene, each).x);
    for (const angle of [80, 100, 180]) {
      scene.firstChild.rotation = [0, angle, 0];
      await scene.settled();
      labels.forEach((each, at) => expect(boxIn(scene, each).x).to.be.closeTo(columns[at], 20));
    }
  });

  it('share the drawing of lines that look alike while the picture moves, and take them back at rest', async () => {
    const [scene, labels] = await mountWide(['-0.2 0.3 0', '-0.2 0 0', '-0.2 -0.3 0'].map((at) => label(at)).join(''));
    const counts = () => labels.map((each) => partOf(each, 'line').getAttribute('d').split('L').length - 1);
    labels[2].id = 'odd';
    addMarkup('<style>#odd::part(line) { stroke: red }</style>');
    scene.firstChild.insertAdjacentHTML('beforebegin', '<lava-scroll shape="plane" scale="0.1"></lava-scroll>');
    await until(() => counts().join() === '2,0,1');
    scene.paused = true;
    await scene.settled();
    expect(counts()).to.eql([1, 1, 1]);
  });

  it('point at the middle of a part, or else where it is seen, until none of it is left', async () => {
    const model = squares(['Plate', 0, 0, 0.5], ['Pin', 0.9, 0, 0.2]);
    const [scene, [plate, pin]] = await mountWide(`
      <effect-mesh shape="plane" position="-0.2 0 0.1" scale="0.8 1.2 1"></effect-mesh>
      <section-cut src="${model}" normal="y" offset="1">
        <effect-hotspot leader anchor="Plate">Plate</effect-hotspot>
        <effect-hotspot leader anchor="Pin">Pin</effect-hotspot>
      </section-cut>`);
    const dotOf = (spot) => middleOf(tipsIn(scene, spot)).map((place, axis) => (place - [250, 100][axis]) / UNIT);
    expect(dotOf(pin)[0]).to.be.closeTo(0.9, 0.01);
    expect(dotOf(plate)[0]).to.be.within(0.25, 0.45);
    expect(plate.hasAttribute('occluded')).to.equal(false);
    scene.lastElementChild.offset = -0.25;
    await scene.settled();
    expect([plate, pin].map(isShown)).to.eql([true, false]);
    expect(dotOf(plate)[1]).to.be.within(0.3, 0.45);
    await expectIdle(scene);
  });

  it('stand close to a long model that is seen end-on', async () => {
    const bar = '<effect-mesh shape="box" scale="0.4 0.4 3"></effect-mesh>';
    const [scene, [spot]] = await mountWide(bar + label('0.1 0 0'), 'projection="orthographic"');
    expect(boxIn(scene, spot).left).to.be.closeTo(250 + 0.2 * UNIT + 16, 4);
  });

  it('stand above and below in a narrow scene', async () => {
    const content = BALL + label('0.1 0.3 0', 'Upper housing') + label('-0.1 -0.3 0', 'Lower housing');
    const scene = await mount(content, 'style="width: 180px; height: 300px" camera-position="0 0 6"');
    const [upper, lower] = labelsOf(scene).map((each) => boxIn(scene, each));
    const radius = (0.5 * 150) / (6 * Math.tan(Math.PI / 12));
    expect(upper.bottom).to.be.below(150 - radius);
    expect(lower.top).to.be.above(150 + radius);
  });

  it('hold still while the picture moves, and catch up with their points at rest', async () => {
    const lava = '<lava-scroll shape="plane" scale="0.1"></lava-scroll>';
    const [scene, [spot]] = await mountWide(BALL + lava + label('-0.2 0.3 0'));
    spot.position = [-0.2, -0.3, 0];
    await until(() => middleOf(tipsIn(scene, spot))[1] > 100);
    expect(middleOf(boxIn(scene, spot))[1]).to.be.closeTo(100 - 0.3 * UNIT, 1);
    scene.paused = true;
    await until(() => Math.abs(middleOf(boxIn(scene, spot))[1] - (100 + 0.3 * UNIT)) < 1);
  });

  it('take the other side from a dimension, or else miss its text', async () => {
    const dimension = '<effect-dimension from="0.6 -0.5 0" to="0.6 0.5 0"></effect-dimension>';
    const [scene, [spot]] = await mountWide(BALL + dimension + label('0.3 0 0'));
    expect(boxIn(scene, spot).right).to.be.below(250);

    const callout = { point: [100, 100], size: [40, 20], joint: [0, 0], side: 1, isInView: true };
    // The line bends at x = 206, so to be above 90 at x = 150 it must end 21.2 higher, in steps of 10.
    tidy([callout], 0, [50, 50, 200, 150], [0, 0, 300, 200], { boxes: [[150, 90, 190, 125]], lines: [] });
    expect(callout.joint).to.eql([216, 70]);
  });

  it('take one row, and only the room that it needs, in a small scene', async () => {
    const content = BALL + label('0.1 0.3 0', 'Upper housing') + label('-0.1 -0.3 0', 'Lower housing');
    const style = 'style="width: 260px; height: 160px"';
    const scene = await mount(content, style, 'shading="unlit" camera-orbit="0 0" projection="orthographic"');
    const ball = (await pictureOf(scene)).find((r, g) => r > 128 && g < 128);
    const boxes = labelsOf(scene).map((each) => boxIn(scene, each));
    // The scene's padding is 6, a small label is 19 high, and it stands 16 from the model.
    for (const { top, height } of boxes) expect([top, height].map(Math.round)).to.eql([boxes[0].top, 19]);
    expect(ball.top - boxes[0].bottom).to.be.closeTo(16, 2);
    expect(ball.bottom - ball.top).to.be.closeTo(160 - 6 - 19 - 16 - 6, 3);
  });

  it('get the same room after a change as from the markup, at a zoom of 1', async () => {
    const markup = (scale) => `<effect-mesh shape="box" scale="${scale}"></effect-mesh>${label('0.1 0 0')}`;
    const show = (scale, orbit) =>
      mount(markup(scale), 'style="width: 200px; height: 400px"', `shading="unlit" camera-orbit="${orbit}"`);
    const [changed, fresh] = [await show('1 1 1', '0 0'), await show('1.2 1 1', '20 10')];
    changed.cameraOrbit = [20, 10];
    await changed.settled();
    changed.firstChild.scale = [1.2, 1, 1];
    await changed.settled();
    const { distance, orbit } = changed.getCameraView();
    expect(distance).to.be.closeTo(fresh.getCameraView().distance, 1e-3);
    expect(orbit[2]).to.be.closeTo(1, 1e-3);
  });

  it('are laid out as their markup says, whatever edits led to it', async () => {
    const show = (orbit, first, second) =>
      mountWide(
        BALL + label(first, 'First') + label(second, 'Second one'),
        `camera-orbit="${orbit}"`,
        'shading="unlit"',
      );
    const [fresh, freshLabels] = await show('170 10', '0.3 0.2 0', '-0.2 0.21 0');
    const [scene, labels] = await show('0 0', '-0.3 -0.2 0', '-0.2 0.3 0');
    for (const edit of [
      () => (labels[0].position = '0.3 0.2 0'),
      () => (labels[1].position = '-0.2 0.21 0'),
      () => (scene.cameraOrbit = '170 10'),
    ]) {
      edit();
      await scene.settled();
    }
    const places = (within, all) => all.map((each) => middleOf(boxIn(within, each)).map(Math.round));
    expect(places(scene, labels)).to.eql(places(fresh, freshLabels));
  });

  it('are set smaller in a crowded scene, which says how many it has still no room for', async () => {
    const many = (count) =>
      Array.from({ length: count }, (_, at) =>
        label(`${at % 2 ? 0.2 : -0.2} ${at / count - 0.5} 0.5`, `Retaining bracket ${at}`),
      );
    const show = (count) =>
      mount(BALL + many(count).join(''), 'style="width: 360px; height: 270px"', 'shading="unlit"');
    const scene = await show(24);
    expect([labelsOf(scene).filter(isShown).length, messages]).to.eql([24, []]);
    expectApart(
      labelsOf(scene).map((each) => boxIn(scene, each)),
      360,
      270,
    );
    scene.parentNode.remove();
    const hidden = labelsOf(await show(60)).filter((each) => !isShown(each));
    expect(messages.at(-1)).to.include(`no room for ${hidden.length} of its 60 leader labels`);
  });

  it('keep their lines out of their own text and the caption', async () => {
    const labels = label('-1.15 0 0', 'A long name') + label('-0.5 1.2 0');
    const scene = await mount(
      `<effect-mesh shape="plane" scale="4"></effect-mesh><effect-step>Take care here${labels}</effect-step>`,
    );
    const [near, covered] = labelsOf(scene);
    expect([near, covered].map(isShown)).to.eql([true, false]);
    const [line, box] = [partOf(near, 'line'), boxIn(scene, near)];
    const origin = boxIn(scene, line.ownerSVGElement);
    expect(line.getTotalLength()).to.be.above(3);
    for (let along = 0; along <= line.getTotalLength(); along++) {
      const { x, y } = line.getPointAtLength(along);
      expect(overlap(new DOMRect(origin.x + x - 0.4, origin.y + y - 0.4, 0.8, 0.8), box)).to.equal(false);
    }
  });

  it('make way for one that grows, and go when their point leaves the picture', async () => {
    const [scene, labels] = await mountWide(BALL + label('-0.2 0 0') + label('-0.2 0.01 0'));
    labels[0].innerText = 'One\nTwo\nThree';
    await scene.settled();
    await scene.settled();
    expectApart(
      labels.map((each) => boxIn(scene, each)),
      500,
      200,
    );
    labels[1].position = [0, 3, 0];
    await scene.settled();
    expect(labels.map(isShown)).to.eql([true, false]);
  });

  it('are in toBlob() only on request, with their text and line', async () => {
    const style =
      '<style>effect-hotspot { background: blue; color: lime } ::part(line) { stroke: #f0f; stroke-width: 4px }</style>';
    const [scene, [spot]] = await mountWide(BALL + style + label('-0.55 0 0', 'MMM'));
    const box = boxIn(scene, spot);
    const [x, y] = [Math.round(box.x + 4), Math.round(box.y + box.height / 2)];
    expectColor((await pictureOf(scene)).pixel(x, y), [255, 255, 255]);
    const picture = await readPicture(await scene.toBlob({ labels: true }));
    expectColor(picture.pixel(x, y), [0, 0, 255]);
    expectColor(picture.pixel(Math.round(box.right + 8), 100), [255, 0, 255]);
    const text = picture.find((r, g, b) => g > 128 && r < 64 && b < 128);
    expect(text.left).to.be.closeTo(box.left + 8, 3);
    expect(text.right).to.be.closeTo(box.right - 8, 3);
    expect((await scene.toBlob({ type: 'image/jpeg', labels: true })).type).to.equal('image/jpeg');
  });

  it('find their parts in a scene that has never been on screen, for paper and for toBlob()', async () => {
    const model = squares(['Plate', 0, 0, 0.5], ['Pin', 0.9, -0.4, 0.05]);
    addMarkup('<div style="height: 300vh"></div>');
    const [scene, [plate, pin]] = await mountWide(
      `
      <effect-mesh shape="plane" position="0.9 -0.4 0.3" scale="0.4"></effect-mesh>
      <section-cut src="${model}" normal="y" offset="-0.25">
        <effect-hotspot leader anchor="Plate">Plate</effect-hotspot>
        <effect-hotspot leader anchor="Pin">Pin</effect-hotspot>
      </section-cut>`,
      'loading="eager"',
    );
    const depthOf = (spot) => (middleOf(tipsIn(scene, spot))[1] - 100) / UNIT;
    dispatchEvent(new Event('beforeprint'));
    dispatchEvent(new Event('afterprint'));
    expect(isShown(plate)).to.equal(true);
    expect(depthOf(plate)).to.be.closeTo(0.5, 0.01);
    await scene.toBlob({ labels: true });
    expect(depthOf(plate)).to.be.within(0.3, 0.45);
    expect([plate, pin].map((each) => each.hasAttribute('occluded'))).to.eql([false, true]);
  });

  it('never overlap or leave the room, however many and however large', () => {
    const random = seeded(5);
    for (let round = 0; round < 200; round++) {
      const [width, height, across] = [300 + random() * 700, 200 + random() * 500, round % 2];
      const callouts = Array.from({ length: 1 + random() * 50 }, () => ({
        point: [random() * width, random() * height],
        size: [20 + random() * 100, 20 + random() * 30],
        joint: [0, 0],
      }));
      const [model, room] = [
        [width * 0.3, height * 0.2, width * random(), height],
        [0, 0, width, height],
      ];
      chooseSides(callouts, across, model, room, NOTHING);
      tidy(callouts, across, model, room, NOTHING);
      const boxOf = ({ joint, size, side }) => {
        const corner = joint.map((value, axis) => value - size[axis] * (axis === across ? +(side < 0) : 0.5));
        return new DOMRect(...corner, ...size);
      };
      expectApart(callouts.filter(({ lane }) => lane >= 0).map(boxOf), width, height);

      // A nudge to the points moves no label further than that.
      const before = callouts.map(({ joint }) => joint[1 - across]);
      for (const { point } of callouts) point[1 - across] += random() * 2 - 1;
      takeAim(callouts, across);
      arrange(callouts, across, model, room);
      callouts.forEach(({ joint }, at) => expect(joint[1 - across]).to.be.closeTo(before[at], 1));
    }
  });
});
