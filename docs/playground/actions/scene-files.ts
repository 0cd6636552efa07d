// Which files the scene uses.
import { namesFile, SHADER_LAB } from '../markup/catalogue.ts';
import { type Item, readOutline } from '../markup/outline.ts';
import type { EffectMesh } from '../preview/elements.ts';
import type { Session } from '../session.ts';
import { fileName, isModel } from '../work/file-kinds.ts';
import { blobUrl, decoded, type Entry, isRelative, pathOf } from '../work/files.ts';

export interface FileReference {
  item: Item;
  /** Of the attribute. */
  name: string;
  url: string;
}

/** The attributes in some markup that hold relative URLs. Labels and captions may have images too. */
export const fileReferences = (text: string): FileReference[] =>
  [...readOutline(text).items, ...readOutline(text, (tag) => tag === 'img').items].flatMap((item) =>
    [...item.attributes]
      .filter(([name, url]) => namesFile(item.tag, name, url) && isRelative(url))
      .map(([name, url]) => ({ item, name, url })),
  );

export const hasOwnModel = ({ text, files }: Session): boolean =>
  fileReferences(text).some(({ url }) => isModel(pathOf(url)) && files.find(url));

/** The `<shader-lab>` that dropped files are for: one whose shader is in the markup, and the selected one if it is such. */
export const shaderItem = ({ selected, outline }: Session): Item | undefined =>
  [selected, ...outline.items].find(
    (item) => item?.tag === SHADER_LAB && item.scripts.length && !item.attributes.has('shader'),
  );

/** Whether one of the scene's models has loaded a file of this name, or has looked for one. */
export function isUsedByModel({ preview }: Session, path: string): boolean {
  const name = fileName(path).toLowerCase();
  const uris = preview.elements.flatMap((element) => [...((element as EffectMesh).modelFiles?.keys() ?? [])]);
  const isLoaded = uris.some((uri) => fileName(decoded(uri).replaceAll('\\', '/')).normalize().toLowerCase() === name);
  return isLoaded || preview.problems.some(({ text }) => text.includes(fileName(path)));
}

/** Files that have come since the last model, or `withIt`, and that nothing uses. They may belong to what is dropped next. */
export function unusedFiles({ files, text, preview }: Session, withIt: boolean): Entry[] {
  const urls = [
    ...fileReferences(text).map(({ url }) => files.resolve(url) ?? ''),
    ...preview.elements.flatMap((element) => [...((element as EffectMesh).modelFiles?.values() ?? [])]),
  ];
  const used = new Set(urls.map((url) => url.split('#')[0]));
  return files.sinceLastModel(withIt).filter(([, content]) => !used.has(blobUrl(content)));
}
