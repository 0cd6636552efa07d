import { expect } from '@open-wc/testing';
import { loadModel } from '../../src/loaders/load-model.ts';
import { loadImage } from '../../src/loaders/load-image.ts';
import { crossOrigin, fixtureStats, resumeFixture } from '../tools/client.js';
import { binaryStl, concat, dataUrl, glb, Gltf, SQUARE_TRIANGLES, textStl } from './files.js';
import {
  AVIF,
  blobUrl,
  cornersOf,
  failure,
  firstPrimitive,
  load,
  loadUrl,
  picture,
  pixelOf,
  serveFiles,
} from './support.js';

const expectSquare = (model) =>
  expect(cornersOf(firstPrimitive(model).geometry).flat()).to.eql(SQUARE_TRIANGLES.flat());
const OBJ = 'v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n';
const large = glb((file) => (file.square(), file.view(new Uint8Array(60_000))));
const square = new Gltf();
square.square();

describe('downloading a model', () => {
  const formats = {
    GLB: glb(),
    glTF: square.text(),
    'binary STL': binaryStl(SQUARE_TRIANGLES, { header: '{' }),
    'text STL': textStl(SQUARE_TRIANGLES),
    OBJ,
  };
  for (const [format, body] of Object.entries(formats)) {
    it(`knows ${format} by its bytes, whatever the URL says`, async () => {
      for (const name of ['download', 'A.STL', 'a.obj', 'a.glb'])
        expectSquare(await loadUrl(`${await serveFiles({ [name]: body })}?v=1.stl`));
      expectSquare(await loadUrl(dataUrl(body)));
    });
  }

  it('reads text with a byte-order mark, and names UTF-16 as the cause', async () => {
    for (const text of [square.text(), textStl(SQUARE_TRIANGLES), OBJ]) {
      expectSquare(await load(`\ufeff${text}`));
      const wide = Uint16Array.from(`\ufeff${text}`, (letter) => letter.charCodeAt(0));
      expect(await failure(load(wide))).to.contain('save it as UTF-8');
    }
  });

  it('finds resources beside where a redirect ends', async () => {
    const location = await serveFiles({ 'a.gltf': square.text('a.bin'), 'a.bin': square.bin });
    expectSquare(await loadUrl(await serveFiles({ link: '' }, { status: 302, headers: { location } })));
  });

  it('reports progress up to the whole size', async () => {
    const reports = [];
    const url = await serveFiles({ 'a.glb': large }, { pauses: [large.length >> 1] });
    await loadUrl(url, (...report) => reports.push(report) === 1 && resumeFixture(url));
    expect(reports[0][0]).to.be.below(large.length);
    expect(reports.at(-1)).to.eql([large.length, large.length]);
  });

  it('reads a compressed response, whose length is then unknown', async () => {
    const zipped = await new Response(new Blob([large]).stream().pipeThrough(new CompressionStream('gzip'))).blob();
    let total;
    const url = await serveFiles({ 'a.glb': zipped }, { headers: { 'content-encoding': 'gzip' } });
    expectSquare(await loadUrl(url, (_, known) => (total = known)));
    expect(total).to.equal(0);
    expect(await failure(load(zipped))).to.contain('gzipped');
  });

  it('stops when aborted', async () => {
    const url = await serveFiles({ 'a.glb': large }, { pauses: [large.length >> 1] });
    const controller = new AbortController();
    const error = await loadModel(url, controller.signal, { onProgress: () => controller.abort() }).catch(
      (error) => error,
    );
    expect(error.name).to.equal('AbortError');
    while (!(await fixtureStats(url)).aborts);
  });

  it('names the URL and why the request failed', async () => {
    const url = await serveFiles({ 'a.glb': glb() });
    expect(await failure(loadUrl(`${url}x`))).to.equal(`Could not load ${url}x: the server answered 404 Not Found.`);
    expect(await failure(loadUrl(crossOrigin(url))))
      .to.contain(crossOrigin(url))
      .and.contain('CORS');
    expect(await failure(loadUrl('file:///a.glb'))).to.contain('serve the folder over HTTP');
    const huge = await serveFiles({ 'a.glb': glb() }, { headers: { 'content-length': 2 ** 31 } });
    expect(await failure(loadUrl(huge))).to.contain('2,147,483,648 bytes, over the limit');
  });

  it('finds the resources of dropped files, and only of those', async () => {
    const extra = (files) => `#${new URLSearchParams({ name: 'kit #1/a.gltf', files: JSON.stringify(files) })}`;
    const text = square.text('data/My%20Mesh.bin');
    const bin = blobUrl(square.bin);
    expectSquare(await loadUrl(blobUrl(text) + extra({ 'My Mesh.bin': blobUrl(''), 'kit #1/data/My Mesh.bin': bin })));
    expectSquare(await loadUrl(blobUrl(text) + extra({ 'my mesh.BIN': bin })));
    expect(await failure(loadUrl(blobUrl(text) + extra({})))).to.match(/kit #1\/a\.gltf: .*not among the files/);
    expect(await failure(loadUrl((await serveFiles({ 'a.gltf': text })) + extra({ 'My Mesh.bin': bin })))).to.contain(
      '404',
    );
  });
});

describe('loading a picture', () => {
  const get = (url) => loadImage(url, new AbortController().signal);
  const SVG =
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><path d="M0 0h2v1H0z" fill="rgb(0 128 255)"/></svg>';

  it('reads each format, from each kind of URL', async () => {
    const urls = [
      AVIF,
      await serveFiles({ 'a.svg': SVG }),
      `data:image/svg+xml,${encodeURIComponent(SVG)}`,
      blobUrl(SVG),
    ];
    for (const type of ['image/png', 'image/jpeg', 'image/webp']) {
      const bytes = await picture([['rgb(0 128 255)']], { type });
      urls.push(await serveFiles({ picture: bytes }), dataUrl(bytes, type), blobUrl(bytes));
    }
    for (const url of urls) {
      const pixel = await pixelOf(await get(url), 2, 2);
      [0, 128, 255, 255].forEach((value, i) => expect(pixel[i], url).to.be.closeTo(value, 4));
    }
  });

  it('scales an oversized picture down, in proportion', async () => {
    const { width, height } = await get(blobUrl(await picture([Array(1024).fill('red')])));
    expect([width, height]).to.eql([4096, 4]);
  });

  it('refuses a vast picture by its header', async () => {
    const png = await picture([['red']]);
    png.set([0, 0, 255, 0, 0, 0, 255, 0], 16);
    const jpeg = concat(new Uint8Array([255, 0xd8, 255, 0xe0, 0, 2, 255, 0xc2, 0, 11, 8, 255, 0, 255, 0]));
    for (const bytes of [png, jpeg])
      expect(await failure(get(blobUrl(bytes)))).to.contain('4,261,478,400 pixels, over the limit');
  });

  it('says what is wrong', async () => {
    const explain = async (body) => failure(get(await serveFiles({ 'a.png': body })));
    expect(await explain('<!doctype html>')).to.match(/a\.png: it is an HTML page/);
    expect(await explain((await picture([['red']])).slice(0, 30))).to.contain('cut off or damaged');
    expect(await explain('II*\0')).to.contain('TIFF, which is not supported; save it as PNG');
  });
});
