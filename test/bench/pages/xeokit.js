// xeokit with its default settings, as its examples set it up for a glTF file.
import { add, everyFrame } from './work.js';

const LIBRARY = '/peers/xeokit.js';

export async function view(src) {
  const library = await import(/* @vite-ignore */ LIBRARY);
  const viewer = new library.Viewer({ canvasElement: add('canvas', 'full'), transparent: true });
  const model = new library.GLTFLoaderPlugin(viewer).load({ src, entityPerMesh: true });
  await new Promise((resolve, reject) => {
    model.on('loaded', resolve);
    model.on('error', (message) => reject(new Error(message)));
  });
  viewer.camera.orbitPitch(20);
  viewer.cameraFlight.jumpTo(model);
  return { library, viewer };
}

export async function staged({ model }) {
  const { library, viewer } = await view(model);
  const { scene, camera } = viewer;
  const ids = scene.objectIds;
  const switching = (method, chosen) => () => {
    scene[method](chosen, true);
    return () => scene[method](chosen, false);
  };
  const states = {
    plain() {},
    xray: switching(
      'setObjectsXRayed',
      ids.filter((_, at) => at % 10 === 0),
    ),
    cut() {
      const plane = new library.SectionPlane(scene, { pos: scene.center, dir: [0, 0, -1] });
      return () => plane.destroy();
    },
    highlighted: switching('setObjectsHighlighted', ids),
  };
  everyFrame(() => camera.orbitYaw(0.5));
  let leave;
  return { enter: (state) => void (leave = states[state]()), leave: () => leave?.() };
}
