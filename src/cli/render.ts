import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, extname, join, relative } from 'node:path';
import { parseArgs } from 'node:util';
import type { VideoType } from '../util/export-options.ts';
import { startBrowser } from './browser.ts';
import { attempt, choose, UsageError } from './command.ts';
import { checkWritable, writeWhole } from './files.ts';
import { PICTURE_TYPES, savePosters } from './posters.ts';
import { ProgressLine } from './progress-line.ts';
import { ScenePage } from './scene-page.ts';
import { isInside, serveFolder } from './server.ts';

export const help = `Usage: effect-scene render PAGE.html -o OUT [options]
       effect-scene render PAGE.html|FOLDER --posters [options]

Saves a page's scene as a picture or a film, or the whole page as a PDF. OUT's
extension decides: png, webp, jpg, gif, mp4, webm or pdf.

Options:
  -o, --output FILE     Where to write
      --posters         Save a poster for each scene, and edit the page to show it.
                        With a folder, for every page in it
      --scene N         Which of the page's scenes, from 1
      --step N          Which step a picture shows
      --width N         In pixels. With one side, the other follows the scene's shape
      --height N
      --seconds N       A film's length. By default its steps, or one loop
      --fps N           30 by default, and 15 for a GIF
      --no-labels       Leave out captions, hotspots and dimensions
      --background CSS  A colour to put behind it
      --dark            Ask the page for its dark theme
      --paper SIZE      a4 (the default) or letter
      --root FOLDER     The folder to serve. By default the page's own
      --base PATH       The path that the site is published under, such as /docs/
      --browser FILE    Chrome, Chromium or Edge. By default the one installed
  -q, --quiet           Print only errors
  -h, --help            Show this`;

const text = { type: 'string' } as const;
const flag = { type: 'boolean' } as const;
const OPTIONS = {
  output: { ...text, short: 'o' },
  quiet: { ...flag, short: 'q' },
  posters: flag,
  'no-labels': flag,
  dark: flag,
  scene: text,
  step: text,
  width: text,
  height: text,
  seconds: text,
  fps: text,
  background: text,
  paper: text,
  root: text,
  base: text,
  browser: text,
} as const;
const FILM_TYPES: Record<string, VideoType> = { gif: 'image/gif', mp4: 'video/mp4', webm: 'video/webm' };
const EXTENSIONS = [...Object.keys(PICTURE_TYPES), ...Object.keys(FILM_TYPES), 'pdf'];

type Values = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>['values'];

function numberOf(values: Values, name: 'scene' | 'step' | 'width' | 'height' | 'seconds' | 'fps'): number | undefined {
  const given = values[name];
  if (given === undefined || +given > 0) return given === undefined ? undefined : +given;
  throw new UsageError(`--${name} takes a number above 0, not "${given}".`);
}

/** Checks the options, and gives the work that makes the output from an open page. */
function planOutput(output: string, values: Values): (page: ScenePage) => Promise<Uint8Array> {
  const extension = extname(output).slice(1).toLowerCase();
  if (!EXTENSIONS.includes(extension))
    throw new UsageError(`The output's name must end in one of ${EXTENSIONS.join(', ')}: ${output}`);
  const paper = choose('paper', values.paper, ['a4', 'letter']) ?? 'a4';
  const [index = 1, step, width, height, seconds, fps] = (
    ['scene', 'step', 'width', 'height', 'seconds', 'fps'] as const
  ).map((name) => numberOf(values, name));
  const shared = { width, height, background: values.background, labels: !values['no-labels'] };
  if (extension === 'pdf') return (page) => page.pdf(paper);
  return async (page) => {
    const scenes = await page.scenes();
    const scene = scenes[index - 1];
    if (!scene) throw new Error(`there is no scene ${index}: it has ${scenes.length}`);
    return extension in FILM_TYPES
      ? page.video(scene, { ...shared, seconds, fps, type: FILM_TYPES[extension] })
      : page.picture(scene, { ...shared, step, type: PICTURE_TYPES[extension] });
  };
}

const pagesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.html?$/i.test(name) && !/(^|[\\/])(\.|node_modules[\\/])/.test(name))
    .map((name) => join(folder, name))
    .filter((path) => /<effect-scene[\s>]/i.test(readFileSync(path, 'latin1')))
    .sort();

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const { output, posters, quiet } = values;
  if (positionals.length !== 1) throw new UsageError('Give one page to render, and put -o before the output.');
  if (!output === !posters) throw new UsageError('Give either -o with a file to write, or --posters.');
  const render = output ? planOutput(output, values) : undefined;
  const input = await attempt(`read ${positionals[0]}`, () => realpathSync(positionals[0]));
  const isFolder = statSync(input).isDirectory();
  if (isFolder && output) throw new UsageError(`${positionals[0]} is a folder. Give one page, or use --posters.`);
  const root = await attempt(`read ${values.root}`, () =>
    realpathSync(values.root ?? (isFolder ? input : dirname(input))),
  );
  if (!isInside(root, input)) throw new UsageError(`${positionals[0]} is not inside --root ${values.root}.`);
  if (output) await attempt(`write ${output}`, () => checkWritable(output));

  const say = (path: string) => quiet || console.log(`Wrote ${relative('.', path)}`);
  const progress = quiet ? undefined : new ProgressLine();
  const browser = await startBrowser(values.browser);
  const site = await serveFolder(root, values.base ?? '/');
  try {
    for (const file of isFolder ? pagesIn(input) : [input]) {
      await attempt(`render ${relative('.', file)}`, async () => {
        const page = await ScenePage.open(browser, site.urlOf(file), !!values.dark);
        page.onProgress = (fraction) => progress?.show({ stage: 'Rendering', fraction });
        if (render) writeWhole(output!, await render(page).finally(() => progress?.clear()));
        (render ? [output!] : await savePosters(file, page, site, root)).forEach(say);
        await page.close();
      });
    }
  } finally {
    site.close();
    await browser.close();
  }
}
