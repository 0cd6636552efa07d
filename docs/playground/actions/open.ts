// What comes into the playground. Nothing here replaces the work without a step of Undo, or for a broken file.
import { isNode, MESH, namesFile, SCENE } from '../markup/catalogue.ts';
import { insert, setAttributes, spellElement } from '../markup/edits.ts';
import { sanitiseText } from '../markup/link-text.ts';
import { readHash } from '../markup/link.ts';
import { hasMesh, type Item } from '../markup/outline.ts';
import { withoutScriptTag } from '../markup/snippet.ts';
import { meshFor, sceneFor } from '../markup/starters.ts';
import { inWords } from '../notices.ts';
import { tryModel } from '../preview/backstage.ts';
import type { Session } from '../session.ts';
import {
  type Entry,
  fileName,
  isEnvironment,
  isRelative,
  modelsIn,
  type OwnFiles,
  typeOf,
  urlOf,
} from '../work/files.ts';
import { isData, isPicture } from '../work/incoming.ts';

/** A glTF file that could not be opened, and may only be waiting for its .bin. */
let waiting: Entry[] = [];
/** Of two drops under way, only the later counts. */
let latest: Entry[];

/** The attributes in the markup that hold relative URLs. */
export const filesNamed = ({ outline }: Session): { item: Item; name: string; url: string }[] =>
  outline.items.flatMap((item) =>
    [...item.attributes]
      .filter(([name, url]) => namesFile(item.tag, name, url) && isRelative(url))
      .map(([name, url]) => ({ item, name, url })),
  );

/** The markup of the link in the address, and what to say of it. A stranger may have written it. */
export async function readLink(): Promise<{ text: string; warning?: string } | undefined> {
  const markup = await readHash(location.hash);
  if (markup === undefined) return undefined;
  const { text, removed } = sanitiseText(withoutScriptTag(markup));
  return { text, warning: removed.length ? `Left out of this link, as unknown or unsafe: ${removed.join(', ')}.` : '' };
}

const addFiles = (session: Session, files: OwnFiles) => session.edit(() => [], { files });

export async function openFiles(session: Session, dropped: Entry[]): Promise<void> {
  session.catchUp();
  const completes = !modelsIn(dropped).length && dropped.some(([path]) => isData(path));
  const entries = (latest = completes ? [...waiting, ...dropped] : dropped);
  waiting = [];
  // A file that the markup has been asking for takes the path that it is asked for by.
  const asked = session.preview.missing
    .map((path) => path.normalize())
    .flatMap((wanted) =>
      entries.filter(([path]) => fileName(path) === fileName(wanted)).map(([, content]): Entry => [wanted, content]),
    );
  const files = session.files.with([...new Map([...entries, ...asked])]);
  const named = filesNamed(session).flatMap(({ url }) => {
    const [old, found] = [session.files.find(url)?.entry[0], files.find(url)];
    const path = found?.drop === files.drops.at(-1) ? found?.entry[0] : undefined;
    // Many a model is a scene.gltf, in a folder that has its real name.
    const isNamesake = old?.includes('/') && path?.includes('/') && old !== path;
    return path && !isNamesake ? [[path, found!.entry[1]] as Entry] : [];
  });

  // Before the text names them, so that a reload at any moment finds them. If they don't fit, the next save says so.
  await session.drafts.saveFiles(files).catch(() => {});
  if (latest !== entries) return;
  const [model] = [...modelsIn(named), ...modelsIn(entries)];
  if (!model) return addCompanions(session, files, entries, named.length > 0);
  session.notices.busy(`Opening ${fileName(model)}…`);
  let lacks = '';
  try {
    if ((await tryModel(session.preview, files.resolve(urlOf(model))!)).length) lacks = ', with warnings';
  } catch (error) {
    if (latest !== entries) return;
    const { message } = error as Error;
    if (message.includes('not among the files')) waiting = entries;
    throw new Error(`${message} ${waiting.length ? 'Drop that file too.' : 'Your work is as it was.'}`);
  }
  if (latest !== entries) return;
  if (!modelsIn(named).length) return openModel(session, files, model, lacks);
  addFiles(session, files);
  session.notices.tell(`Loaded ${fileName(model)} into this scene${lacks}.`);
}

function openModel(session: Session, files: OwnFiles, model: string, lacks: string): void {
  const name = fileName(model);
  const isTaken = session.files.find(urlOf(name)) && filesNamed(session).some(({ url }) => url === urlOf(name));
  const url = urlOf(isTaken ? model : name);
  const hadOwn = filesNamed(session).some(({ url }) => session.files.find(url));
  const { entries } = files.drops.at(-1)!;
  const light = entries.map(([path]) => fileName(path)).find(isEnvironment);
  session.open(sceneFor([meshFor(url)], name.replace(/\.\w+$/, ''), light && urlOf(light)), files.recent());
  const addInstead = () => {
    session.travel(-1);
    const scene = session.outline.items.find(({ tag }) => tag === SCENE)!;
    const mesh = meshFor(url, `${+(1.2 * session.outline.items.filter(hasMesh).length).toFixed(1)} 0 0`);
    session.edit((text) => insert(text, mesh, 'into', scene), { files, selects: true });
  };
  const [, other] = modelsIn(entries);
  const others = other ? ` For another, such as ${fileName(other)}, change src.` : '';
  // An assembly may come as a file for each part. Other formats are more likely other exports of the same thing.
  const pieces = modelsIn(entries).filter((path) => typeOf(path) === typeOf(model));
  // With no `size`, they keep their places.
  const meshes = pieces.map((path) => spellElement(MESH, { src: urlOf(path) }));
  const showAll = () => session.open(sceneFor(meshes, 'An assembly', light && urlOf(light)));
  const offers = {
    ...(pieces.length > 1 && { [`Show the ${pieces.length} files together`]: showAll }),
    ...(hadOwn && { 'Add it to the last scene instead': addInstead }),
  };
  session.notices.tell(`Opened ${name}${lacks}.${others}`, Object.keys(offers).length ? offers : undefined);
}

/** Pictures and other files that came without a model. */
function addCompanions(session: Session, files: OwnFiles, entries: Entry[], areNamed: boolean): void {
  const names = entries.map(([path]) => fileName(path));
  const use = (attribute: string, name: string, find: () => Item | undefined) => {
    session.edit((text) => (find() ? setAttributes(text, find()!, { [attribute]: urlOf(name) }) : []), {
      files: session.files.drops.includes(files.drops.at(-1)!) ? session.files : files,
    });
    session.notices.tell(session.isHeld || !find() ? `Added ${name}.` : `Set ${attribute}="${urlOf(name)}".`);
  };
  const scene = () => session.outline.items.find(({ tag }) => tag === SCENE);
  const mesh = () => [session.selected!, ...session.outline.items].find((item) => isNode(item.tag) && hasMesh(item));

  const light = names.find(isEnvironment);
  if (light && !areNamed) return use('environment', light, scene);
  const isAwaited = session.preview.problems.some(({ text }) => text.includes(names[0]));
  addFiles(session, files);
  const offers = {
    'Light the scene with it': () => use('environment', names[0], scene),
    'Use it as a texture': () => use('texture', names[0], mesh),
  };
  const isLoose = names.length === 1 && isPicture(names[0]) && !areNamed && !isAwaited && !session.isHeld;
  session.notices.tell(`Added ${inWords(names)}.`, isLoose ? offers : undefined);
}
