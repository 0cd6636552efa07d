import { expect } from '@open-wc/testing';
import { addMarkup, expectColor, hoverAt, mount, pictureOf, UNIT } from '../helpers.js';
import '../page/support.js';
import { boxIn, isShown, partOf, squares } from './parts-support.js';

const MODEL = squares(['<b>Left</b>', -0.6, 0, 0.3], ['Right', 0.6, 0, 0.3]);

describe('a hover effect', () => {
  it('gives its linked element data-active while it is lit', async () => {
    const scene = await mount(`<rim-hover src="${MODEL}" parts="Right" linked-to="row"></rim-hover>`);
    const row = addMarkup('<p id="row">Right</p>').firstChild;
    for (const x of [0.6, -0.6]) {
      await hoverAt(scene, 100 + x * UNIT, 100);
      expect(row.hasAttribute('data-active')).to.equal(x > 0);
    }
    scene.firstChild.active = true;
    await scene.settled();
    expect(row.hasAttribute('data-active')).to.equal(true);
    scene.remove();
    expect(row.hasAttribute('data-active')).to.equal(false);
  });

  it('shows its parts through a housing while its linked element lights it', async () => {
    const scene = await mount(
      `
      <rim-hover src="${MODEL}" parts="Right" linked-to="row" rim-color="lime" rim-power="8"></rim-hover>
      <effect-mesh shape="plane" color="red" scale="3" position="0 0 0.1"></effect-mesh>`,
      'projection="orthographic"',
    );
    const row = addMarkup('<button id="row">Right</button>').firstChild;
    await hoverAt(scene, 5, 5);
    expectColor((await pictureOf(scene)).at(0.6, 0), [255, 0, 0]);
    row.focus();
    await scene.settled();
    const picture = await pictureOf(scene);
    // Face on, it has 0.6 of the rim's colour, and an opacity of 0.75.
    expectColor(picture.at(0.6, 0), [255 * 0.25, 255 * 0.6 * 0.75, 0]);
    expectColor(picture.at(-0.6, 0), [255, 0, 0]);
  });

  it("takes its parts' labels into the link", async () => {
    const labels = ['Right', '*Left*'].map(
      (name) => `<effect-hotspot anchor="${name}" position="0 0.8 0">Here</effect-hotspot>`,
    );
    const scene = await mount(`<rim-hover src="${MODEL}" parts="Right" linked-to="row">${labels.join('')}</rim-hover>`);
    const row = addMarkup('<button id="row">Right</button>').firstChild;
    const active = () =>
      [row, ...scene.querySelectorAll('effect-hotspot')].map((each) => each.hasAttribute('data-active'));
    for (const x of [0.6, -0.6]) {
      await hoverAt(scene, 100 + x * UNIT, 100 - 0.8 * UNIT);
      expect(active()).to.eql([x > 0, x > 0, false]);
    }
    row.focus();
    await scene.settled();
    expect(active()).to.eql([true, true, false]);
  });

  it("has the keyboard call its parts by its linked element's text", async () => {
    addMarkup('<table><tr id="gears"><td>Gears</td><td>4</td></tr></table>');
    const scene = await mount(
      `<rim-hover src="${squares(['Gear 1', 0, 0])}" parts="Gear*" linked-to="gears"></rim-hover>`,
    );
    scene.focus();
    await scene.settled();
    expect(partOf(scene, 'label').textContent).to.equal('Gears 4');
  });

  it('shows the name of the part under the pointer as text, inside the scene', async () => {
    const scene = await mount(`<rim-hover src="${MODEL}" each-part></rim-hover>`);
    scene.firstChild.showName = true;
    await scene.settled();
    const tag = partOf(scene, 'name');
    await hoverAt(scene, 100 - 0.85 * UNIT, 100);
    expect([isShown(tag), tag.textContent]).to.eql([true, '<b>Left</b>']);
    expect(boxIn(scene, tag).left).to.be.at.least(0);
    expect(boxIn(scene, tag).bottom).to.be.within(80, 100);
    await hoverAt(scene, 100, 100);
    expect(isShown(tag)).to.equal(false);
  });
});
