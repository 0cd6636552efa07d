import { expect } from '@open-wc/testing';
import { addMarkup, difference, expectColor, frames, FRONT, glCalls, messages, mount, pictureOf } from '../helpers.js';
import { countCalls, DRAW_CALLS, hoverAt, quadrants } from '../helpers.js';
import { cdp, fixtureStats } from '../tools/client.js';
import { BLUE, BOX, canvasOf, drawsIn, inBackground, LAVA, record, RED, screenOf, SIZED, sleep } from './support.js';
import { SPACER, squareUrl, until } from './support.js';

const contexts = new Set();
const { getContext } = HTMLCanvasElement.prototype;
HTMLCanvasElement.prototype.getContext = function (type, options) {
  const context = getContext.call(this, type, options);
  if (type === 'webgl2') contexts.add(context);
  return context;
};

const gpuObjects = () =>
  Object.entries(glCalls).reduce(
    (sum, [name, calls]) => sum + (name.startsWith('create') ? calls : /^delete(?!Sync)/.test(name) ? -calls : 0),
    0,
  );
const sceneOf = (content, attributes = '') => `<effect-scene ${attributes} ${FRONT} ${SIZED}>${content}</effect-scene>`;
const model = (url, color = 'red') => `<effect-mesh src="${url}" color="${color}"></effect-mesh>`;

