import { hasHook } from '../render/plan.ts';
import type { SceneNode } from './node.ts';

/** Whether a node's effect may move vertices. One that opens solids has its vertex hook only to clip them. */
export const moves = (node: SceneNode): boolean => hasHook(node, 'vertex') && !node.effect!.opens;
