import { expect } from '@open-wc/testing';
import { addMarkup, expectColor, frames, FRONT, mount, paintedUrl, pictureOf } from '../helpers.js';
import { glb } from '../load/files.js';
import { serveFiles } from '../load/support.js';
import { crossOrigin, resumeFixture } from '../tools/client.js';
import { LABELLED, overlaysOf } from './overlays.js';
import { BLUE, BOX, record, RED, screenOf, shownPart, SIZED, squareUrl, until, WHITE } from './support.js';

const start = (content, attributes = '') =>
  addMarkup(`<effect-scene ${attributes} ${FRONT} ${SIZED}>${content}</effect-scene>`).firstChild;
const poster = paintedUrl(8, 8, (context) => ((context.fillStyle = 'blue'), context.fillRect(0, 0, 8, 8)));

describe('a scene that is loading', () => {
  it('shows its poster alone until every file has come, and then only the picture', async () => {
    const scene = start(
      `${BOX}<effect-mesh size="0.1" src="${await squareUrl({ delay: 60_000 })}"></effect-mesh>`,
      `poster="${poster}"`,
    );
    await until(() => shownPart(scene, 'poster')?.naturalWidth);
    await frames(3);
    expectColor((await screenOf(scene)).center, BLUE);
    scene.lastChild.src = await squareUrl();
    await scene.settled();
    const screen = await screenOf(scene);
    expectColor(screen.center, RED);
    expectColor(screen.pixel(10, 100), WHITE);
  });

  it('shows no label or grip over its poster', async () => {
    const late = `<effect-mesh size="0.1" src="${await squareUrl({ delay: 600_000 })}"></effect-mesh>`;
    const scene = start(LABELLED + late, `poster="${poster}"`);
    const label = scene.querySelector('effect-hotspot');
    await until(() => label.style.visibility && shownPart(scene, 'handle'));
    expect(overlaysOf(scene)).to.eql([false, false]);
    scene.lastChild.remove();
    await scene.settled();
    expect(overlaysOf(scene)).to.eql([true, true]);
  });

  it('draws no extra frame for each of many files', async () => {
    const [scene, url] = [await mount(BOX), await squareUrl()];
    let extra = 0;
    scene.scene.hurry = () => (extra += scene.scene.isFetching);
    const loads = record(scene, 'effect-load');
    for (const copy of [1, 2, 3])
      scene.insertAdjacentHTML('beforeend', `<effect-mesh src="${url}?${copy}"></effect-mesh>`);
    await scene.settled();
    expect([loads.length, extra]).to.eql([3, 0]);
  });

  it('does not wait for the file of a hidden element', async () => {
    const stalled = `<effect-mesh src="${await squareUrl({ delay: 600_000 })}"></effect-mesh>`;
    const scene = await mount(`${BOX}<effect-mesh hidden>${stalled}</effect-mesh>`, `poster="${poster}"`);
    expectColor((await screenOf(scene)).center, RED);
  });

  it('keeps its poster if its only model fails', async () => {
    const scene = await mount('<effect-mesh src="/fixture/absent.glb"></effect-mesh>', `poster="${poster}"`);
    expect([!!shownPart(scene, 'poster'), !!shownPart(scene, 'note')]).to.eql([true, true]);
  });

  it('shows neither fallback content nor stray text', async () => {
    const scene = await mount('<p slot="fallback">No 3D</p><p>Stray</p>');
    expect((await screenOf(scene)).find().count).to.equal(0);
  });

  it('has a bar that grows during a slow download, and then goes', async () => {
    const padded = glb((file) => (file.square(), file.view(new Uint8Array(40_000))));
    const url = await serveFiles({ 'slow.glb': padded }, { pauses: [10_000, 30_000] });
    const scene = start(`<effect-mesh src="${url}"></effect-mesh>`);
    await until(() => shownPart(scene, 'progress'));
    const bar = shownPart(scene, 'progress');
    const { value } = bar;
    expect(bar.offsetHeight).to.equal(3);
    await resumeFixture(url);
    await until(() => bar.value > Math.max(value, bar.max / 2));
    await resumeFixture(url);
    await scene.settled();
    expect(shownPart(scene, 'progress')).to.equal(undefined);
  });

  it('has no bar as a download begins', async () => {
    const scene = start(`<effect-mesh src="${await squareUrl({ delay: 60_000 })}"></effect-mesh>`);
    await frames();
    expect(shownPart(scene, 'progress')).to.equal(undefined);
  });
});

describe('a file that cannot be used', () => {
  for (const [name, serve, cause] of [
    ['a 404', () => serveFiles({ 'a.glb': 'No' }, { status: 404 }), '404'],
    ['a share page', () => serveFiles({ 'a.glb': '<!doctype html><title>Share</title>' }), 'HTML page'],
    ['a Git LFS pointer', () => serveFiles({ 'a.glb': 'version https://git-lfs.github.com/spec/v1\n' }), 'Git LFS'],
    ['a cut-off file', () => serveFiles({ 'a.glb': glb().slice(0, -30) }), 'cut off'],
    ['a host without CORS', async () => crossOrigin(await squareUrl()), 'CORS'],
  ]) {
    it(`gets an event and a note for ${name}, and the rest draws`, async () => {
      const url = await serve();
      const scene = start(`<effect-mesh src="${url}"></effect-mesh>${BOX}`);
      const events = record(scene, 'effect-error');
      expectColor((await pictureOf(scene)).center, RED);
      expect(events).to.have.length(1);
      expect(events[0].message).to.contain(url).and.contain(cause);
      expect(shownPart(scene, 'note').textContent).to.equal(events[0].message);
    });
  }

  it('loses its note when it is replaced or removed', async () => {
    const scene = await mount(
      [1, 2, 3].map((at) => `<effect-mesh src="/fixture/absent-${at}.glb"></effect-mesh>`).join(''),
    );
    expect(shownPart(scene, 'note').textContent).to.contain('absent-1').and.contain('1 more');
    scene.firstChild.src = await squareUrl();
    scene.lastChild.remove();
    await scene.settled();
    expect(shownPart(scene, 'note').textContent)
      .to.contain('absent-2')
      .and.not.match(/absent-[13]|more/);
    scene.lastChild.removeAttribute('src');
    await scene.settled();
    expect(shownPart(scene, 'note')).to.equal(undefined);
  });

  it('is named as text', async () => {
    const note = shownPart(await mount('<effect-mesh src="data:,<b>x</b>"></effect-mesh>'), 'note');
    expect(note.textContent).to.contain('<b>x</b>');
    expect(note.children).to.have.length(0);
  });
});
