import {
  type AttributeElement,
  type Driver,
  type LiveScene,
  pageDriver,
  pageScenes,
  reclaimCanvas,
  ViewportController,
} from '../../../core/index.ts';

/** The room is the background, and the reader moves in place of the camera. */
const IN_A_ROOM = { shadows: 'ground', skybox: false, autoRotate: false, cameraControls: false };

/** Gives no frames. Nobody sees the page, and the room needs all of the GPU. */
const PAUSED: Driver<LiveScene> = { now: () => pageDriver.now(), requestFrame() {}, skipsEases: true };

const allScenes = () => pageScenes as Set<LiveScene>;

/** Gives `scene` to `driver`, and pauses the others. One that is being exported is left until that is done. */
export function claimScenes(scene: LiveScene, driver: Driver<LiveScene>): void {
  for (const each of allScenes()) if (each.driver === pageDriver) each.drive(PAUSED);
  if (scene.driver === PAUSED) scene.drive(driver);
}

/** Readies a scene for the room. Returns the function that puts the page back as it was. */
export function takeOverPage(scene: LiveScene): () => void {
  const { camera, plugins } = scene;
  const element = scene.host.element as AttributeElement;
  const restoreCamera = camera.save();
  const taken = new Set([...allScenes(), scene]);
  reclaimCanvas();
  claimScenes(scene, PAUSED);
  for (const [name, value] of Object.entries(IN_A_ROOM)) element.drive(name, value);

  return () => {
    for (const name in IN_A_ROOM) element.drive(name, undefined);
    restoreCamera();
    for (const each of new Set([...taken, ...allScenes()])) if (!each.driver.isOffline) each.drive();
    const viewport = plugins.use(ViewportController);
    if (!viewport.measure()) viewport.resize();
  };
}
