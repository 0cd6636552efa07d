// Draws the posters of changed scenes just before a post is saved, so that the first feed or mail has them.
import { sleep } from '../../util/sleep.ts';
import { fingerprint, type Stored } from './format.ts';
import { sceneIn } from './preview.ts';
import { data, upload, useEffect } from './wordpress.ts';

/** Twice a usual column of text, for dense screens. */
const WIDTH = 1280;

const NOTICE = 'effect-scene-poster';

/** One for each block in the editor. */
const renewers = new Set<() => Promise<void>>();

export function usePoster(stored: Stored, store: (changes: Partial<Stored>) => void, body?: HTMLElement): void {
  useEffect(() => {
    const renew = async () => {
      const scene = sceneIn(body);
      const posterOf = fingerprint(stored);
      if (!scene || !stored.markup || posterOf === stored.posterOf) return;
      data
        .dispatch('core/notices')
        .createInfoNotice('Drawing the 3D scene’s poster…', { id: NOTICE, type: 'snackbar' });
      // A file that has just been added reaches the preview once WordPress has asked for its URL, and rendered.
      await Promise.all(stored.files.map(({ id }) => data.resolveSelect('core').getMedia(id, { context: 'view' })));
      await sleep();
      // The poster gives way to the scene as it starts, however the preview has been turned.
      if (scene.getCameraView()?.steered) scene.resetCamera();
      await scene.settled();
      const { id, source_url } = await upload('scene-poster.png', await scene.toBlob({ width: WIDTH, labels: true }));
      store({ posterId: id, posterUrl: source_url, posterOf });
    };
    renewers.add(renew);
    return () => void renewers.delete(renew);
  });
}

async function renewPosters(): Promise<void> {
  // A copy, since storing a poster renders its block again, which replaces its entry.
  for (const renew of Array.from(renewers)) {
    await renew().catch(({ message }: Error) =>
      data.dispatch('core/notices').createWarningNotice(`A 3D scene was saved without a new poster. ${message}`),
    );
  }
  data.dispatch('core/notices').removeNotice(NOTICE);
}

/** WordPress has a hook that waits before a save only from 6.7, so the action itself is wrapped. */
export function drawPostersOnSave(): void {
  const editor = data.dispatch('core/editor');
  if (!editor) return;
  const savePost = editor.savePost.bind(editor);
  let renewing: Promise<void> | undefined;
  editor.savePost = async (options) => {
    if (!options?.isAutosave && renewers.size) {
      // A second click on Publish must not upload the posters twice.
      await (renewing ??= renewPosters().finally(() => (renewing = undefined)));
    }
    return savePost(options);
  };
}
