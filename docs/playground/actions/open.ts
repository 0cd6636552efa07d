// Dropped and chosen files. Nothing here replaces the work without a step of Undo, or for a broken file.
import { formatList, type Notice } from '../notices.ts';
import type { Session } from '../session.ts';
import {
  explainRefusal,
  fileName,
  isBuffer,
  isEnvironment,
  isForeignModel,
  isModelResource,
} from '../work/file-kinds.ts';
import { storeDrops } from '../work/file-store.ts';
import { blobUrl, decoded, type Entry, modelsIn, type OwnFiles, urlOf } from '../work/files.ts';
import type { Incoming } from '../work/incoming.ts';
import { addLooseFiles } from './add-files.ts';
import { checkImages, checkModel, checkReplacements } from './check-files.ts';
import { convertSteps } from './convert.ts';
import { openMarkup } from './open-markup.ts';
import { openModel } from './open-model.ts';
import { openShader } from './open-shader.ts';
import { save } from './publish.ts';
import { fileReferences, isUsedByModel, unusedFiles } from './scene-files.ts';

/** A glTF file that could not be opened for want of its .bin, with all that has come for it so far. */
let waiting: Entry[] = [];
/** Drops are opened one after another, since a model's textures may come while it is still loading. */
let queue: Promise<unknown> = Promise.resolve();
let opening = new AbortController();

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

async function openEntries(session: Session, dropped: Entry[], signal: AbortSignal): Promise<Notice[]> {
  const own = (await areAwaited(dropped)) ? [...waiting, ...dropped] : dropped;
  const hasModel = modelsIn(own).length > 0;
  // The textures of a model or a shader may have come before it. One model never borrows another's.
  const names = new Set(own.map(([path]) => fileName(path)));
  const earlier = unusedFiles(session, !hasModel).filter(([path]) => !names.has(fileName(path)));
  const entries = [...own, ...(hasModel ? earlier.filter(([path]) => isModelResource(path)) : [])];
  const files = withDrop(session, entries);
  const named = namedInDrop(session, files);

  // Before the text names them, so that a reload at any moment finds them. If they don't fit, the next save says so.
  await storeDrops(files.drops).catch(() => {});
  signal.throwIfAborted();
  session.history.endGesture();
  if (!hasModel) {
    await checkReplacements(session, files);
    const isSpare = ([path]: Entry) => !isUsedByModel(session, path) && !named.some(([other]) => other === path);
    const shader = await openShader(session, files, [...own.filter(isSpare), ...earlier], signal);
    const hasMore = !shader || own.some(([path]) => isEnvironment(path));
    return [
      shader ?? [],
      hasMore ? addLooseFiles(session, shader ? session.files : files, entries, named.length > 0) : [],
    ].flat();
  }

  const [model] = [...modelsIn(named), ...modelsIn(entries)];
  session.notices.busy(`Opening ${fileName(model)}…`);
  const { error, warnings, used } = await checkModel(session, files.resolve(urlOf(model))!);
  signal.throwIfAborted();
  waiting = error?.includes('not among the files') ? own : [];
  if (error) throw new Error(`${error} ${waiting.length ? 'Drop that file too.' : 'Your work is as it was.'}`);
  const caveat = warnings.length ? ', with warnings' : '';
  const isInScene = modelsIn(named).length > 0;
  if (isInScene) session.edit(() => [], { files, gesture: 'drop' });
  const opened = isInScene
    ? { text: `Loaded ${fileName(model)} into this scene${caveat}.` }
    : openModel(session, files, model, caveat);
  const spare = entries.filter(([, content]) => !used.some((url) => url.startsWith(blobUrl(content))));
  return [opened, (await openShader(session, session.files, spare, signal)) ?? []].flat();
}

/** What to say of files that were of no use. Beside a model that opens, other exports of it are no loss. */
async function describeIgnored(entries: Entry[], ignored: Entry[]): Promise<string[]> {
  const [foreign] = ignored.filter(([path]) => isForeignModel(path));
  if (modelsIn(entries).length || !ignored.length) return [];
  return [foreign ? await explainRefusal(foreign) : `Left out ${formatList(ignored.map(([path]) => fileName(path)))}.`];
}

/** Stops the drop that is being opened, and those that wait for it. */
export function cancelOpening(): void {
  opening.abort();
  opening = new AbortController();
}

async function openIncoming(session: Session, reading: Promise<Incoming>, signal: AbortSignal): Promise<void> {
  const { notices } = session;
  const cancel = () => {
    cancelOpening();
    notices.tell('Cancelled. Your work is as it was.');
  };
  try {
    const { page, entries: dropped, ignored } = await reading;
    signal.throwIfAborted();
    session.flushTyping();
    if (page) return openMarkup(session, page.name, page.text, dropped);
    const { entries, made, warnings } = await convertSteps(session, dropped, signal, cancel);
    const { sound, errors } = await checkImages(session, entries);
    const remarks = [...(await describeIgnored(entries, ignored)), ...warnings, ...errors];
    if (!sound.length) throw new Error(`${remarks.join(' ')} Your work is as it was.`);

    const outcomes = await openEntries(session, sound, signal);
    session.history.endGesture();
    const text = [...remarks, ...outcomes.map(({ text }) => text)].join(' ');
    const buttons = outcomes.flatMap(({ actions = {} }) => Object.entries(actions));
    if (made.length === 1) buttons.push(['Save the GLB', () => save(made[0][1], fileName(made[0][0]))]);
    notices[remarks.length ? 'warn' : 'tell'](text, buttons.length ? Object.fromEntries(buttons) : undefined);
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

export function openFiles(session: Session, reading: Promise<Incoming>): Promise<void> {
  const { signal } = opening;
  const opened = Promise.allSettled([queue, reading]).then(() => openIncoming(session, reading, signal));
  queue = opened;
  return opened;
}
