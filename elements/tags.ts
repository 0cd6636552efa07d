/** The registry's elements. Each is fetched when its tag first appears in a scene. */
export const onDemandTags = {
  'shader-effect': () => import('./shader-effect.ts'),
  'shader-lab': () => import('./shader-lab.ts'),
  'effect-pass': () => import('./effect-pass.ts'),
  'outline-view': () => import('./outline-view.ts'),
  'edge-view': () => import('./edge-view.ts'),
  'bloom-view': () => import('./bloom-view.ts'),
  'section-cut': () => import('./section-cut.ts'),
  'explode-view': () => import('./explode-view.ts'),
  'effect-hotspot': () => import('./effect-hotspot.ts'),
  'effect-dimension': () => import('./effect-dimension.ts'),
  'part-style': () => import('./part-style.ts'),
  'effect-step': () => import('./effect-step.ts'),
  'effect-when': () => import('./effect-when.ts'),
  'effect-animate': () => import('./effect-animate.ts'),
  'old-film': () => import('./old-film.ts'),
};
