// What goes out of the playground. Each says what else is needed for it to look as it does here.
import { SCENE } from '../markup/catalogue.ts';
import { playgroundHash } from '../markup/link.ts';
import { snippetOf } from '../markup/snippet.ts';
import { formatList } from '../notices.ts';
import { type CopyOptions, drawPoster } from '../preview/offscreen.ts';
import type { Session } from '../session.ts';
import { currentStep, stepsOf } from '../tools/steps.ts';
import { attributesOf, isCameraMoved, keepView } from '../tools/view.ts';
import { packSite } from './download.ts';
import { layOut } from './layout.ts';

export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    prompt('This browser keeps the page from the clipboard. Copy it from here:', text);
    return false;
  }
}

export function save(blob: Blob, download: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download }).click();
  // No event says when the browser has read it, and a minute is ample.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** What is seen is what goes out. A step has a view already, though, which a look around must not replace. */
export async function keepViewForPublishing(session: Session): Promise<string> {
  session.flushTyping();
  if (session.isIncomplete || !isCameraMoved(session)) return '';
  if (currentStep(session)) return ' Each step has its own view, not the one that you have turned to.';
  await keepView(session);
  return ' It starts from the view that you turned to.';
}

export function checkDrawable({ isIncomplete, outline, preview }: Session): void {
  if (isIncomplete) throw new Error(`${outline.unfinished ?? `There is no <${SCENE}> to draw.`} Nothing was saved.`);
  if (preview.missing.length) throw new Error(`Drop ${formatList(preview.missing)} first. Nothing was saved.`);
}

export async function copySnippet(session: Session): Promise<void> {
  const view = await keepViewForPublishing(session);
  if (!(await copy(snippetOf(session.text)))) return;
  const { files, edit } = layOut(session);
  const needed = edit.length
    ? 'Its files need folders of their own, which Download gives you.'
    : `Put ${formatList(["the package's dist/ folder", ...files.keys()])} beside the page that you paste it into.`;
  session.notices.tell(`Snippet copied.${view} ${needed}`);
}

export async function shareLink(session: Session): Promise<void> {
  const view = await keepViewForPublishing(session);
  if (!(await copy(new URL(playgroundHash(session.text), location.href).href))) return;
  const own = [...layOut(session).files].flatMap(([path, url]) => (url.startsWith('blob:') ? path : []));
  const files = [...own, ...session.preview.missing];
  session.notices.tell(
    `Link copied.${view}${files.length ? ` It holds no files: send ${formatList(files)} with it, to drop in.` : ''}`,
  );
}

/** For a picture of what is on screen. In a step, that includes a view which the step does not keep. */
export async function viewOnScreen(session: Session): Promise<CopyOptions & { note: string }> {
  session.flushTyping();
  checkDrawable(session);
  const step = stepsOf(session).indexOf(currentStep(session)!) + 1;
  if (!step) return { note: await keepViewForPublishing(session) };
  return { step, view: isCameraMoved(session) ? attributesOf(session.preview.scene!.getCameraView()) : {}, note: '' };
}

export async function savePoster(session: Session): Promise<void> {
  const { note, ...view } = await viewOnScreen(session);
  session.notices.busy('Drawing the poster…');
  save(await drawPoster(session.preview, view), 'poster.png');
  session.notices.tell(`Saved poster.png. With poster="poster.png", the scene shows it while it loads.${note}`);
}

export async function download(session: Session): Promise<void> {
  const view = await keepViewForPublishing(session);
  checkDrawable(session);
  session.notices.busy('Packing the page and its files…');
  const work = session.history.now;
  let hurry = '';
  const poster = await drawPoster(session.preview, {}, () => {
    hurry = ' Shadows are slow on this device, so its poster has none. “Save poster”, under Export, takes the time.';
  });
  await session.preview.scene?.settled();
  if (work !== session.history.now) return download(session);
  const layout = layOut(session);
  const [zip, name] = await packSite(session, layout, poster);
  save(zip, name);
  if (layout.unservable.length) {
    const paths = formatList(layout.unservable);
    throw new Error(
      `Saved ${name}, but the model names ${paths} by a full path. Export it with relative paths, or as GLB.`,
    );
  }
  session.notices.tell(`Saved ${name}. Unpack it onto any web host, and open index.html there.${view}${hurry}`);
}
