import { expect } from '@open-wc/testing';
import { draw, expectColor, messages, mount } from '../helpers.js';
import { ROBOT } from './support.js';

// This comes first, since any model brings the same code.
describe('a page of shapes alone', () => {
  it('fetches the code that reads a list of parts', async () => {
    const lime = 'up-color="lime" down-color="lime"';
    const picture = await draw(
      `<height-gradient shape="box" parts="*" ${lime}></height-gradient>
       <effect-mesh shape="box" position="0 0 1" color="red" hide-parts="*"></effect-mesh>`,
    );
    expectColor(picture.center, [0, 255, 0]);
    expect(messages).to.deep.equal([]);
  });
});

describe('an effect on an element whose script has not come yet', () => {
  it('waits for that element’s model before it misses a part', async () => {
    expect(customElements.get('explode-view')).to.equal(undefined);
    await mount(`<rim-hover parts="Head, Tail"><explode-view ${ROBOT}></explode-view></rim-hover>`);
    expect(messages).to.have.length(1);
    expect(messages[0]).to.include('no "Tail". Nearest');
  });

  it('waits as well when it stands inside that element, or beside it', async () => {
    expect(customElements.get('outline-view')).to.equal(undefined);
    const effect = '<rim-hover parts="Head"></rim-hover>';
    await mount(`<outline-view ${ROBOT}>${effect}</outline-view>${effect}`);
    expect(messages).to.eql([]);
  });
});
