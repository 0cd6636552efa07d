import type { Scene } from '../scene/scene.ts';
import { canOverlap } from './declared-passes.ts';
import { shadingOf } from './shading.ts';

/** Whether any surface of a scene could be shaded by another. A lone convex shape is not. */
export const needsSelfShadows = ({ values, items }: Scene): boolean =>
  values.shadows !== 'none' && items.some((item) => shadingOf(item) === 'pbr') && canOverlap(items);

/** Such a scene is supersampled at rest. That filters textures too, which would be soft if their mipmaps did it again. */
export const REST_LOD_BIAS = -1.2;
