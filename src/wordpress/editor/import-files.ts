// Takes in a model, or a zip from the playground, whose files go to the media library.
import { namesFile } from '../../../docs/playground/markup/catalogue.ts';
import { fileName, isModel, isShaderInclude, modelRank } from '../../../docs/playground/work/file-kinds.ts';
import { readChosen } from '../../../docs/playground/work/incoming.ts';
import type { NamedFile } from './format.ts';
import { parse, setModel, valuesIn } from './markup.ts';
import { pathFinder, standalone } from './standalone.ts';
import { upload } from './wordpress.ts';

export interface Imported {
  markup: string;
  files: NamedFile[];
  /** What was taken out of the markup. */
  removed: string[];
}

/** Shaders are text that anyone can write, so they stay in the post and are never served as files. */
async function inlineShaders(
  body: HTMLElement,
  entries: Map<string, Blob>,
  find: (url: string) => string | undefined,
): Promise<void> {
  const add = async (element: Element, path: string, name?: string) => {
    const script = body.ownerDocument.createElement('script');
    script.type = 'x-shader';
    if (name) script.setAttribute('name', name);
    script.text = await entries.get(path)!.text();
    element.prepend(script);
  };
  for (const element of body.querySelectorAll('[shader]')) {
    const path = find(element.getAttribute('shader')!);
    if (!path) continue;
    element.removeAttribute('shader');
    const folder = path.slice(0, -fileName(path).length);
    const includes = element.matches('shader-lab') ? [...entries.keys()].filter(isShaderInclude) : [];
    for (const include of includes)
      await add(element, include, include.startsWith(folder) ? include.slice(folder.length) : include);
    await add(element, path);
  }
}

/** A lone model goes into the scene that `markup` has. */
export async function importFiles(chosen: Iterable<File>, markup: string): Promise<Imported> {
  const incoming = await readChosen(chosen);
  const entries = new Map(incoming.entries);
  const paths = [...entries.keys()];
  const { body, removed } = parse(incoming.page?.text ?? markup);
  if (!incoming.page) {
    const [model] = paths.filter(isModel).sort((a, b) => modelRank(a) - modelRank(b));
    if (!model) throw new Error('There is no model in that. A STEP file must first be converted, in the playground.');
    setModel(body, model);
  }

  const find = pathFinder(paths);
  await inlineShaders(body, entries, find);

  const used = new Set<string>();
  for (const attribute of valuesIn(body)) {
    const path = find(attribute.value);
    if (!path || !namesFile(attribute.ownerElement!.localName, attribute.name, attribute.value)) continue;
    attribute.value = path;
    used.add(path);
  }
  // A model that is refused must leave nothing in the library.
  for (const path of used) entries.set(path, await standalone(path, entries));
  const files: NamedFile[] = [];
  for (const path of used) {
    const { id } = await upload(fileName(path), entries.get(path)!);
    files.push({ name: encodeURIComponent(path), id });
  }
  return { markup: body.innerHTML, files, removed };
}
