import { expect } from '@open-wc/testing';
import { messages, mount } from '../helpers.js';
import { ROBOT } from './support.js';

describe('an effect around an element whose script has not come yet', () => {
  it('waits for that element’s model before it misses a part', async () => {
    expect(customElements.get('explode-view')).to.equal(undefined);
    await mount(`<rim-hover parts="Head, Tail"><explode-view ${ROBOT}></explode-view></rim-hover>`);
    expect(messages).to.have.length(1);
    expect(messages[0]).to.include('no "Tail". Nearest');
  });
});
