import { expect } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import { fixtureStats, putFixture, screenshot } from './client.js';

describe('the test runner', () => {
  it('has WebGL 2', () => {
    expect(document.createElement('canvas').getContext('webgl2')).to.be.instanceOf(WebGL2RenderingContext);
  });

  it('moves a real mouse', async () => {
    const moved = new Promise((resolve) => addEventListener('pointermove', resolve, { once: true }));
    await sendMouse({ type: 'move', position: [30, 40] });
    expect(await moved).to.include({ isTrusted: true, clientX: 30, clientY: 40 });
  });

  it('takes a screenshot', async () => {
    const image = new Image();
    image.src = await screenshot({ x: 0, y: 0, width: 20, height: 10 });
    await image.decode();
    expect([image.width, image.height]).to.eql([20, 10]);
  });

  it('serves a fixture as asked, and counts hits and aborts', async () => {
    const url = await putFixture('slow.bin', new Uint8Array(1000), { status: 202, bytesPerSecond: 100 });
    const controller = new AbortController();
    expect((await fetch(url, { signal: controller.signal })).status).to.equal(202);
    controller.abort();
    while (!(await fixtureStats(url)).aborts);
    expect(await fixtureStats(url)).to.eql({ hits: 1, aborts: 1 });
  });
});
