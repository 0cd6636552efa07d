// Tries dropped files out of sight, so that a damaged one never takes the place of a good one.
import { MESH, SCENE } from '../markup/catalogue.ts';
import { formatElement } from '../markup/edits.ts';
import { type LoadReport, tryLoading } from '../preview/offscreen.ts';
import type { Session } from '../session.ts';
import { isEnvironment, isImage, isModel } from '../work/file-kinds.ts';
import { type Entry, modelsIn, OwnFiles, pathOf, urlOf } from '../work/files.ts';
import { fileReferences } from './scene-files.ts';

export const checkModel = ({ preview }: Session, src: string): Promise<LoadReport> =>
  tryLoading(preview, `<${SCENE}>${formatElement(MESH, { src })}</${SCENE}>`);

function checkImage({ preview }: Session, entry: Entry): Promise<LoadReport> {
  const url = new OwnFiles().with([entry]).resolve(urlOf(entry[0]))!;
  if (isEnvironment(entry[0])) return tryLoading(preview, formatElement(SCENE, { environment: url, skybox: '' }));
  return tryLoading(preview, `<${SCENE}>${formatElement(MESH, { shape: 'box', texture: url })}</${SCENE}>`);
}

/** Sorts out the images that cannot be decoded. A model reports on its own textures, and a folder may have thousands. */
export async function checkImages(session: Session, entries: Entry[]): Promise<{ sound: Entry[]; errors: string[] }> {
  const hasModel = modelsIn(entries).length > 0;
  const sound: Entry[] = [];
  const errors: string[] = [];
  for (const entry of entries) {
    const [path] = entry;
    const matters =
      isEnvironment(path) || (isImage(path) && !hasModel && (entries.length < 2 || session.files.hasName(path)));
    const { error } = matters ? await checkImage(session, entry) : {};
    if (error) errors.push(error);
    else sound.push(entry);
  }
  return { sound, errors };
}

/** Throws if one of the scene's models loads now, and would not with these files, as with another model's .bin. */
export async function checkReplacements(session: Session, files: OwnFiles): Promise<void> {
  if (files.drops.at(-1)!.entries.every(([path]) => isImage(path) || !session.files.hasName(path))) return;
  for (const url of new Set(fileReferences(session.text).map(({ url }) => url))) {
    const [before, after] = [session.files.resolve(url), files.resolve(url)!];
    if (!before || before === after || !isModel(pathOf(url))) continue;
    const { error } = await checkModel(session, after);
    if (error && !(await checkModel(session, before)).error) throw new Error(`${error} Your work is as it was.`);
  }
}
