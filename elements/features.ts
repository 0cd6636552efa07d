import type { Feature, FeatureContext } from '../src/dom/feature-loader.ts';
import type { MaterialLayers } from '../src/model/model.ts';
import { nameTools } from '../src/model/name-tools.ts';
import { needsSelfShadows } from '../src/render/self-shadowing.ts';
import type { TranslucentGroup } from '../src/render/translucent.ts';
import type { LiveScene } from '../src/runtime/live-scene.ts';

const hasFocus = (element: Element) => (element.getRootNode() as ShadowRoot).activeElement === element;

/** A piece of `pbr`, for scenes with a material that has one of these layers. */
const layer = (load: Feature['load'], ...layers: (keyof MaterialLayers)[]): Feature => ({
  name: layers[0],
  whenRebuilt: ({ items }) =>
    items.some(({ material, stack }) => stack.shading === 'pbr' && layers.some((name) => material[name] !== undefined)),
  load,
  blocksReady: true,
});

/** The first picture never waits for shadows, nor shares the network with them. */
const isShown = (scene: LiveScene, { poster }: FeatureContext) => !poster.reason || !scene.visible;
/** They are asked for in the frame of that picture, which is on screen only once its task has ended. */
const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/** All that a scene fetches only once it needs it. Each module's default export is a `Behavior` class. */
export const features: Feature[] = [
  {
    name: 'camera-controls',
    when: ({ values }) => values.cameraControls,
    load: () => import('../src/features/controls/controls.ts'),
  },
  {
    name: 'the reset button',
    when: ({ camera }) => camera.isAway,
    load: () => import('../src/features/controls/reset-button.ts'),
  },
  {
    name: 'focus-parts',
    // A step must not have to wait for it.
    when: ({ values, transition }) => values.focusParts || transition,
    load: () => import('../src/features/focus/focus-parts.ts'),
    blocksReady: true,
  },
  {
    name: 'lists of parts',
    whenRebuilt: ({ nodes, placements }) =>
      !nameTools.areLoaded &&
      placements.some(({ node }) => !node.files.src) &&
      nodes.some(({ values }) => values.parts || values.hideParts),
    load: () => import('../src/features/names/shape-names.ts'),
    blocksReady: true,
  },
  {
    name: 'environment',
    when: ({ values }) => values.environment || values.skybox,
    load: () => import('../src/features/environment/environment.ts'),
    blocksReady: true,
  },
  layer(() => import('../src/features/materials/transmission.ts'), 'transmission'),
  layer(() => import('../src/features/materials/clearcoat.ts'), 'clearcoat'),
  layer(() => import('../src/features/materials/sheen.ts'), 'sheen'),
  layer(() => import('../src/features/materials/specular.ts'), 'specular', 'ior'),
  layer(() => import('../src/features/materials/iridescence.ts'), 'iridescence'),
  layer(() => import('../src/features/materials/anisotropy.ts'), 'anisotropy'),
  {
    name: 'lights',
    whenRebuilt: ({ placements }) => placements.some(({ layout }) => layout.model.nodes.some(({ light }) => light)),
    load: () => import('../src/features/materials/lights.ts'),
    blocksReady: true,
  },
  {
    name: 'the order of translucent parts',
    whenRebuilt: ({ list }) => list?.plan.some((entry) => (entry as TranslucentGroup).isCrowded),
    load: () => import('../src/features/tiers/tiers.ts'),
    blocksReady: true,
  },
  {
    name: 'shadows',
    whenRebuilt: (scene, context) => isShown(scene, context) && needsSelfShadows(scene),
    load: () => nextTask().then(() => import('../src/features/shadows/self-shadows.ts')),
  },
  {
    name: 'the ground shadow',
    whenRebuilt: (scene, context) => isShown(scene, context) && scene.values.shadows === 'ground',
    load: () => nextTask().then(() => import('../src/features/shadows/ground-shadow.ts')),
  },
  {
    name: 'linked-to',
    whenRebuilt: ({ effects }) => effects.some(({ values }) => values.linkedTo),
    load: () => import('../src/features/links/links.ts'),
  },
  {
    name: 'show-name',
    whenRebuilt: ({ effects }) => effects.some(({ values }) => values.showName),
    load: () => import('../src/features/links/name-tag.ts'),
  },
  {
    name: 'the handle',
    whenRebuilt: ({ effects }) => effects.some(({ values }) => values.handle === true),
    load: () => import('../src/features/section/handles.ts'),
  },
  {
    name: 'keyboard access',
    when: (_, { access }) => hasFocus(access.partsTabStop),
    load: () => import('../src/features/keyboard/part-stepper.ts'),
  },
  {
    name: 'keyboard access while loading',
    when: (_, { access }) => hasFocus(access.earlyTabStop),
    load: () => import('../src/features/keyboard/focus-relay.ts'),
  },
  {
    name: 'the pause button',
    when: ({ animated, clock, values }) => animated && !clock.held && !values.paused,
    load: () => import('../src/features/pause/pause-button.ts'),
  },
  {
    name: 'the progress bar',
    when: (_, { slowness }) => slowness.isDownloadSlow,
    load: () => import('../src/features/progress/progress-bar.ts'),
  },
  {
    name: 'min-render-scale',
    when: (_, { slowness }) => slowness.slowFrames > 5,
    load: () => import('../src/features/governor/governor.ts'),
  },
  {
    name: 'advice on attributes',
    when: (_, { misspelled }) => misspelled.length,
    load: () => import('../src/features/advice/attribute-advice.ts'),
  },
  {
    name: 'the note',
    when: (_, { failing }) => failing.size,
    load: () => import('../src/features/note/note.ts'),
  },
];
