// Dropped and chosen files. Nothing here replaces the work without a step of Undo, or for a broken file.
import { formatList } from '../notices.ts';
import type { Session } from '../session.ts';
import { explainRefusal, fileName, isBuffer, isEnvironment, isForeignModel } from '../work/file-kinds.ts';
import { storeDrops } from '../work/file-store.ts';
import { decoded, type Entry, modelsIn, type OwnFiles, urlOf } from '../work/files.ts';
import type { Incoming } from '../work/incoming.ts';
import { addLooseFiles } from './add-files.ts';
import { checkImages, checkModel, checkReplacements } from './check-files.ts';
import { openMarkup } from './open-markup.ts';
import { openModel } from './open-model.ts';
import { fileReferences, unusedFiles } from './scene-files.ts';

/** A glTF file that could not be opened for want of its .bin, with all that has come for it so far. */
let waiting: Entry[] = [];
/** Of two drops under way, only the later counts. */
let opening: AbortController | undefined;

/** Whether these are files that the waiting glTF file needs. */
async function areAwaited(entries: Entry[]): Promise<boolean> {
  const [model] = modelsIn(waiting);
  if (!model || modelsIn(entries).length) return false;
  const json = decoded(await new Map(waiting).get(model)!.text()).normalize();
  return entries.some(([path]) => isBuffer(path) || json.toLowerCase().includes(fileName(path).toLowerCase()));
}

/** Adds a drop. A file that the markup has been asking for also takes the path that it is asked for by. */
function withDrop({ files, preview }: Session, entries: Entry[]): OwnFiles {
  const asked = preview.missing
    .map((path) => path.normalize())
    .flatMap((wanted) =>
      entries.filter(([path]) => fileName(path) === fileName(wanted)).map(([, content]): Entry => [wanted, content]),
    );
  return files.with([...new Map([...entries, ...asked])]);
}

/** The files of the newest drop that the markup names. */
const namedInDrop = (session: Session, files: OwnFiles): Entry[] =>
  fileReferences(session.text).flatMap(({ url }) => {
    const [old, found] = [session.files.find(url)?.entry[0], files.find(url)];
    const path = found?.drop === files.drops.at(-1) ? found?.entry[0] : undefined;
    // Many a model is a scene.gltf, in a folder that has its real name.
    const isNamesake = old?.includes('/') && path?.includes('/') && old !== path;
    return path && !isNamesake ? [found!.entry] : [];
  });

async function openEntries(session: Session, dropped: Entry[], signal: AbortSignal): Promise<void> {
  const own = (await areAwaited(dropped)) ? [...waiting, ...dropped] : dropped;
  const hasModel = modelsIn(own).length > 0;
  // A model's textures may have come before it.
  const earlier = hasModel ? unusedFiles(session).filter(([path]) => !isEnvironment(path)) : [];
  const names = new Set(own.map(([path]) => fileName(path)));
  const entries = [...own, ...earlier.filter(([path]) => !names.has(fileName(path)))];
  const files = withDrop(session, entries);
  const named = namedInDrop(session, files);

  // Before the text names them, so that a reload at any moment finds them. If they don't fit, the next save says so.
  await storeDrops(files.drops).catch(() => {});
  signal.throwIfAborted();
  if (!hasModel) {
    await checkReplacements(session, files);
    signal.throwIfAborted();
    return addLooseFiles(session, files, entries, named.length > 0);
  }

  const [model] = [...modelsIn(named), ...modelsIn(entries)];
  session.notices.busy(`Opening ${fileName(model)}…`);
  const { error, warnings } = await checkModel(session, files.resolve(urlOf(model))!);
  signal.throwIfAborted();
  waiting = error?.includes('not among the files') ? own : [];
  if (error) throw new Error(`${error} ${waiting.length ? 'Drop that file too.' : 'Your work is as it was.'}`);
  const caveat = warnings.length ? ', with warnings' : '';
  if (!modelsIn(named).length) return openModel(session, files, model, caveat);
  session.edit(() => [], { files });
  session.notices.tell(`Loaded ${fileName(model)} into this scene${caveat}.`);
}

/** What to say of files that were of no use. Beside a model that opens, other exports of it are no loss. */
async function describeIgnored({ entries, ignored }: Incoming): Promise<string[]> {
  if (modelsIn(entries).length || !ignored.length) return [];
  const foreign = ignored.find(([path]) => isForeignModel(path));
  return [foreign ? await explainRefusal(foreign) : `Left out ${formatList(ignored.map(([path]) => fileName(path)))}.`];
}

export async function openFiles(session: Session, reading: Promise<Incoming>): Promise<void> {
  opening?.abort();
  const { signal } = (opening = new AbortController());
  try {
    const incoming = await reading;
    const { page, entries } = incoming;
    signal.throwIfAborted();
    session.flushTyping();
    if (page) return openMarkup(session, page.name, page.text, entries);
    const { sound, errors } = await checkImages(session, entries);
    const remarks = [...(await describeIgnored(incoming)), ...errors].join(' ');
    if (!sound.length) throw new Error(`${remarks} Your work is as it was.`);
    await openEntries(session, sound, signal);
    const { text = '', actions } = session.notices.current ?? {};
    if (remarks) session.notices.warn(`${remarks} ${text}`, actions);
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}
