import { expect } from '@open-wc/testing';
import { addMarkup, difference, draw, expectColor, hoverAt, messages, mount, pictureOf, UNIT } from '../helpers.js';
import { BLUE, BOX, RED, rowUrl, until, WHITE } from './support.js';

const rim = (attributes) => `<rim-hover ${attributes} shape="box" color="navy" active></rim-hover>`;

describe('markup as people write it', () => {
  for (const [bad, meant] of [
    ['rim-power="null"', ''],
    ['position="1 2"', ''],
    ['color="blu"', 'color="white"'],
    ['shape="cube "', ''],
  ]) {
    it(`warns once of ${bad}, and draws the default or the plain meaning`, async () => {
      const picture = await draw(rim(bad));
      expect(messages).to.have.length(1);
      expect(messages[0]).to.contain(`<rim-hover> ${bad}`);
      expect(difference(picture, await draw(rim(meant)))).to.equal(0);
    });
  }

  for (const [loose, clean] of [
    ['shape="Box"', ''],
    ['rotation="0, 45deg, 0"', 'rotation="0 45 0"'],
    ['opacity="50%"', 'opacity="0.5"'],
    ['position="−0.5 –0.5 0"', 'position="-0.5 -0.5 0"'],
  ]) {
    it(`takes ${loose} as the clean spelling`, async () => {
      expect(difference(await draw(rim(loose)), await draw(rim(clean)))).to.equal(0);
      expect(messages).to.eql([]);
    });
  }

  it('offers the nearest names for a part or clip that the model lacks', async () => {
    await mount('<rim-hover src="/docs/public/models/robot.glb" parts="Hed" animation="Wolk"></rim-hover>');
    expect(messages).to.have.length(2);
    expect(messages.join())
      .to.match(/"Hed"\. Nearest: "Head"/)
      .and.match(/"Wolk"\. Nearest: "Walk"/);
  });

  it('matches names as authored, and both parts that share one', async () => {
    const url = await rowUrl('Gear 2.5 (left)', '<b>x</b>', 'Gear 2.5 (left)');
    const hiding = (names) => draw(`<effect-mesh src="${url}" color="red" hide-parts="${names}"></effect-mesh>`);
    const colors = (picture) => [-0.8, 0, 0.8].map((x) => picture.at(x, 0));
    expect(colors(await hiding('Gear 2.5 (left)'))).to.eql([WHITE, RED, WHITE]);
    expect(colors(await hiding('<b>x</b>'))).to.eql([RED, WHITE, RED]);
  });

  it('draws what follows a self-closed tag as its children', async () => {
    const picture = await draw(
      `<rim-hover shape="plane" color="blue" position="0.7 0 0" /><effect-mesh shape="plane" color="red" position="-1.4 0 0" />`,
    );
    expect([picture.at(-0.7, 0), picture.at(0.7, 0)]).to.eql([RED, BLUE]);
  });

  it('warns once of an effect outside any scene', async () => {
    addMarkup('<xray-view></xray-view>');
    await until(() => messages.length);
    expect(messages).to.eql(['<xray-view> draws nothing outside an <effect-scene>.']);
  });

  it('keeps the order of an x-ray that comes before the walls, and warns once', async () => {
    const picture = await draw(`<xray-view shape="sphere" position="0 0 -2"></xray-view>${BOX}`);
    expectColor(picture.center, RED);
    expect(messages).to.have.length(1);
    expect(messages[0]).to.contain('after the walls');
  });

  it('lights an effect while the element that it is linked to is hovered', async () => {
    const scene = await mount(
      '<rim-hover shape="sphere" color="black" rim-color="red" rim-power="0" linked-to="link"></rim-hover>',
    );
    addMarkup('<div id="link" style="height: 50px"></div>');
    await hoverAt(scene, 100, 225);
    expectColor((await pictureOf(scene)).center, RED);
    await hoverAt(scene, 100 + UNIT, 100);
    expectColor((await pictureOf(scene)).center, [0, 0, 0]);
  });
});
