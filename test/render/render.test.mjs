import assert from 'node:assert/strict';
import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { folder, framesOf, render, run, site, writePage } from './support.mjs';

// Seen straight on, without perspective, 2 units fill the picture's height.
const FLAT = `shading="unlit" projection="orthographic" camera-position="0 0 ${1 / Math.tan(Math.PI / 12)}" camera-target="0 0 0"`;
const scene = (content, attributes = FLAT) =>
  `<effect-scene ${attributes} width="240" height="120">${content}</effect-scene>`;
const SLIDING = scene(`<effect-mesh shape="box" scale="0.5" color="red">
  <effect-animate attribute="position" from="-1.5 0 0" to="1.5 0 0" duration="2"></effect-animate></effect-mesh>`);
const STEPS = ['red', 'lime', 'blue', 'yellow', 'magenta'];
const GUIDE = `<effect-mesh shape="box">${STEPS.map(
  (
    color,
    at,
  ) => `<effect-step duration="0.1">Paint it <b>${color}</b>.<part-style parts="*" color="${color}"></part-style>
    <effect-hotspot position="0 0.5 0.5" leader>Edge${at + 1}</effect-hotspot></effect-step>`,
).join('')}</effect-mesh>`;

async function succeed(...args) {
  const { code, stderr } = await render(...args);
  assert.equal(code, 0, stderr);
}

function assertColor(actual, expected, tolerance) {
  assert(
    expected.every((level, at) => Math.abs(level - actual[at]) <= tolerance),
    `${actual} is not ${expected}`,
  );
}

const middleOfRed = ({ pixel }, width, y) => {
  const columns = Array.from({ length: width }, (_, x) => x).filter((x) => pixel(x, y)[1] < 128);
  return (columns[0] + columns.at(-1) + 1) / 2;
};

const meanChange = (a, b) => a.data.reduce((sum, level, at) => sum + Math.abs(level - b.data[at]), 0) / a.data.length;

for (const [extension, codec] of Object.entries({ mp4: 'h264', webm: 'vp9', gif: 'gif' })) {
  test(`${extension}: one cycle, with every frame where its time puts it`, async () => {
    await succeed(writePage('sliding.html', SLIDING), '-o', `sliding.${extension}`, '--fps', '5');
    const film = framesOf(`sliding.${extension}`, 5);
    assert.deepEqual([film.codec, film.width, film.height, film.frames.length], [codec, 240, 120, 10]);
    film.frames.forEach((frame, at) => {
      const middle = middleOfRed(frame, 240, 60);
      assert(Math.abs(middle - (30 + 18 * at)) <= 1.5, `frame ${at} has it at ${middle}`);
      assertColor(frame.pixel(2, 2), [255, 255, 255], 4);
    });
  });
}

test('a film of a guide shows each step in turn, with its caption', async () => {
  await succeed(
    writePage('guide.html', scene(GUIDE)),
    '-o',
    'guide.gif',
    '--fps',
    '4',
    '--seconds',
    '5',
    '--width',
    '480',
  );
  const { frames } = framesOf('guide.gif', 4);
  const colors = [
    [255, 0, 0],
    [0, 255, 0],
    [0, 0, 255],
    [255, 255, 0],
    [255, 0, 255],
  ];
  colors.forEach((color, at) => assertColor(frames[at * 4 + 2].pixel(240, 160), color, 6));
  const captionInk = Array.from({ length: 100 }, (_, x) => frames[2].pixel(30 + x, 38)).filter(([red]) => red < 100);
  assert(captionInk.length > 10);
});

test('a loop of something that never repeats has no seam', async () => {
  const drifting = `<shader-effect shape="box"><script type="x-shader">
    void color(inout Surface s) { s.color = vec3(time / 13.0); }</script></shader-effect>`;
  await succeed(writePage('drift.html', scene(drifting)), '-o', 'drift.webm', '--fps', '10', '--width', '64');
  const { frames } = framesOf('drift.webm');
  const whole = meanChange(frames[0], frames.at(-8));
  assert(whole > 8, `it changes by ${whole}`);
  frames.forEach((frame, at) => assert(meanChange(frame, frames.at(at - 1)) < whole / 3, `a jump at frame ${at}`));
});

