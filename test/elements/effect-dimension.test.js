import { expect } from '@open-wc/testing';
import { lengthWriter } from '../../src/util/length-writer.ts';
import { messages, mount, UNIT } from '../helpers.js';
import { boxIn, isShown, overlap, partOf, squares, tipsIn } from './parts-support.js';
import { expectIdle } from './support.js';

const MODEL = squares(['Plate', -4, 0, 2], ['Pin', 5, 0, 1]);

async function measure(attributes, content = '', mesh = '') {
  const markup = `<effect-dimension ${attributes}>${content}</effect-dimension>`;
  // The model is 12 long, so a unit of the file is an eighth of one of the scene.
  const scene = await mount(`<effect-mesh src="${MODEL}" size="1.5" ${mesh}>${markup}</effect-mesh>`);
  return [scene, scene.querySelector('effect-dimension')];
}

const shownText = (dimension) => dimension.shadowRoot.querySelector('span:not([hidden])')?.textContent;

describe('<effect-dimension>', () => {
  it("measures parts in the file's units, with arrows at their ends and clear of them", async () => {
    const [scene, dimension] = await measure('parts="Plate" axis="x" factor="25.4" unit="mm"');
    expect(shownText(dimension)).to.equal('101.6\u00a0mm');
    expect(dimension.length).to.be.closeTo(101.6, 1e-4);
    const arrows = tipsIn(scene, dimension);
    expect(arrows.left).to.be.closeTo(100 - 0.75 * UNIT, 1);
    expect(arrows.right).to.be.closeTo(100 - 0.25 * UNIT, 1);
    const plate = new DOMRect(arrows.left, 100 - UNIT / 4, UNIT / 2, UNIT / 2);
    expect([arrows, boxIn(scene, dimension)].some((box) => overlap(box, plate))).to.equal(false);
    await expectIdle(scene);
  });

  it("follows its attributes, in its parent's axes however that is turned and scaled", async () => {
    const [scene, dimension] = await measure('', '', 'rotation="0 20 40" scale="1.2"');
    for (const [values, length] of [
      [{}, 12],
      [{ axis: 'y' }, 4],
      [{ parts: 'Pin' }, 2],
      [{ from: '0 0 0', to: '0.3 0.4 0' }, 4],
      [{ to: '0.5 0 0', factor: 10 }, 40],
    ]) {
      Object.assign(dimension, values);
      await scene.settled();
      expect(shownText(dimension), JSON.stringify(values)).to.equal(`${length}`);
    }
    expect(messages).to.eql([]);
  });

  it('starts its witness lines at what lies at each end', async () => {
    const [scene, dimension] = await measure('axis="x"');
    const origin = boxIn(scene, dimension.shadowRoot.querySelector('svg'));
    const starts = [
      ...partOf(dimension, 'line')
        .getAttribute('d')
        .matchAll(/M(\S+) ([^L]+)/g),
    ];
    // Just below the plate's corner and the pin's.
    expect(origin.y + +starts[0][2]).to.be.closeTo(100 + UNIT / 4 + 3, 1);
    expect(origin.y + +starts[2][2]).to.be.closeTo(100 + UNIT / 8 + 3, 1);
  });

  it('stands beyond an earlier one that runs beside it', async () => {
    const [scene, inner] = await measure('parts="Plate" axis="x"');
    inner.insertAdjacentHTML('afterend', '<effect-dimension axis="x"></effect-dimension>');
    await scene.settled();
    expect(boxIn(scene, inner.nextSibling).top).to.be.above(boxIn(scene, inner).bottom);
  });

  it('keeps three on a block apart, from any side', async () => {
    const three = [...'xyz'].map(
      (axis) => `<effect-dimension axis="${axis}" factor="1000" unit="mm"></effect-dimension>`,
    );
    const block = `<effect-mesh shape="box" scale="1 0.4 0.6">${three.join('')}</effect-mesh>`;
    const scene = await mount(block, 'style="width: 360px; height: 270px"', 'shading="unlit"');
    for (const orbit of ['20 15', '45 30', '80 50', '130 -20', '-30 5']) {
      scene.cameraOrbit = orbit;
      await scene.settled();
      const [x, y, z] = [...scene.querySelectorAll('effect-dimension')]
        .filter(isShown)
        .map((each) => boxIn(scene, each));
      expect([overlap(x, y), overlap(y, z), overlap(x, z)], orbit).to.eql([false, false, false]);
    }
  });

  it('has anchored ends that follow their parts, whatever the size and up of the model', async () => {
    const [scene, dimension] = await measure('from-anchor="Plate" from="1 0 0" to-anchor="Pin"');
    const mesh = scene.firstChild;
    // From the plate's right edge, at −2, to the pin's middle, at 5.
    for (const values of [{}, { size: 3 }, { up: 'z' }, { up: 'y', size: 1.5 }]) {
      Object.assign(mesh, values);
      await scene.settled();
      expect(dimension.length).to.be.closeTo(7, 1e-4);
    }
    mesh.insertAdjacentHTML('beforeend', '<part-style parts="Pin" move="0.25 0 0"></part-style>');
    await scene.settled();
    expect(dimension.length).to.be.closeTo(9, 1e-4);
    expect(tipsIn(scene, dimension).right).to.be.closeTo(100 + (7 / 8) * UNIT, 1);
    mesh.lastChild.opacity = 0;
    await scene.settled();
    expect([isShown(dimension), messages]).to.eql([false, []]);
    dimension.toAnchor = 'Pn';
    await scene.settled();
    expect(messages[0]).to.include('to-anchor: the model has no "Pn"');
  });

  it("keeps its unit's case and place in a page that capitalizes and runs from right to left", async () => {
    const [, dimension] = await measure('unit="mm" dir="rtl" style="text-transform: capitalize"');
    const reading = dimension.shadowRoot.querySelector('span');
    const [number, unit] = [0, 3].map((start) => {
      const range = new Range();
      range.setStart(reading.firstChild, start);
      range.setEnd(reading.firstChild, start + 2);
      return range.getBoundingClientRect().x;
    });
    expect(number).to.be.below(unit);
    expect(reading.innerText).to.match(/^12\smm$/);
  });

  it('keeps both arrows in the picture', async () => {
    const markup = '<effect-dimension from="-1 -0.2 0" to="1 -0.9 0"></effect-dimension>';
    const scene = await mount(markup.repeat(3));
    // The scene's padding is 6, and an arrowhead is 3 to each side of its line.
    expect(tipsIn(scene, scene.lastElementChild).bottom).to.be.at.most(200 - 6 + 3);
  });

  it('shows content of its own instead, but not mere white space', async () => {
    const [scene, dimension] = await measure('', '\n  ');
    expect(shownText(dimension)).to.equal('12');
    dimension.textContent = 'Ø 12 H7';
    await scene.settled();
    expect(shownText(dimension)).to.equal(undefined);
    expect(isShown(partOf(dimension, 'content'))).to.equal(true);
  });

  it('warns, and shows nothing, if it has nothing to measure', async () => {
    for (const attributes of ['parts="Plat"', 'from="0 0 0"']) {
      const [, dimension] = await measure(attributes);
      expect([isShown(dimension), dimension.length]).to.eql([false, null]);
    }
    expect(messages[0]).to.match(/^<effect-dimension> parts: the model has no "Plat". Nearest: "Plate"/);
    expect(messages[1]).to.include('from but no to');
  });

  it("writes lengths in the page's language", () => {
    expect([0.0780000012, 1234.5, 123456.7].map(lengthWriter('', null))).to.eql(['0.078', '1235', '123457']);
    expect(lengthWriter('de_DE', 2)(7.8)).to.equal('7,80');
  });
});
