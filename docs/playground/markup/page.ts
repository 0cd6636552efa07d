// The index.html of a download: a head, the package's script tag, and then the author's markup as it was typed.
// Downloads that people have must keep opening, so a change to what `readPage()` relies on takes a new version.
import { SCENE } from './catalogue.ts';
import { setAttributes, formatElement } from './edits.ts';
import { readOutline } from './outline.ts';
import { SCRIPT_TAG, snippetOf } from './snippet.ts';

/** Version 1 has no meta tag, and names its poster only in its style sheet. */
const VERSION = 2;
const META = 'effect-scene-download';

export interface PageOptions {
  title: string;
  /** The file that the download has drawn. */
  poster: string;
  /** Whether nothing stands beside the scene, which can then have the whole window. */
  isAlone: boolean;
  /** Whether only an `<aside>`, such as that of the parts lists, stands beside it. */
  hasAside?: boolean;
}

/** The aside scrolls by itself, so that the scene stays in view while its rows are pointed at. */
const WITH_ASIDE = `
  aside effect-parts + effect-parts { margin-top: 1em }
  @media screen {
    body { display: grid; grid: minmax(0, 3fr) minmax(0, 2fr) / minmax(0, 1fr); height: 100dvh; margin: 0 }
    body > effect-scene:not([width], [height]) { height: 100% }
    body > aside { overflow: auto; padding: 12px 16px; background: color-mix(in srgb, Canvas 70%, transparent); font-size: 15px }
  }
  @media screen and (min-aspect-ratio: 1) { body { grid: minmax(0, 1fr) / minmax(0, 1fr) min(23em, 42%) } }`;

/** The background is the playground's. The last rule keeps the scene's place, with the poster, until the script has run. */
export const writePage = (markup: string, { title, poster, isAlone, hasAside }: PageOptions): string => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="${META}" content="version=${VERSION}&amp;poster=${poster}">
${formatElement('title', {}, title)}
<style>
  html { color-scheme: light dark; background: radial-gradient(at 50% 40%, #f7f8fd, #dcdff0) fixed }
  @media (prefers-color-scheme: dark) { html { background: radial-gradient(at 50% 40%, #30304d, #191927) fixed } }
  body { margin: ${isAlone ? 0 : '12px'}; font: 16px/1.5 system-ui, sans-serif }
  @media screen {
    :where(effect-scene) { max-height: 100dvh }
    :where(body > effect-scene:not([width], [height])) { width: 100%; height: ${isAlone ? 100 : 70}dvh }
  }
  @media print { html { color-scheme: light; background: none } }
  :where(effect-scene:not(:defined)) { display: block; width: 100%; aspect-ratio: 4 / 3; contain: strict; color: transparent; background: url(${poster}) center / contain no-repeat }${hasAside ? WITH_ASIDE : ''}
</style>
${snippetOf(markup)}`;

/** What follows our script tag. A page that was written by hand has its body instead. */
function markupOf(html: string, page: Document): string {
  const [head, ...rest] = html.split(SCRIPT_TAG);
  const isOurs = rest.length && !head.includes(`<${SCENE}`) && !/<(head|body)[\s>]/i.test(head);
  if (isOurs) return rest.join('');
  const styles = [...page.head.querySelectorAll('style')].map(({ outerHTML }) => outerHTML);
  return [...styles, page.body.innerHTML.trim()].join('\n');
}

/** A page's markup, without the poster that a download drew for it, and that poster's path. Nothing, if it has no scene. */
export function readPage(html: string): { text: string; poster?: string } | undefined {
  const page = new DOMParser().parseFromString(html, 'text/html');
  if (!page.querySelector(SCENE)) return undefined;
  const meta = new URLSearchParams(page.querySelector<HTMLMetaElement>(`meta[name=${META}]`)?.content);
  if (Number(meta.get('version')) > VERSION) {
    throw new Error(
      `This download has format version ${Number(meta.get('version'))}. Reload to get a newer playground.`,
    );
  }
  const firstVersion = /color: transparent; background: url\(((?:scene-)*poster\.png)\)/;
  const poster = meta.get('poster') ?? firstVersion.exec(page.head.innerHTML)?.[1];

  const text = `${markupOf(html, page).trim()}\n`;
  const scene = readOutline(text, (tag) => tag === SCENE).items[0];
  if (!poster || scene?.attributes.get('poster') !== poster) return { text, poster };
  const [{ from, to }] = setAttributes(text, scene, { poster: null });
  return { text: text.slice(0, from) + text.slice(to), poster };
}
