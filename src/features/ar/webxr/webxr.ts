/// <reference types="webxr" />
import type { Viewer } from '../viewer.ts';
import { RoomDriver } from './driver.ts';
import { showOverlay } from './overlay.ts';
import { takeOverPage } from './page.ts';

/** Draws the scene itself in the room. On a phone its element lies over the picture, with its labels and buttons. */
const openSession: Viewer = async (scene, signal) => {
  // newer-browsers: this file is fetched only where there is WebXR.
  const session = await navigator.xr!.requestSession('immersive-ar', {
    requiredFeatures: ['local-floor'],
    optionalFeatures: ['hit-test', 'dom-overlay'],
    domOverlay: { root: scene.host.element },
  });
  const ending = new AbortController();
  const ended = new Promise((resolve) => ending.signal.addEventListener('abort', resolve));
  session.addEventListener('end', () => ending.abort());
  // The reader may have ended it in the same moment.
  const end = () => void session.end().catch(() => {});
  signal.addEventListener('abort', end, { signal: ending.signal });
  try {
    signal.throwIfAborted();
    const restorePage = takeOverPage(scene);
    try {
      const driver = new RoomDriver(scene, session, showOverlay(scene, session, ending.signal));
      await Promise.race([driver.start().then(() => ended), ended]);
    } finally {
      restorePage();
    }
  } finally {
    if (!ending.signal.aborted) end();
  }
};

export default openSession;
