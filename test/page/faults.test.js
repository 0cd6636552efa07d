import { expect } from '@open-wc/testing';
import { onDemand } from '../../src/dom/registry.ts';
import { currentGpu } from '../../src/gl/context.ts';
import { loadFile } from '../../src/loaders/download.ts';
import { scriptFailed } from '../../src/loaders/errors.ts';
import { expectColor, mount, paintedUrl, pictureOf } from '../helpers.js';
import { LABELLED, overlaysOf } from './overlays.js';
import { BLUE, BOX, record, RED, screenOf, shownPart, squareUrl, until } from './support.js';

const noteOf = (scene) => shownPart(scene, 'note')?.textContent;

async function noteAfter(scene, change) {
  change();
  await scene.settled();
  return noteOf(scene);
}

describe('the note', () => {
  it('shows a refused uniform through other changes, until the shader is mended', async () => {
    const hook = 'void color(inout Surface s) {}';
    const scene = await mount(
      `<shader-effect><script type="x-shader">uniform mat3 m; ${hook}</script></shader-effect>`,
    );
    const effect = scene.firstChild;
    expect(noteOf(scene)).to.contain('"m"');
    expect(await noteAfter(scene, () => (effect.color = 'red'))).to.contain('"m"');
    expect(await noteAfter(scene, () => scene.insertAdjacentHTML('beforeend', BOX))).to.contain('"m"');
    expect(await noteAfter(scene, () => (effect.firstChild.textContent = hook))).to.equal(undefined);
  });

  it('shows the failure of an element that is no node, until it is mended or removed', async () => {
    const animate = (name) => `<effect-animate attribute="${name}" to="1"></effect-animate>`;
    const scene = await mount(`<effect-mesh shape="box">${animate('one')}${animate('two')}</effect-mesh>`, 'time="0"');
    const [first, second] = scene.firstChild.children;
    expect(noteOf(scene)).to.contain('"one"').and.contain('"two"');
    expect(await noteAfter(scene, () => (first.attribute = 'opacity'))).to.not.contain('"one"');
    expect(await noteAfter(scene, () => second.remove())).to.equal(undefined);
  });
});

describe("an element's script that fails to load", () => {
  /** Makes the script of `tag` fail until the returned function is called. */
  function cutOff(tag) {
    const load = onDemand.get(tag);
    onDemand.set(tag, () => (isOffline ? Promise.reject(new Error('Offline')) : load()));
    let isOffline = true;
    return () => (isOffline = false);
  }

  for (const [when, tag, prompt] of [
    ['when the browser is back online', 'section-cut', () => dispatchEvent(new Event('online'))],
    ['when the scene changes', 'explode-view', (scene) => scene.append(document.createElement('effect-mesh'))],
    ['after a while', 'outline-view', () => {}],
  ]) {
    it(`keeps its note, and is fetched again ${when}`, async () => {
      const reconnect = cutOff(tag);
      const scene = await mount(`<${tag} shape="box" color="red"></${tag}>`);
      const errors = record(scene, 'effect-error');
      expect(await noteAfter(scene, () => scene.append(document.createElement('effect-mesh')))).to.contain(`<${tag}>`);
      reconnect();
      prompt(scene);
      await until(() => scene.firstChild.matches(':defined'));
      expect((await pictureOf(scene)).find().count).to.be.above(1000);
      expect([noteOf(scene), errors.length]).to.eql([undefined, 0]);
    });
  }

  it('loses its note with its element', async () => {
    const reconnect = cutOff('old-film');
    const scene = await mount(`${BOX}<old-film></old-film>`);
    expect(noteOf(scene)).to.contain('<old-film>');
    expect(await noteAfter(scene, () => scene.lastChild.remove())).to.equal(undefined);
    reconnect();
  });
});

describe('a file that fails', () => {
  const { fetch } = window;
  afterEach(() => (window.fetch = fetch));

  it('is loaded again when the browser is back online, and only a success is told', async () => {
    const url = await squareUrl();
    let refusals = 0;
    window.fetch = async () => (refusals++, new Response('', { status: 503 }));
    const scene = await mount(`<effect-mesh src="${url}"></effect-mesh>`);
    const events = record(scene, 'effect-error', 'effect-load');
    await until(() => (dispatchEvent(new Event('online')), refusals > 2));
    expect(noteOf(scene)).to.contain('503');
    window.fetch = fetch;
    await until(() => (dispatchEvent(new Event('online')), events.length));
    await scene.settled();
    expect([noteOf(scene), ...events.map(({ type }) => type)]).to.eql([undefined, 'effect-load']);
  });

  it('is not blamed for a reader that did not come', async () => {
    const url = paintedUrl(1, 1, () => {});
    const read = () => Promise.reject(new TypeError('Importing a module script failed.')).catch(scriptFailed);
    expect(await loadFile(url, new AbortController().signal, read).catch(String)).to.contain('could not be fetched');
  });
});

describe('a lost context', () => {
  it('takes labels and grips with it, and brings them back', async () => {
    const scene = await mount(LABELLED);
    const losing = currentGpu().gl.getExtension('WEBGL_lose_context');
    losing.loseContext();
    await until(() => !overlaysOf(scene).includes(true));
    losing.restoreContext();
    await until(() => !overlaysOf(scene).includes(false));
  });

  it('brings the poster back, then an error, and the picture if it is restored after all', async () => {
    const poster = paintedUrl(8, 8, (context) => ((context.fillStyle = 'blue'), context.fillRect(0, 0, 8, 8)));
    const [scene, bare] = [await mount(BOX, `poster="${poster}"`), await mount(BOX)];
    const errors = record(scene, 'effect-error');
    const losing = currentGpu().gl.getExtension('WEBGL_lose_context');
    losing.loseContext();
    await until(() => errors.length && noteOf(bare));
    expectColor((await screenOf(scene)).center, BLUE);
    expect([errors.length, noteOf(scene), noteOf(bare)]).to.eql([1, undefined, errors[0].message]);
    losing.restoreContext();
    await until(() => !shownPart(scene, 'poster') && !noteOf(bare));
    expectColor((await screenOf(scene)).center, RED);
  });

  it('makes toBlob() reject, even in the middle of its drawing', async () => {
    const scene = await mount(BOX);
    const { gl } = currentGpu();
    const losing = gl.getExtension('WEBGL_lose_context');
    const lost = new Promise((resolve) => gl.canvas.addEventListener('webglcontextlost', () => setTimeout(resolve)));
    const { prototype } = CanvasRenderingContext2D;
    const { drawImage } = prototype;
    prototype.drawImage = function (...args) {
      prototype.drawImage = drawImage;
      losing.loseContext();
      this.drawImage(...args);
    };
    expect(await scene.toBlob().then(String, String)).to.contain('WebGL 2');
    await lost;
    losing.restoreContext();
    await until(currentGpu);
    expectColor((await pictureOf(scene)).center, RED);
  });
});
