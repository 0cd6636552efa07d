// The public types of the elements in the preview.
export type { CameraView, EffectMesh, EffectScene, PickResult } from '../../../elements/index.ts';
