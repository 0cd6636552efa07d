// The public types of the elements in the preview.
export type { EffectMesh, EffectScene, PickResult } from '../../../elements/index.ts';
