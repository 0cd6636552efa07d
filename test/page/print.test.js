import { expect } from '@open-wc/testing';
import { addMarkup, expectColor, frames, FRONT, mount, paintedUrl } from '../helpers.js';
import { cdp } from '../tools/client.js';
import { BLUE, BOX, RED, screenOf, SIZED, sizeOf, SPACER, squareUrl, until } from './support.js';

const belowFold = (content, attributes = '') =>
  addMarkup(`${SPACER}<effect-scene ${attributes} ${FRONT} ${SIZED}>${content}</effect-scene>`).lastChild;

/** The stream that follows a match in a PDF. */
function inflate(pdf, { 0: head, index }, length) {
  const bytes = Uint8Array.from(pdf.substr(index + head.length, +length), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')));
}

/** The colour in the middle of each picture of the page's PDF. Chromium keeps them as deflated RGB. */
async function printedColors() {
  const pdf = atob((await cdp('Page.printToPDF')).data);
  const image = /\/Width (\d+)\s+\/Height (\d+)\s+\/ColorSpace (?!\/DeviceGray)[^>]*\/Length (\d+)>> stream\n/g;
  const middles = [...pdf.matchAll(image)].map(async (match) => {
    const [, width, height, length] = match;
    const at = ((height >> 1) * width + (width >> 1)) * 3;
    return [...new Uint8Array(await inflate(pdf, match, length).arrayBuffer(), at, 3)];
  });
  return Promise.all(middles);
}

describe('printing', () => {
  it('fills a box of any size exactly', async () => {
    await mount(BOX);
    addMarkup('<style>@media print { effect-scene { width: 186px !important } }</style>');
    const pdf = atob((await cdp('Page.printToPDF')).data);
    const streams = [...pdf.matchAll(/\/Length (\d+)>> stream\n/g)].map((match) =>
      inflate(pdf, match, match[1]).text(),
    );
    const [, width] = /([\d.]+) 0 0 -\1 [^\n]* cm\n[^q]*\/X\d+ Do/.exec(
      (await Promise.all(streams)).join().replace(/^\.\d+ .*$/gm, ''),
    );
    // Its units are 300ths of an inch.
    expect((width * 96) / 300).to.be.closeTo(186, 0.5);
  });

  it('shows a lone scene, and leaves it as it was', async () => {
    const scene = await mount(BOX);
    await frames(3);
    expect(await printedColors()).to.eql([RED]);
    scene.firstChild.color = 'blue';
    await scene.settled();
    expect(sizeOf(scene)).to.eql([200, 200]);
    expectColor((await screenOf(scene)).center, BLUE);
  });

  it('shows a scene below the fold that has never been drawn, and not its poster', async () => {
    belowFold(BOX, `poster="${paintedUrl(8, 8, (context) => context.fillRect(0, 0, 8, 8))}"`);
    await frames(2);
    expect(await printedColors()).to.eql([RED]);
  });

  it('shows a scene below the fold whose file another scene has fetched', async () => {
    const url = await squareUrl();
    await mount(`<effect-mesh src="${url}" color="red"></effect-mesh>`);
    belowFold(`<effect-mesh src="${url}" color="blue"></effect-mesh>`);
    await frames(2);
    expect(await printedColors()).to.eql([RED, BLUE]);
  });

  it('shows what has changed since a scene was last on screen', async () => {
    const scene = await mount(BOX);
    addMarkup(SPACER);
    scrollTo(0, 2000);
    await until(() => !scene.scene.visible);
    scene.firstChild.color = 'blue';
    expect(await printedColors()).to.eql([BLUE]);
  });

  it('shows the poster of a scene whose file has not come', async () => {
    const poster = paintedUrl(8, 8, (context) => ((context.fillStyle = 'blue'), context.fillRect(0, 0, 8, 8)));
    const model = `<effect-mesh src="${await squareUrl({ delay: 60_000 })}"></effect-mesh>`;
    belowFold(BOX + model, `poster="${poster}"`);
    await frames(2);
    expect(await printedColors()).to.eql([BLUE]);
  });
});
