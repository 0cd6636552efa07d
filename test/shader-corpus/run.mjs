// npm run test:shaders -- DIR [PATTERN]: draws each Unity shader under DIR with dist/, on contact sheets.
import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { launch } from '../tools/browser.mjs';
import { serve } from '../tools/serve.mjs';

const PER_SHEET = 70;
/** The share of the shaders that must draw, leaving out those with stages that WebGL lacks. */
const GOAL = 0.98;
const LACKING = /geometry|tessellat|hull|domain|compute|StructuredBuffer/i;

const [folder, pattern = ''] = process.argv.slice(2);
if (!folder) throw new Error('Usage: npm run test:shaders -- DIR [PATTERN]');
const shaders = resolve(process.env.INIT_CWD ?? '.', folder);
const texts = new Map(
  readdirSync(shaders, { recursive: true })
    .filter((path) => /\.shader$/i.test(path))
    .sort()
    .map((path) => [path.replaceAll(sep, '/'), readFileSync(join(shaders, path), 'utf8').replace(/\/\/.*/g, '')]),
);
const paths = [...texts.keys()].filter((path) => RegExp(pattern, 'i').test(path));
if (!paths.length) throw new Error(`There are no shaders in ${shaders}`);

const urlOf = (path) => `/shaders/${path.split('/').map(encodeURIComponent).join('/')}`;
const nameOf = (text) => /\bshader\s*"(.*?)"/i.exec(text)?.[1];

/** What a Unity project knows and a file doesn't say: where other shaders are, and whether a camera runs this one, and its textures. */
function attributesOf(path) {
  const text = texts.get(path);
  const used = Array.from(text.matchAll(/\busepass\s*"(.*)\//gi), ([, name]) => name);
  const uses = [...texts].filter(([other, it]) => other !== path && used.includes(nameOf(it))).map(([it]) => urlOf(it));
  const isImageEffect =
    /\bvert_img\b|_BlitTexture|Blit\.hlsl/.test(text) ||
    (/ztest\s+always/i.test(text) && /cull\s+off/i.test(text) && /_MainTex/.test(text));
  // Most shaders would show nothing of what they do with plain white textures, or with a black tint.
  const textures = Array.from(
    text.matchAll(/(\w+)\s*\(\s*"[^"]*"\s*,\s*2D\s*\)\s*=\s*"(?!bump)/gi),
    ([, name]) => name,
  );
  const inputs = textures
    .filter((name) => !/^_(MainTex|BaseMap)$|bump|normal/i.test(name))
    .map((name) => [name, '/clouds.png']);
  if (/\b_Color\s*\(.*=\s*\(\s*0\s*,\s*0\s*,\s*0\s*,/.test(text)) inputs.push(['_Color', 'wheat']);
  return {
    ...Object.fromEntries(inputs),
    shader: urlOf(path),
    ...(uses.length && { uses: uses.join() }),
    ...(isImageEffect && { screen: '' }),
  };
}

const root = join(import.meta.dirname, '../..');
const out = join(root, '.cache/shaders');
rmSync(out, { recursive: true, force: true });
mkdirSync(out, { recursive: true });
const mounts = { '/': import.meta.dirname, '/dist/': join(root, 'dist'), '/shaders/': shaders };
const files = { '/clouds.png': readFileSync(join(root, 'docs/public/models/noise.png')) };
const [site, browser] = await Promise.all([serve({ mounts, files }), launch()]);

const counts = { draws: 0, unseen: 0, refused: 0, FAIL: 0 };
try {
  const page = await browser.newPage();
  page.on('pageerror', (error) => console.error(error));
  await page.setViewport({ width: 1600, height: 200 });
  for (let first = 0; first < paths.length; first += PER_SHEET) {
    await page.goto(site.url);
    for (const path of paths.slice(first, first + PER_SHEET)) {
      const { errors, warnings, isSeen } = await page.evaluate(
        (...args) => window.draw(...args),
        path,
        attributesOf(path),
      );
      const isLacking = errors.some((error) => LACKING.test(error.replace(/^.*? does not compile/, '')));
      const verdict = isLacking ? 'refused' : errors.length ? 'FAIL' : isSeen ? 'draws' : 'unseen';
      counts[verdict]++;
      if (verdict !== 'draws' || warnings.length)
        console.log(`${verdict.padEnd(8)}${path} ${[...errors, ...warnings].join(' ')}`);
    }
    await page.screenshot({ path: join(out, `sheet-${first / PER_SHEET + 1}.png`), fullPage: true });
  }
} finally {
  await Promise.all([browser.close(), site.close()]);
}
const share = (counts.draws + counts.unseen) / (paths.length - counts.refused);
console.log(
  `\n${paths.length} shaders: ${counts.draws} draw, ${counts.unseen} run but change no pixel with their defaults, ` +
    `${counts.refused} need what WebGL lacks, and ${counts.FAIL} fail. ` +
    `${(share * 100).toFixed(1)}% of those that could run do. Contact sheets: ${out}`,
);
process.exitCode = share < GOAL ? 1 : 0;