test("a GIF's gradient has no bands, and its dither holds still", async () => {
  const ramp =
    '<height-gradient shape="box" scale="2" up-color="#506070" down-color="#8090a0" radius="1"></height-gradient>';
  const page = writePage(
    'ramp.html',
    SLIDING.replace('<effect-mesh', `<effect-mesh position="0 0 -2">${ramp}</effect-mesh>$&`),
  );
  await succeed(page, '-o', 'ramp.gif', '--fps', '2');
  await succeed(page, '-o', 'ramp.png', '--background', 'white');
  const [
    { frames },
    {
      frames: [truth],
    },
  ] = [framesOf('ramp.gif'), framesOf('ramp.png')];
  const blockMean = ({ pixel }, y) =>
    Array.from({ length: 16 }, (_, at) => pixel(120 + (at & 3), y + (at >> 2))[2]).reduce((a, b) => a + b) / 16;
  for (let y = 4; y < 40; y += 4) {
    assert(Math.abs(blockMean(frames[0], y) - blockMean(truth, y)) <= 1.5, `row ${y}`);
    for (const frame of frames) assert.deepEqual(frame.pixel(121, y), frames[0].pixel(121, y));
  }
});

test('a PDF has a title, and a whole figure at 300 dpi for each step, with its words as text', async () => {
  await succeed(writePage('booklet.html', scene(GUIDE, 'shading="unlit"')), '-o', 'booklet.pdf');
  const pages = run('pdftotext', '-layout', 'booklet.pdf', '-').toString().split('\f').slice(0, -1);
  assert.match(pages[0], /Flat-pack box/);
  STEPS.forEach((color, at) => {
    const page = pages.find((text) => RegExp(`${at + 1}\\s+Paint it ${color}\\.`).test(text));
    assert(page?.includes(`Edge${at + 1}`), pages.join());
  });
  const images = run('pdfimages', '-list', 'booklet.pdf')
    .toString()
    .split('\n')
    .filter((line) => /^[ \d]+image /.test(line));
  assert.equal(images.length, 5);
  for (const line of images) assert(+line.trim().split(/\s+/)[12] >= 299, line);
  assert.equal(pages.length, 3);
});

test('print-steps="current" prints one step', async () => {
  await succeed(writePage('one.html', scene(GUIDE, 'shading="unlit" print-steps="current" step="2"')), '-o', 'one.pdf');
  assert.deepEqual(
    run('pdftotext', 'one.pdf', '-')
      .toString()
      .match(/Paint it \w+/g),
    ['Paint it lime'],
  );
});

test("a scene's error fails the command with its message, and writes nothing", async () => {
  const { code, stderr } = await render(
    writePage('broken.html', scene('<effect-mesh src="absent.glb"></effect-mesh>')),
    '-o',
    'broken.png',
  );
  assert.equal(code, 1);
  assert.match(stderr, /Could not render broken.html: .*absent\.glb/);
  assert(!existsSync(join(site, 'broken.png')));
});

test("only the page's own folder is served", async () => {
  const triangle = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n';
  writeFileSync(join(folder, 'private.obj'), triangle);
  symlinkSync(join(folder, 'private.obj'), join(site, 'link.obj'));
  for (const src of ['..%2Fprivate.obj', 'link.obj']) {
    const { code, stderr } = await render(
      writePage('outside.html', scene(`<effect-mesh src="${src}"></effect-mesh>`)),
      '-o',
      'outside.png',
    );
    assert.equal(code, 1);
    assert.match(stderr, /404/);
  }
});

test('--posters gives every scene of a site a poster, and a second run changes no page', async () => {
  const box = '<effect-mesh shape="box" color="blue"></effect-mesh>';
  const body = `<p>Grüße</p>${scene(box, `${FLAT} alt='A "box"'`)}${scene(box, `${FLAT} poster="art/own.png"`)}`;
  const page = writePage('built/a page.html', body, '/base/dist/effect-scene.js');
  const args = ['built', '--posters', '--root', '.', '--base', '/base/'];
  await succeed(...args);
  const html = readFileSync(page, 'utf8');
  assert(html.includes('Grüße') && html.includes('<effect-scene poster="a%20page.poster-1.webp"'));
  assert(html.includes(`<img slot="fallback" src="a%20page.poster-1.webp" alt='A "box"'`));
  assert(html.includes('<img slot="fallback" src="art/own.png" alt=""'));
  for (const name of ['a page.poster-1.webp', 'art/own.png'])
    assertColor(framesOf(`built/${name}`).frames[0].pixel(240, 120), [0, 0, 255], 6);
  await succeed(...args);
  assert.equal(readFileSync(page, 'utf8'), html);
});

test('a wrong command line says what is wrong', async () => {
  const page = writePage('plain.html', SLIDING);
  for (const [args, message] of [
    [['-o', 'x.avi'], /must end in one of png/],
    [[], /either -o/],
    [['-o', 'x.gif', '--fps', 'fast'], /--fps takes/],
  ]) {
    const { code, stderr } = await render(page, ...args);
    assert.equal(code, 2);
    assert.match(stderr, message);
  }
});
