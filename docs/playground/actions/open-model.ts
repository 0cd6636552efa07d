// A new scene for a dropped model.
import { MESH } from '../markup/catalogue.ts';
import { formatElement, insert, withContent } from '../markup/edits.ts';
import { hasMesh } from '../markup/outline.ts';
import { meshFor, sceneFor } from '../markup/starters.ts';
import type { Notice } from '../notices.ts';
import type { Session } from '../session.ts';
import { fileName, isEnvironment, typeOf } from '../work/file-kinds.ts';
import { modelsIn, type OwnFiles, urlOf } from '../work/files.ts';
import { fileReferences, hasOwnModel, shaderItem } from './scene-files.ts';

/** Between the middles of models of size 1 that stand in a row. */
const SPACING = 1.2;

/** The one that came with the model, or else the one that the author had dropped on its own. */
function environmentFor({ files: earlier, sceneItem }: Session, files: OwnFiles): string | undefined {
  const [path] = files.drops.at(-1)!.entries.find(([path]) => isEnvironment(path)) ?? [];
  if (path) return urlOf(fileName(path));
  const url = sceneItem?.attributes.get('environment');
  const found = url && earlier.find(url);
  return found && !modelsIn(found.drop.entries).length ? url : undefined;
}

/** `model` is a path in the newest drop of `files`. `caveat` follows its name in the notice. */
export function openModel(session: Session, files: OwnFiles, model: string, caveat: string): Notice {
  const name = fileName(model);
  const ownUrls = fileReferences(session.text).flatMap(({ url }) => (session.files.find(url) ? url : []));
  const url = urlOf(ownUrls.includes(urlOf(name)) ? model : name);
  const environment = environmentFor(session, files);
  // A shader that is being tried out goes on to the new model.
  const shader = session.isIncomplete ? undefined : shaderItem(session);
  const shaded = shader && withContent(session.text, shader, meshFor(url));
  const open = (content: string) => {
    const text = sceneFor([content], name.replace(/\.\w+$/, ''), environment);
    session.open(text, files.recent(fileReferences(text).map(({ url }) => url)), 'drop');
  };
  const hadOwnWork = hasOwnModel(session) || (!shader && ownUrls.some((each) => each !== environment));
  open(shaded ?? meshFor(url));

  const addInstead = () => {
    session.undoOrRedo(-1);
    const mesh = meshFor(url, `${+(SPACING * session.outline.items.filter(hasMesh).length).toFixed(1)} 0 0`);
    session.edit((text) => insert(text, mesh, 'into', session.sceneItem!), { files, selects: true });
  };
  const models = modelsIn(files.drops.at(-1)!.entries);
  const other = models.find((path) => path !== model);
  const others = other ? ` For another, such as ${fileName(other)}, change src.` : '';
  // An assembly may come as a file for each part. Other formats are more likely other exports of the same thing.
  const pieces = models.filter((path) => typeOf(path) === typeOf(model));
  // With no `size`, they keep their places.
  const meshes = pieces.map((path) => formatElement(MESH, { src: urlOf(path) }));
  const showAll = () => session.open(sceneFor(meshes, 'An assembly', environment), session.files);
  const actions = {
    ...(pieces.length > 1 && { [`Show the ${pieces.length} files together`]: showAll }),
    ...(shaded && { 'Show it without the shader': () => open(meshFor(url)) }),
    ...(hadOwnWork && { 'Add it to the last scene instead': addInstead }),
  };
  return { text: `Opened ${name}${caveat}.${others}`, actions };
}
