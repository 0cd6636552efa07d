import { AccessController } from '../src/dom/access-controller.ts';
import { CaptureController } from '../src/dom/capture-controller.ts';
import { Diagnostics } from '../src/dom/diagnostics.ts';
import { Loader } from '../src/dom/loader.ts';
import { PointerController } from '../src/dom/pointer-controller.ts';
import { Poster } from '../src/dom/poster.ts';
import { Readiness } from '../src/dom/readiness.ts';
import type { PluginEntry } from '../src/dom/registry.ts';
import { SceneStyles } from '../src/dom/scene-styles.ts';
import { SlownessMonitor } from '../src/dom/slowness-monitor.ts';
import { TreeObserver } from '../src/dom/tree-observer.ts';
import { ViewportController } from '../src/dom/viewport-controller.ts';
import type { MaterialLayers } from '../src/model/model.ts';
import { isCutOut } from '../src/render/normal-passes.ts';
import { needsSelfShadows } from '../src/render/self-shadowing.ts';
import { isWorthStreaming } from '../src/render/texture-budget.ts';
import type { TranslucentGroup } from '../src/render/translucent.ts';
import type { LiveScene } from '../src/runtime/live-scene.ts';
import type { Plugin } from '../src/runtime/plugin.ts';
import { sleep } from '../src/util/sleep.ts';

/** The plugins of every scene, in the order of their hooks. The loader's conditions ask those before it. */
export const builtInPlugins: (new (scene: LiveScene) => Plugin)[] = [
  SceneStyles,
  ViewportController,
  PointerController,
  TreeObserver,
  Poster,
  CaptureController,
  SlownessMonitor,
  Diagnostics,
  Loader,
  Readiness,
  AccessController,
];

const hasSteps = ({ sequence }: Plugin) => !!sequence;
const hasFocus = (element: Element) => (element.getRootNode() as ShadowRoot).activeElement === element;

/** A piece of `pbr`, for scenes with a material that has one of these layers. */
const layer = (load: PluginEntry['load'], ...layers: (keyof MaterialLayers)[]): PluginEntry => ({
  name: layers[0],
  whenRebuilt: ({ items }) =>
    items.some(({ material, stack }) => stack.shading === 'pbr' && layers.some((name) => material[name] !== undefined)),
  load,
  blocksReady: true,
});

/**
 * The first picture never waits for shadows, nor shares the network with them. They are asked for in the frame of that
 * picture, which is on screen only once its task has ended, so their entries `sleep()` first.
 */
const isShown = (scene: LiveScene) => !scene.plugins.use(Poster).reason || !scene.visible;

/** Camera controls wait likewise, unless the reader could steer sooner: by keyboard, or around a partial model. */
const wantsControls = (scene: LiveScene) =>
  scene.values.cameraControls &&
  (isShown(scene) || hasFocus(scene.host.pictureBox) || scene.plugins.use(SlownessMonitor).isDownloadSlow);

/** One of the scene's `buttons`. Its plugin hides it again if the word goes. */
function button(name: string, load: PluginEntry['load']): PluginEntry {
  const when = (scene: LiveScene) => isShown(scene) && scene.values.buttons?.includes(name);
  return { name: `the ${name} button`, when, whenRebuilt: when, load };
}