describe('scenes that come and go', () => {
  // It must come first, before the page has its context.
  it('makes no context for a scene that goes before it was ever near the screen', async () => {
    const holder = addMarkup(SPACER + sceneOf(BOX));
    await frames(2);
    holder.remove();
    await frames(1);
    expect(contexts.size).to.equal(0);
  });

  it('shows the second of two sources, and aborts the first in silence', async () => {
    const [slow, fast] = [await squareUrl({ delay: 60_000 }), await squareUrl()];
    const scene = addMarkup(sceneOf(model(slow))).firstChild;
    const events = record(scene, 'effect-load', 'effect-error', 'effect-progress');
    await until(async () => (await fixtureStats(slow)).hits);
    scene.firstChild.src = fast;
    expectColor((await pictureOf(scene)).center, RED);
    await until(async () => (await fixtureStats(slow)).aborts);
    expect([...new Set(events.map(({ url }) => url))]).to.eql([fast]);
  });

  it('downloads and uploads a shared model once, and keeps it for the scene that stays', async () => {
    const url = await squareUrl();
    const first = await mount(model(url));
    let second;
    expect(await countCalls(['createBuffer'], async () => (second = await mount(model(url))))).to.equal(0);
    first.remove();
    second.firstChild.color = 'blue';
    await second.settled();
    expectColor((await screenOf(second)).center, BLUE);
    expect((await fixtureStats(url)).hits).to.equal(1);
  });

  it('draws 60 scenes on one context', async () => {
    const small = (at) =>
      `<effect-scene ${FRONT} style="width: 40px; height: 40px; float: left">
        <effect-mesh shape="box" color="rgb(${at * 4} 0 0)"></effect-mesh></effect-scene>`;
    const page = addMarkup(Array.from({ length: 60 }, (_, at) => small(at)).join(''));
    page.style.cssText = 'width: 400px; height: 240px';
    await Promise.all([...page.children].map((scene) => scene.settled()));
    const screen = await screenOf(page);
    for (let at = 0; at < 60; at++)
      expectColor(screen.pixel((at % 10) * 40 + 20, Math.floor(at / 10) * 40 + 20), [at * 4, 0, 0]);
    expect(contexts.size).to.equal(1);
  });

  async function expectNoGrowth(round) {
    const measure = async () => {
      await frames(2);
      await cdp('HeapProfiler.collectGarbage');
      await cdp('HeapProfiler.collectGarbage');
      const { nodes, jsEventListeners } = await cdp('Memory.getDOMCounters');
      return { nodes, jsEventListeners, gpu: gpuObjects(), heap: (await cdp('Runtime.getHeapUsage')).usedSize };
    };
    for (let at = 0; at < 30; at++) await round(at);
    const before = await measure();
    for (let at = 30; at < 330; at++) await round(at);
    const after = await measure();
    expect(after.gpu, 'GPU objects').to.equal(before.gpu);
    expect(after.nodes, 'nodes').to.be.below(before.nodes + 50);
    expect(after.jsEventListeners, 'listeners').to.be.below(before.jsEventListeners + 50);
    // Compiled code accounts for some growth; a scene that was kept would add 20 kB.
    expect((after.heap - before.heap) / 300, 'bytes a round').to.be.below(4000);
  }

  it('frees a scene that is added, loaded and removed 300 times', async () => {
    const url = await squareUrl();
    const page = addMarkup('');
    await expectNoGrowth(async () => {
      page.innerHTML = sceneOf(
        `<rim-hover src="${url}" linked-to="x" color="var(--x)"></rim-hover>`,
        'camera-controls',
      );
      await page.firstChild.settled();
      page.innerHTML = '';
    });
  }).timeout(240_000);

  it('frees the models of 300 sources', async () => {
    const url = await squareUrl();
    const scene = await mount(model(url));
    await expectNoGrowth((at) => {
      scene.firstChild.src = `${url}?${at}`;
      return scene.settled();
    });
  }).timeout(240_000);

  it('starts new scenes and frees old ones when content is swapped by innerHTML', async () => {
    const textured = `<effect-mesh shape="box" texture="${quadrants()}"></effect-mesh>`;
    const page = addMarkup(sceneOf(textured));
    await page.firstChild.settled();
    const before = gpuObjects();
    page.innerHTML = sceneOf(textured);
    await page.firstChild.settled();
    expectColor((await screenOf(page.firstChild)).at(-0.25, 0.25), RED);
    expect(gpuObjects()).to.equal(before);
  });

  it('follows a new order of elements', async () => {
    const scene = await mount(
      `<effect-mesh shape="box" position="0 0 1.5" color="blue"></effect-mesh><xray-view shape="sphere"></xray-view>`,
    );
    expectColor((await screenOf(scene)).center, [62, 19, 0]);
    scene.append(scene.firstChild);
    await scene.settled();
    expectColor((await screenOf(scene)).center, BLUE);
  });

  it('moves to another parent, into an iframe and back with no second download', async () => {
    const url = await squareUrl();
    const scene = await mount(model(url), 'camera-controls');
    const [other, iframe] = addMarkup(
      '<div></div><iframe width="200" height="200" style="border: 0"></iframe>',
    ).children;
    await until(() => iframe.contentDocument.readyState === 'complete');
    iframe.contentDocument.body.style.margin = 0;
    for (const [parent, seen, color] of [
      [other, scene, RED],
      [iframe.contentDocument.body, iframe, BLUE],
      [other, scene, RED],
    ]) {
      parent.append(scene);
      scene.firstChild.color = `rgb(${color})`;
      await scene.settled();
      expectColor((await screenOf(seen)).center, color);
      const { x, y } = scene.getBoundingClientRect();
      expect((await scene.pick(x + 100, y + 100)).element).to.equal(scene.firstChild);
    }
    expect((await fixtureStats(url)).hits).to.equal(1);
  });

  it('takes its tools into an iframe with their styles, and leaves the GL canvas to the page', async () => {
    const tools = '<effect-controls for="it"></effect-controls><effect-source for="it"></effect-source>';
    const page = addMarkup(
      `<div>${sceneOf('<rim-hover id="it" shape="box"></rim-hover>', 'auto-rotate')}${tools}</div><iframe></iframe>`,
    );
    const [holder, iframe] = page.children;
    const [, ...hosts] = holder.children;
    await until(() => iframe.contentDocument.readyState === 'complete');
    await until(() => hosts.every(({ shadowRoot }) => shadowRoot?.adoptedStyleSheets.length));
    await holder.firstChild.settled();
    // A scene shows the GL canvas only while it moves.
    const [{ canvas: shared }] = contexts;
    await until(() => canvasOf(holder.firstChild) === shared);
    iframe.contentDocument.body.append(holder);
    for (const { shadowRoot } of hosts) {
      expect(shadowRoot.adoptedStyleSheets[0]).to.be.instanceOf(iframe.contentWindow.CSSStyleSheet);
    }
    holder.remove();
    await until(() => shared.ownerDocument === document);
  });

  it('shows the same pixels after a lost context, and does not hang meanwhile', async () => {
    const scene = await mount(`<rim-hover src="${await squareUrl()}" texture="${quadrants()}"></rim-hover>`);
    const before = await screenOf(scene);
    const [gl] = contexts;
    const losing = gl.getExtension('WEBGL_lose_context');
    const events = record(gl.canvas, 'webglcontextlost', 'webglcontextrestored');
    losing.loseContext();
    await until(() => events.length === 1);
    await scene.settled();
    expect(await scene.toBlob().catch(String)).to.contain('WebGL 2');
    expect(await scene.pick(100, 100)).to.equal(null);
    losing.restoreContext();
    await until(() => events.length === 2);
    await until(() => !scene.scene.frameRequested);
    await frames();
    expect(difference(await screenOf(scene), before)).to.equal(0);
    expect(messages).to.eql([]);
  });
});

