import { mkdirSync, readFileSync, realpathSync, existsSync } from 'node:fs';
import { dirname, extname, parse as parsePath } from 'node:path';
import { type DefaultTreeAdapterTypes as Html, parse } from 'parse5';
import { writeWhole } from './files.ts';
import type { Scene, ScenePage } from './scene-page.ts';
import { isInside, type Site } from './server.ts';

export const PICTURE_TYPES: Record<string, string> = {
  png: 'image/png',
  webp: 'image/webp',
  jpg: 'image/jpeg',
  jpeg: 'image/jpeg',
};
/** Posters are sharp on a screen with this many pixels to a CSS pixel. */
const DENSITY = 2;
const MAX_WIDTH = 2048;

const attributeOf = (element: Html.Element, name: string) => element.attrs.find((each) => each.name === name)?.value;

function scenesIn(parent: Html.ParentNode): Html.Element[] {
  const children = parent.childNodes.filter((child) => 'tagName' in child);
  return children.flatMap((child) => (child.tagName === 'effect-scene' ? [child] : scenesIn(child)));
}

/** The edits that give a scene its poster, and an image that shows until the script has come. */
function editsFor(html: string, scene: Html.Element, url: string): [at: number, text: string][] {
  const { startTag, attrs } = scene.sourceCodeLocation!;
  const source = (name: string) => attrs?.[name] && html.slice(attrs[name].startOffset, attrs[name].endOffset);
  const hasFallback = scene.childNodes.some((child) => 'tagName' in child && attributeOf(child, 'slot') === 'fallback');
  // Attributes are copied as they are written, so that nothing needs escaping or decoding.
  const src = attributeOf(scene, 'poster') ? source('poster')!.replace(/^poster/i, 'src') : `src="${url}"`;
  const edits: [number, string][] = [];
  if (!attributeOf(scene, 'poster')) edits.push([startTag!.startOffset + '<effect-scene'.length, ` poster="${url}"`]);
  if (!hasFallback)
    edits.push([startTag!.endOffset, `<img slot="fallback" ${src} ${source('alt') ?? 'alt=""'} width="100%">`]);
  return edits;
}

/** Throws unless the nearest folder of `path` that exists is really inside `root`. */
function checkInside(root: string, path: string): void {
  let existing = path;
  while (!existsSync(existing)) existing = dirname(existing);
  if (!isInside(root, realpathSync(existing)))
    throw new Error(`its poster ${path} is outside the folder that is served`);
}

/** Saves a poster for each scene of a page, under the name that it has or beside the page, and has the page show it. */
export async function savePosters(file: string, page: ScenePage, site: Site, root: string): Promise<string[]> {
  // Latin-1 gives back every byte as it was, whatever the page's encoding.
  let html = readFileSync(file, 'latin1');
  const written = scenesIn(parse(html, { sourceCodeLocationInfo: true }));
  const scenes: Scene[] = await page.scenes();
  const edits: [number, string][] = [];
  const saved: string[] = [];
  for (const [at, scene] of scenes.entries()) {
    const name = encodeURIComponent(`${parsePath(file).name}.poster-${at + 1}.webp`);
    const { url, isNamed, width } = await scene.evaluate(
      (element, fallback) => ({
        url: new URL(element.getAttribute('poster') || fallback, element.baseURI).href,
        isNamed: !!element.getAttribute('poster'),
        width: element.clientWidth,
      }),
      name,
    );
    const path = site.pathOf(url);
    const type = path && PICTURE_TYPES[extname(path).slice(1).toLowerCase()];
    // One on another host, or in another format, is the author's own.
    if (!path || !type) continue;
    if (!isNamed && written.length !== scenes.length) {
      throw new Error('a script adds or removes scenes, so each needs a poster attribute that names its file');
    }
    checkInside(root, path);
    const picture = await page.picture(scene, { type, width: Math.min(width * DENSITY, MAX_WIDTH) || undefined });
    mkdirSync(dirname(path), { recursive: true });
    writeWhole(path, picture);
    saved.push(path);
    if (written.length === scenes.length) edits.push(...editsFor(html, written[at], name));
  }
  for (const [at, text] of edits.toReversed()) html = html.slice(0, at) + text + html.slice(at);
  if (edits.length) writeWhole(file, Buffer.from(html, 'latin1'));
  return saved;
}
