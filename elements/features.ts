import type { Feature } from '../src/dom/feature-loader.ts';

const hasFocus = (element: Element) => (element.getRootNode() as ShadowRoot).activeElement === element;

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
    name: 'environment',
    when: ({ values }) => values.environment,
    load: () => import('../src/features/environment/environment.ts'),
    blocksReady: true,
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
