// Textures, environments and other files that come without a model.
import { isNode } from '../markup/catalogue.ts';
import { setAttributes } from '../markup/edits.ts';
import { hasMesh, type Item } from '../markup/outline.ts';
import { formatList, type Notice } from '../notices.ts';
import type { Session } from '../session.ts';
import { fileName, isEnvironment, isImage } from '../work/file-kinds.ts';
import { type Entry, type OwnFiles, urlOf } from '../work/files.ts';
import { isUsedByModel } from './scene-files.ts';

/** `entries` are the newest drop of `files`. `areNamed` says that the markup names one of them already. */
export function addLooseFiles(session: Session, files: OwnFiles, entries: Entry[], areNamed: boolean): Notice {
  const names = entries.map(([path]) => fileName(path));
  const use = (attribute: string, name: string, item: Item | undefined, withFiles?: OwnFiles): Notice => {
    session.edit((text) => (item ? setAttributes(text, item, { [attribute]: urlOf(name) }) : []), {
      files: withFiles,
      gesture: 'drop',
    });
    return { text: session.isIncomplete || !item ? `Added ${name}.` : `Set ${attribute}="${urlOf(name)}".` };
  };
  const environment = names.find(isEnvironment);
  if (environment && !areNamed) return use('environment', environment, session.sceneItem, files);

  const isAwaited = isUsedByModel(session, names[0]);
  const isReplacement = session.files.hasName(names[0]);
  session.edit(() => [], { files, gesture: 'drop' });
  const mesh = () => [session.selected!, ...session.outline.items].find((item) => isNode(item.tag) && hasMesh(item));
  const actions = {
    'Light the scene with it': () => session.notices.tell(use('environment', names[0], session.sceneItem).text),
    'Use it as a texture': () => session.notices.tell(use('texture', names[0], mesh()).text),
  };
  const hasNoUse = names.length === 1 && isImage(names[0]) && !areNamed && !isAwaited && !session.isIncomplete;
  return {
    text: `${isReplacement ? 'Replaced' : 'Added'} ${formatList(names)}.`,
    actions: hasNoUse ? actions : undefined,
  };
}
