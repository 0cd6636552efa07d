// Textures, environments and other files that come without a model.
import { isNode } from '../markup/catalogue.ts';
import { setAttributes } from '../markup/edits.ts';
import { hasMesh, type Item } from '../markup/outline.ts';
import { formatList } from '../notices.ts';
import type { Session } from '../session.ts';
import { fileName, isEnvironment, isImage } from '../work/file-kinds.ts';
import { type Entry, type OwnFiles, urlOf } from '../work/files.ts';

/** `entries` are the newest drop of `files`. `areNamed` says that the markup names one of them already. */
export function addLooseFiles(session: Session, files: OwnFiles, entries: Entry[], areNamed: boolean): void {
  const names = entries.map(([path]) => fileName(path));
  const use = (attribute: string, name: string, item: Item | undefined, withFiles?: OwnFiles) => {
    session.edit((text) => (item ? setAttributes(text, item, { [attribute]: urlOf(name) }) : []), { files: withFiles });
    session.notices.tell(session.isIncomplete || !item ? `Added ${name}.` : `Set ${attribute}="${urlOf(name)}".`);
  };
  const environment = names.find(isEnvironment);
  if (environment && !areNamed) return use('environment', environment, session.sceneItem, files);

  const isAwaited = session.preview.problems.some(({ text }) => text.includes(names[0]));
  const isReplacement = session.files.hasName(names[0]);
  session.edit(() => [], { files });
  const mesh = () => [session.selected!, ...session.outline.items].find((item) => isNode(item.tag) && hasMesh(item));
  const actions = {
    'Light the scene with it': () => use('environment', names[0], session.sceneItem),
    'Use it as a texture': () => use('texture', names[0], mesh()),
  };
  const hasNoUse = names.length === 1 && isImage(names[0]) && !areNamed && !isAwaited && !session.isIncomplete;
  session.notices.tell(`${isReplacement ? 'Replaced' : 'Added'} ${formatList(names)}.`, hasNoUse ? actions : undefined);
}