/** The registry's plugins: those that a scene fetches only once it needs them. Each is its module's default export. */
export const onDemandPlugins: PluginEntry[] = [
  {
    name: 'camera-controls',
    when: wantsControls,
    whenRebuilt: wantsControls,
    load: () => sleep().then(() => import('../src/features/controls/controls.ts')),
  },
  {
    name: 'focus-parts',
    // A step must not have to wait for it.
    when: ({ values, plugins }) => values.focusParts || plugins.all.some(hasSteps),
    load: () => import('../src/features/focus/focus-parts.ts'),
    blocksReady: true,
  },
  {
    name: 'animation',
    whenRebuilt: ({ nodes }) => nodes.some(({ values, files }) => files.src && values.animation !== null),
    load: () => import('../src/features/clips/clip-playback.ts'),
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
    name: 'defineDrawing()',
    whenRebuilt: ({ effects }) => effects.some(({ effect }) => 'drawing' in effect!),
    load: () => import('../src/features/drawing/drawings.ts'),
    blocksReady: true,
  },
  {
    name: 'lights',
    whenRebuilt: ({ placements }) => placements.some(({ layout }) => layout.model.nodes.some(({ light }) => light)),
    load: () => import('../src/features/materials/lights.ts'),
    blocksReady: true,
  },
  {
    name: 'the order of translucent parts',
    whenRebuilt: ({ list }) => list?.plan.some((entry) => (entry as TranslucentGroup).needsTiering),
    load: () => import('../src/features/tiers/tiers.ts'),
    blocksReady: true,
  },
  {
    name: 'the order of cut-outs',
    whenRebuilt: (scene) => isShown(scene) && scene.items.some(isCutOut),
    load: () => sleep().then(() => import('../src/features/cut-outs/near-first.ts')),
  },
  {
    name: 'shadows',
    whenRebuilt: (scene) => isShown(scene) && needsSelfShadows(scene),
    load: () => sleep().then(() => import('../src/features/shadows/self-shadows.ts')),
  },
  {
    name: 'the ground shadow',
    whenRebuilt: (scene) => isShown(scene) && scene.values.shadows === 'ground',
    load: () => sleep().then(() => import('../src/features/shadows/ground-shadow.ts')),
  },
  {
    name: 'textures',
    whenRebuilt: (scene) => isShown(scene) && [...(scene.list?.refs.imageTextures ?? [])].some(isWorthStreaming),
    load: () => sleep().then(() => import('../src/features/textures/texture-levels.ts')),
  },
  {
    name: 'trails',
    // A later step may need them, and printing cannot wait.
    whenRebuilt: ({ restyler, host }) =>
      restyler.items.some(({ style }) => style!.trail) || host.element.querySelector('[adds],[removes],[trail]'),
    load: () => import('../src/features/trails/trails.ts'),
    blocksReady: true,
  },
  {
    // Printing cannot wait for a script.
    name: 'printing steps',
    when: (scene) => isShown(scene) && scene.plugins.all.some(hasSteps),
    load: () => import('./printing.ts'),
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
    when: ({ plugins }) => hasFocus(plugins.use(AccessController).partsTabStop),
    load: () => import('../src/features/keyboard/part-stepper.ts'),
  },
  {
    name: 'keyboard access while loading',
    when: ({ plugins }) => hasFocus(plugins.use(AccessController).earlyTabStop),
    load: () => import('../src/features/keyboard/focus-relay.ts'),
  },
  {
    name: 'the pause button',
    when: ({ animated, clock, values }) => animated && !clock.held && !values.paused,
    load: () => import('../src/features/pause/pause-button.ts'),
  },
  button('measure', () => import('../src/features/measure/measure-button.ts')),
  button('views', () => import('../src/features/views/views.ts')),
  button('ar', () => import('../src/features/ar/ar.ts')),
  button('fullscreen', () => import('../src/features/fullscreen/fullscreen.ts')),
  {
    name: 'the progress bar',
    when: ({ plugins }) => plugins.use(SlownessMonitor).isDownloadSlow,
    load: () => import('../src/features/progress/progress-bar.ts'),
  },
  {
    name: 'min-render-scale',
    when: ({ plugins }) => plugins.use(SlownessMonitor).isSlow,
    load: () => import('../src/features/governor/governor.ts'),
  },
  {
    name: 'advice on attributes',
    when: ({ plugins }) => plugins.use(Diagnostics).hasMisspellings,
    load: () => import('../src/features/advice/attribute-advice.ts'),
  },
  {
    name: 'advice on names',
    whenRebuilt: ({ nodes }) => nodes.some(({ values }) => values.parts || values.hideParts || values.variant),
    load: () => import('../src/features/names/name-check.ts'),
  },
  {
    name: 'the note',
    when: ({ plugins }) => plugins.use(Diagnostics).hasErrors,
    load: () => import('../src/features/note/note.ts'),
  },
];
