// A zip that works as it is on any static host: a page, the scene's files, a poster and the package's scripts.
import { strToU8, zipSync, type Zippable } from 'fflate';
import { SCENE } from '../markup/catalogue.ts';
import { setAttributes, spellElement } from '../markup/edits.ts';
import { snippetOf } from '../markup/snippet.ts';
import type { Session } from '../session.ts';
import type { Layout } from './layout.ts';

/** The scene stands on the playground's stage. The last rule keeps its place, with the poster, until the script has run. */
const pageOf = (title: string, poster: string, markup: string) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${spellElement('title', {}, title)}
<style>
  html { color-scheme: light dark; display: grid; align-content: safe center; min-height: 100% }
  html { background: radial-gradient(at 50% 40%, #f7f8fd, #dcdff0) fixed }
  @media (prefers-color-scheme: dark) { html { background: radial-gradient(at 50% 40%, #30304d, #191927) fixed } }
  body { width: min(100% - 24px, 1100px, 125vh); margin: 12px auto; font: 16px/1.5 system-ui, sans-serif }
  :where(effect-scene:not(:defined)) { display: block; width: 100%; aspect-ratio: 4 / 3; contain: strict; color: transparent; background: url(${poster}) center / contain no-repeat }
</style>
${snippetOf(markup)}`;

async function read(url: string, name: string): Promise<Uint8Array> {
  const response = await fetch(url).catch(() => {});
  if (!response?.ok) throw new Error(`${name} could not be read, so nothing was saved.`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Models can be large and pictures are compressed already, so only text is deflated. */
const levelFor = (path: string) => (/\.(html|js|txt|wasm)$/.test(path) ? 6 : 0);

export async function packSite(session: Session, { files, edit }: Layout, poster: Blob): Promise<[Blob, name: string]> {
  const { base, outline, text, editor } = session;
  const scene = outline.items.find(({ tag }) => tag === SCENE)!;
  const title = scene.attributes.get('alt') || 'Scene';
  let posterName = 'poster.png';
  while (files.has(posterName)) posterName = `scene-${posterName}`;
  const withPoster = scene.attributes.has('poster') ? [] : setAttributes(text, scene, { poster: posterName });
  const markup = editor.state.update({ changes: [...edit, ...withPoster] }).newDoc.toString();

  const scripts = JSON.parse(new TextDecoder().decode(await read(`${base}package-files.json`, 'The list of scripts')));
  const sources = [...files, ...(scripts as string[]).map((path) => [path, base + path])];
  const contents: [string, Uint8Array][] = [
    ['index.html', strToU8(pageOf(title, posterName, markup))],
    [posterName, new Uint8Array(await poster.arrayBuffer())],
    ...(await Promise.all(sources.map(async ([path, url]) => [path, await read(url, path)] as [string, Uint8Array]))),
  ];
  const zip = zipSync(
    Object.fromEntries(contents.map(([path, bytes]) => [path, [bytes, { level: levelFor(path) }]])) as Zippable,
  );
  const name =
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.slice(0, 6)
      .join('-') ?? 'scene';
  return [new Blob([zip as BlobPart], { type: 'application/zip' }), `${name}.zip`];
}
