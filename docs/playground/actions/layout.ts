// The path that each of a scene's files must have on another site.
import { type Edit, setAttributes } from '../markup/edits.ts';
import type { EffectMesh } from '../preview/elements.ts';
import type { Session } from '../session.ts';
import { fileName } from '../work/file-kinds.ts';
import { decoded, isRelative, pathOf, urlOf } from '../work/files.ts';
import { fileReferences } from './scene-files.ts';

export interface Layout {
  /** The URL to read each file from, by its path from the page. */
  files: Map<string, string>;
  /** Points the markup at the files that had to be given another path. */
  edit: Edit;
  /** What a model names by another program's own scheme, such as `res:`, which no site can serve. */
  unservable: string[];
}

/** What a download has of its own. */
const RESERVED = /^(index\.html$|dist\/)/i;

/** `uri`, seen from the file at `path`. Nothing, if that is outside the page's folder. */
function follow(path: string, uri: string): string | undefined {
  const steps = path.split('/').slice(0, -1);
  for (const step of uri.split('/')) {
    if (step === '..') {
      if (!steps.pop()) return undefined;
    } else if (step && step !== '.') steps.push(step);
  }
  return steps.join('/');
}

/** A file, and those that a model brings in, with the first at `path`. */
function place(path: string, source: string, companions: [uri: string, source: string][]) {
  const places = [[follow('', path), source], ...companions.map(([uri, from]) => [follow(path, uri), from])];
  return places.every(([path]) => path) ? (places as [path: string, source: string][]) : undefined;
}

export function layOut(session: Session): Layout {
  const layout: Layout = { files: new Map(), edit: [], unservable: [] };
  const taken = new Map<string, string>();
  const isFree = ([path, source]: [string, string]) =>
    !RESERVED.test(path) && (taken.get(path.toLowerCase()) ?? source) === source;

  for (const { item, name, url } of fileReferences(session.text)) {
    const [source] = (session.files.resolve(url) ?? new URL(url, session.base).href).split('#');
    const followed = name === 'src' ? [...(session.elementOf<EffectMesh>(item)?.modelFiles ?? [])] : [];
    const companions = followed.flatMap(([written, from]): [string, string][] => {
      const uri = written.replaceAll('\\', '/');
      if (isRelative(uri) && !uri.startsWith('/')) return [[decoded(uri), from]];
      if (!from.startsWith('blob:')) return [];
      // A path on the author's disk is looked for beside the model.
      if (/^(\/|\w:|file:)/i.test(uri)) return [[decoded(fileName(uri)), from]];
      layout.unservable.push(written);
      return [];
    });

    // Two models may each have a textures/wood.png, and one may reach above its own folder.
    const path = pathOf(url);
    const depth = Math.max(0, ...companions.map(([uri]) => uri.split('../').length - 1));
    let places = path.startsWith('/') ? undefined : place(path, source, companions);
    for (let count = 1; !places?.every(isFree); count++) {
      places = place(`files-${count}/${'model/'.repeat(depth)}${fileName(path) || 'file'}`, source, companions);
    }
    if (places[0][0] !== path) layout.edit.push(...setAttributes(session.text, item, { [name]: urlOf(places[0][0]) }));
    for (const [path, source] of places) {
      layout.files.set(path, source);
      taken.set(path.toLowerCase(), source);
    }
  }
  return layout;
}
