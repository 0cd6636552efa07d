// A zip that works as it is on any static host: a page, the scene's files, a poster and the package's scripts.
import { strToU8, zipSync, type Zippable } from 'fflate';
import { SCENE } from '../markup/catalogue.ts';
import { setAttributes } from '../markup/edits.ts';
import { writePage } from '../markup/page.ts';
import type { Session } from '../session.ts';
import type { Layout } from './layout.ts';

async function read(url: string, name: string): Promise<Uint8Array> {
  const response = await fetch(url).catch(() => {});
  if (!response?.ok) throw new Error(`${name} could not be read, so nothing was saved.`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Models can be large and pictures are compressed already, so only text is deflated. */
const levelFor = (path: string) => (/\.(html|js|txt|wasm)$/.test(path) ? 6 : 0);

const takesRoom = (node: Node) =>
  node instanceof Element ? !node.matches('style, script, [hidden]') : node instanceof Text && !!node.data.trim();

export const titleOf = ({ sceneItem }: Session): string => sceneItem?.attributes.get('alt') || 'Scene';

/** What the files that are saved are called: the first few words of the title. */
export const fileStem = (session: Session): string =>
  titleOf(session)
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.slice(0, 6)
    .join('-') ?? 'scene';

export async function packSite(session: Session, { files, edit }: Layout, poster: Blob): Promise<[Blob, name: string]> {
  const { base, preview, text, editor } = session;
  const scene = session.sceneItem!;
  const title = titleOf(session);
  let posterName = 'poster.png';
  while (files.has(posterName)) posterName = `scene-${posterName}`;
  const withPoster = scene.attributes.has('poster') ? [] : setAttributes(text, scene, { poster: posterName });
  const markup = editor.state.update({ changes: [...edit, ...withPoster] }).newDoc.toString();
  const blocks = [...preview.wanted!.childNodes].filter(takesRoom).map(({ nodeName }) => nodeName.toLowerCase());
  const [isAlone, hasAside] = [blocks.length === 1, blocks.join() === `${SCENE},aside`];

  const scripts = JSON.parse(new TextDecoder().decode(await read(`${base}package-files.json`, 'The list of scripts')));
  const sources = [...files, ...(scripts as string[]).map((path) => [path, base + path])];
  const contents: [string, Uint8Array][] = [
    ['index.html', strToU8(writePage(markup, { title, poster: posterName, isAlone, hasAside }))],
    [posterName, new Uint8Array(await poster.arrayBuffer())],
    ...(await Promise.all(sources.map(async ([path, url]) => [path, await read(url, path)] as [string, Uint8Array]))),
  ];
  const zip = zipSync(
    Object.fromEntries(contents.map(([path, bytes]) => [path, [bytes, { level: levelFor(path) }]])) as Zippable,
  );
  return [new Blob([zip as BlobPart], { type: 'application/zip' }), `${fileStem(session)}.zip`];
}
