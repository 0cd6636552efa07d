// Markup that comes from elsewhere: a link, or a downloaded page.
import { sanitiseText } from '../markup/link-text.ts';
import { readHash } from '../markup/link.ts';
import { withoutScriptTag } from '../markup/snippet.ts';
import { formatList } from '../notices.ts';
import type { Session } from '../session.ts';
import { fileName } from '../work/file-kinds.ts';
import { type Entry, OwnFiles, pathOf } from '../work/files.ts';
import { fileReferences } from './scene-files.ts';

/** The markup of the link in the address, and what to say of it. A stranger may have written it. */
export async function readLink(): Promise<{ text: string; warning?: string } | undefined> {
  const markup = await readHash(location.hash);
  if (markup === undefined) return undefined;
  const { text, removed } = sanitiseText(withoutScriptTag(markup));
  return { text, warning: removed.length ? `Left out of this link, as unknown or unsafe: ${removed.join(', ')}.` : '' };
}

/**
 * Opens markup with only the files that came with it. A colleague's scene.glb is not the author's own, so earlier
 * files of the same name are offered rather than used. `what` names the source for the notice.
 */
export function openMarkup(session: Session, what: string, text: string, entries: Entry[] = [], warning = ''): void {
  const earlier = session.files;
  const files = entries.length ? new OwnFiles().with(entries) : new OwnFiles();
  const namesakes = fileReferences(text).flatMap(({ url }) => (!files.find(url) && earlier.find(url) ? url : []));
  const names = formatList([...new Set(namesakes.map((url) => fileName(pathOf(url))))]);
  const useOwn = () => session.edit(() => [], { files: new OwnFiles([...earlier.drops, ...session.files.drops]) });
  const actions = names ? { [`Use my own ${names}`]: useOwn } : undefined;

  const isSame = text === session.text && !entries.length && !names;
  if (!isSame) session.open(text, files);
  const opened = `Opened ${what}. Undo brings back what you had before.`;
  if (warning) session.notices.warn(warning, actions);
  else if (!isSame) session.notices.tell(opened, actions);
}