describe('a scene that nobody is watching', () => {
  /** How often timers, frames and draws are asked for in a while. */
  async function activity() {
    await sleep(200);
    const names = ['setTimeout', 'setInterval', 'requestAnimationFrame', 'getComputedStyle'];
    const originals = Object.fromEntries(names.map((name) => [name, window[name]]));
    const slept = sleep(400);
    let calls = 0;
    for (const name of names) window[name] = (...args) => (calls++, originals[name].apply(window, args));
    const draws = await countCalls(DRAW_CALLS, () => slept);
    Object.assign(window, originals);
    return calls + draws;
  }

  it('does nothing while idle, even under a resting pointer', async () => {
    const scene = await mount(`<rim-hover src="${await squareUrl()}"></rim-hover>`, 'camera-controls');
    await hoverAt(scene, 100, 100);
    await frames(3);
    expect(await activity()).to.equal(0);
  });

  it('stops off screen and in a background tab, and takes up again', async () => {
    const scene = addMarkup(sceneOf(LAVA) + SPACER).firstChild;
    await scene.settled();
    expect(await inBackground(activity)).to.equal(0);
    await until(() => drawsIn(2));
    scrollTo(0, 2000);
    await scene.settled();
    await frames(3);
    expect(await activity()).to.equal(0);
    scrollTo(0, 0);
    await until(() => drawsIn(2));
  });

  it('lets go of removed elements and their models while off screen', async () => {
    const step = '<effect-step>Look.<effect-hotspot leader>Here</effect-hotspot></effect-step>';
    const content = `<effect-mesh src="${await squareUrl()}">${step}</effect-mesh>`;
    const scene = addMarkup(sceneOf(content) + SPACER).firstChild;
    await scene.settled();
    scrollTo(0, 2000);
    await scene.settled();
    const [removed, before] = [new WeakRef(scene.firstChild), gpuObjects()];
    scene.replaceChildren();
    await scene.settled();
    await frames(2);
    expect(gpuObjects()).to.be.below(before);
    // A check of the labels may still be under way.
    await until(async () => (await cdp('HeapProfiler.collectGarbage'), !removed.deref()));
  });

  it('fetches nothing until it comes near, unless it is eager', async () => {
    const [lazy, eager] = [await squareUrl(), await squareUrl()];
    const [, first, second] = addMarkup(
      SPACER + sceneOf(model(lazy)) + sceneOf(model(eager), 'loading="eager"'),
    ).children;
    const events = record(second, 'effect-load');
    await Promise.all([first.settled(), second.settled()]);
    expect([(await fixtureStats(lazy)).hits, events.length]).to.eql([0, 1]);
    scrollTo(0, 3000 - innerHeight - 50);
    await until(async () => (await fixtureStats(lazy)).hits);
  });

  it('captures its own picture below the fold, and leaves the scene above alone', async () => {
    const [above, , below] = addMarkup(sceneOf(BOX) + SPACER + sceneOf(model(await squareUrl(), 'blue'))).children;
    await above.settled();
    expectColor((await pictureOf(below)).center, BLUE);
    expectColor((await screenOf(above)).center, RED);
  });

  it('is captured with no box', async () => {
    const picture = await pictureOf(addMarkup(sceneOf(BOX, 'hidden')).firstChild);
    expect([picture.width, picture.height]).to.eql([800, 600]);
    expectColor(picture.center, RED);
  });

  it('loads and is captured in a background tab', async () => {
    const url = await squareUrl({ delay: 200 });
    const scene = await inBackground(async () => {
      const scene = addMarkup(sceneOf(model(url))).firstChild;
      await scene.settled();
      expectColor((await pictureOf(scene)).center, RED);
      return scene;
    });
    await until(() => canvasOf(scene).width === 200);
  });

  it('settles if the tab is hidden, or the scene removed, in the middle of a load', async () => {
    const hidden = addMarkup(sceneOf(model(await squareUrl({ delay: 500 })))).firstChild;
    const settling = hidden.settled();
    await inBackground(() => settling);
    const removed = addMarkup(sceneOf(model(await squareUrl({ delay: 60_000 })))).firstChild;
    const outcomes = Promise.allSettled([removed.settled(), removed.toBlob()]);
    await frames(2);
    removed.remove();
    expect((await outcomes).map(({ status }) => status)).to.eql(['fulfilled', 'rejected']);
  });
});
