// Which files the scene uses.
import { namesFile } from '../markup/catalogue.ts';
import { type Item, readOutline } from '../markup/outline.ts';
import type { EffectMesh } from '../preview/elements.ts';
import type { Session } from '../session.ts';
import { blobUrl, type Entry, isRelative } from '../work/files.ts';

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

/** Files that have come since the last model, and that nothing uses. They may belong to what is dropped next. */
export function unusedFiles({ files, text, preview }: Session): Entry[] {
  const urls = [
    ...fileReferences(text).map(({ url }) => files.resolve(url) ?? ''),
    ...preview.elements.flatMap((element) => [...((element as EffectMesh).modelFiles?.values() ?? [])]),
  ];
  const used = new Set(urls.map((url) => url.split('#')[0]));
  return files.sinceLastModel().filter(([, content]) => !used.has(blobUrl(content)));
}
