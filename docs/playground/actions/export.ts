// The scene for places that run no script: pictures, paper and film.
import { zipSync } from 'fflate';
import { formatElement } from '../markup/edits.ts';
import { withSceneCopy } from '../preview/offscreen.ts';
import type { Session } from '../session.ts';
import { stepsOf } from '../tools/steps.ts';
import { fileStem, titleOf } from './download.ts';
import { checkDrawable, copy, keepViewForPublishing, save, viewOnScreen } from './publish.ts';

/** In pixels. With no height, it has the shape of the frame. */
export interface Size {
  width?: number;
  height?: number;
}

export async function exportPicture(session: Session, size: Size): Promise<void> {
  const { note, ...view } = await viewOnScreen(session);
  const picture = await session.notices.track('Drawing the picture…', () =>
    withSceneCopy(session.preview, view, (scene) => scene.toBlob({ ...size, labels: true })),
  );
  if (picture) finish(session, picture, `${view.step ? `-step-${view.step}` : ''}.png`, note);
}

export async function exportSteps(session: Session, size: Size): Promise<void> {
  const note = await prepare(session);
  const { length } = stepsOf(session);
  const zip = await session.notices.track('Drawing each step…', (signal, onprogress) =>
    withSceneCopy(session.preview, {}, async (scene) => {
      const files: Record<string, Uint8Array> = {};
      for (let step = 1; step <= length; step++) {
        const picture = await scene.toBlob({ ...size, step, labels: true });
        signal.throwIfAborted();
        files[`step-${String(step).padStart(String(length).length, '0')}.png`] = new Uint8Array(
          await picture.arrayBuffer(),
        );
        onprogress(step / length);
      }
      return new Blob([zipSync(files, { level: 0 }) as BlobPart], { type: 'application/zip' });
    }),
  );
  if (zip) finish(session, zip, '-steps.zip', note);
}

/** With no `type`, it is the first kind of video that the browser can encode. */
export async function exportFilm(session: Session, size: Size, type?: 'image/gif'): Promise<void> {
  const note = await prepare(session);
  const film = await session.notices.track(type ? 'Making the GIF…' : 'Making the video…', (signal, onprogress) =>
    withSceneCopy(session.preview, {}, (scene) => scene.toVideo({ ...size, type, signal, onprogress })),
  );
  if (film) finish(session, film, `.${/\/(\w+)/.exec(film.type)![1]}`, note);
}

/** A scene lays itself out for paper, and the browser's dialog saves the PDF. */
export async function printScene(session: Session): Promise<void> {
  const note = await prepare(session);
  await session.preview.scene!.settled();
  const view = session.preview.frame.view!;
  view.document.title = titleOf(session);
  session.notices.tell(`Choose “Save as PDF” as the printer.${note}`);
  view.print();
}

export async function copyEmbed(session: Session): Promise<void> {
  const { width, height } = session.preview.scene!.getBoundingClientRect();
  const style = `width: 100%; aspect-ratio: ${+(width / height).toFixed(2)}; border: 0`;
  const folder = fileStem(session);
  const attributes = { src: `${folder}/index.html`, title: titleOf(session), style, loading: 'lazy' };
  if (!(await copy(formatElement('iframe', { ...attributes, allow: 'fullscreen; xr-spatial-tracking' })))) return;
  session.notices.tell(
    `Copied. Unpack the download into a folder called ${folder}, beside the page that you paste this into.`,
  );
}

async function prepare(session: Session): Promise<string> {
  const note = await keepViewForPublishing(session);
  checkDrawable(session);
  return note;
}

function finish(session: Session, file: Blob, ending: string, note: string): void {
  const name = fileStem(session) + ending;
  save(file, name);
  session.notices.tell(`Saved ${name}.${note}`);
}
