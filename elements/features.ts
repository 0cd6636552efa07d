import type { Feature } from '../src/dom/feature-loader.ts';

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
    when: ({ values }) => values.focusParts,
    load: () => import('../src/features/focus/focus-parts.ts'),
    blocksReady: true,
  },
  {
    name: 'linked-to',
    whenRebuilt: ({ effects }) => effects.some(({ values }) => values.linkedTo),
    load: () => import('../src/features/links/links.ts'),
  },
  {
    name: 'keyboard access',
    when: ({ host }, { partsTabStop }) => host.element.shadowRoot!.activeElement === partsTabStop,
    load: () => import('../src/features/keyboard/part-stepper.ts'),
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
    name: 'the note',
    when: (_, { hasFailed }) => hasFailed,
    load: () => import('../src/features/note/note.ts'),
  },
];
